import { mapTexts } from '../../match/map-texts.js';
import { UserError } from '../../model/user-error.js';
import type { RouteContext } from '../browser/route-context.js';
import type { Route, RouteStep } from '../route.js';
import { checkName, placeholdersIn } from '../values.js';
import type { PerformedStep } from './recorder.js';
import { type NamedValue, queryOf } from '../../secrets/credentials.js';
import { isSecretName } from '../../secrets/secret-names.js';
import { withPath } from './stored-call.js';

export interface SaveRequest {
  readonly name: string;
  readonly description?: string | undefined;
  /** Steps that did nothing, to leave out. Counted from 1. */
  readonly omit?: readonly number[] | undefined;
  readonly replace?: boolean | undefined;
}

function holdsCredential(address: string): boolean {
  // A short value under a name such as `key` is a sort order.
  const isSecret = ({ name, value }: NamedValue): boolean =>
    isSecretName(name) && !/^$|^\{\{/.test(value) && !(/^(?:sort.?)?key$/i.test(name) && /^[a-z_]{1,15}$/.test(value));
  return /\/\/[^/]*@/.test(address) || queryOf(address).some(isSecret);
}

/** The log as a route. Throws a UserError where a replay of it could not be trusted. */
export function toRoute(
  log: readonly PerformedStep[],
  context: RouteContext,
  { name, description, omit = [] }: SaveRequest,
): Route {
  checkName('a route', name);
  const [first] = log;
  if (first?.call?.kind !== 'action' || first.call.method !== 'goto')
    throw new UserError('a route starts by opening an address. Open it with fresh: true, do the task, and save again.');
  const needed = omit.find((number) => !log[number - 1]?.didNothing);
  if (needed !== undefined)
    throw new UserError(
      `step ${needed} cannot be left out: only a step that did nothing can. Learn the task again without it.`,
    );
  log.forEach((step, index) => checkStep(step, index + 1, omit));

  const { values, settings } = context;
  const hide = (text: string): string => settings.secrets.hide(text);
  const kept = log.flatMap((_, index) => (omit.includes(index + 1) ? [] : index));
  const renumber = (index: number): number => kept.findLastIndex((each) => each <= index);
  const steps = kept
    .map((index) => (log[index] as PerformedStep).learnt)
    .map(({ target, output, ...step }) => ({
      ...step,
      target: target && { ...target, shownBy: renumber(target.shownBy) },
      output: output && { ...output, writtenBy: renumber(output.writtenBy) },
    }))
    .map(withLastingLanding)
    .map(withoutDataAsRemarks)
    // A page may have shown a secret before it was known to be one.
    .map(({ target, purpose, ...step }) => ({
      ...step,
      purpose: hide(purpose),
      target: target && {
        ...target,
        ...mapTexts({ fingerprint: target.fingerprint, locators: target.locators }, hide),
      },
      landing: step.landing && mapTexts(step.landing, hide),
      call: step.call && withPath(step.call, hide),
    }));
  const used = placeholdersIn(
    JSON.stringify(steps.map(({ call, target }) => [call, target])).replace(/\$\{([\w-]+)\}/g, '{{$1}}'),
  );
  const parameters = [...values.parameters.keys()];
  checkParameters(context, used);
  return {
    name,
    description: description && hide(description),
    site: first.learnt.origin,
    learntAt: new Date().toISOString(),
    parameters,
    faint: values.faint.size > 0 ? [...values.faint] : undefined,
    secrets: used.filter((each) => !parameters.includes(each) && settings.secrets.has(each)),
    background: [...context.requests.background].sort(),
    endless: [...context.requests.endless].sort(),
    steps,
  };
}

function checkStep(
  { learnt: { purpose, call }, doubt, didNothing }: PerformedStep,
  number: number,
  omit: readonly number[],
): void {
  if (omit.includes(number)) return;
  const refuse = (why: string): never => {
    throw new UserError(`cannot save the route: at step ${number}, ${why}.`);
  };
  if (
    call?.kind === 'action' &&
    call.method === 'goto' &&
    typeof call.args[0] === 'string' &&
    holdsCredential(call.args[0])
  )
    refuse('the address holds a credential. Sign in by a storage state, or declare that part as a parameter');
  if (didNothing) refuse(`"${purpose}" did nothing, so a replay could not tell that it landed. Leave the step out`);
  if (doubt) refuse(doubt);
}

function checkParameters({ values }: RouteContext, used: readonly string[]): void {
  for (const [name, value] of values.parameters) {
    if (!used.includes(name))
      throw new UserError(
        `cannot save the route: no step uses the parameter "${name}", so every value would get the same answer. Give its value exactly as the page shows it.`,
      );
    const twin = [...values.parameters].find(
      ([other, text]) => other !== name && text.toLowerCase() === value.toLowerCase(),
    )?.[0];
    if (twin && !(values.faint.has(name) || values.faint.has(twin)))
      throw new UserError(
        `cannot save the route: "${name}" and "${twin}" had the same value, so they cannot be told apart. Learn it with different values.`,
      );
  }
}

/** A lookup that posts brings up another text for each parameter, and a later step reads it. */
function withoutDataAsRemarks(step: RouteStep, index: number, steps: readonly RouteStep[]): RouteStep {
  const { landing } = step;
  const yieldsData = steps.some(
    ({ output, purpose }) =>
      output?.writtenBy === index &&
      /^text$|…$/.test(output.shape ?? '') &&
      !output.isMessage &&
      !/message|confirmation|notice/i.test(purpose),
  );
  return landing?.notices && yieldsData
    ? { ...step, landing: { ...landing, notices: { ...landing.notices, remarks: undefined } } }
    : step;
}

/** What a step shows is often the day's data. Where something else proves the step, those texts are not asked for. */
function withLastingLanding(step: RouteStep, index: number, steps: readonly RouteStep[]): RouteStep {
  const { landing } = step;
  const change = landing?.effect.change;
  if (!landing || !change || change.field) return step;
  const isVouchedFor = steps
    .slice(index + 1)
    .some(({ target, output }) => target?.shownBy === index || output?.writtenBy === index);
  if (!landing.reads?.length && !isVouchedFor) return step;
  const effect = { ...landing.effect, change: change.dialog ? { dialog: change.dialog } : undefined };
  return { ...step, landing: { ...landing, effect, changesPage: !landing.reads?.length || undefined } };
}
