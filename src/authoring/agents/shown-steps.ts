import type { Case } from '../../cases/case.js';
import { quotationsIn, readSteps } from '../../english/engine.js';
import type { ResolvedAction } from '../../model/resolved-step.js';
import { compareNames, related, sameText } from '../../match/names.js';
import { plainText } from '../../model/plain-text.js';
import { UserError } from '../../model/user-error.js';
import type { PerformedStep } from '../../routes/learn/recorder.js';
import type { CaseToPerform } from '../generate/performed-case.js';

/** An agent's word that some logged steps did one step of a case. Both count from 1. */
export interface Showing {
  readonly step: number;
  readonly logged: readonly number[];
}

const textsIn = (data: unknown): string[] =>
  typeof data === 'string' ? [data] : typeof data === 'object' && data ? Object.values(data).flatMap(textsIn) : [];

/** The logged calls for each step. What the case names still has to be what they use. */
export function shownSteps(
  { steps }: Case,
  showings: readonly Showing[],
  log: readonly PerformedStep[],
): CaseToPerform['shown'] {
  return Object.fromEntries(
    showings.map(({ step, logged }) => {
      const text = steps[step - 1]?.text;
      if (!text) throw new UserError(`the case has no step ${step} with an action. It has ${steps.length} steps.`);
      const calls = logged.map((number) => actionAt(log, number));
      const objection = objectionTo(text, calls);
      if (objection)
        throw new UserError(
          `step ${step} ${plainText(objection)}. If the app has no such thing, that is a finding: call again without this step.`,
        );
      return [step - 1, calls];
    }),
  );
}

/** A capital letter marks a name, as in: click Place order. */
const UNQUOTED_NAME = /^(?:the )?(\p{Lu}.*?)(?: (?:button|link|tab))?$/u;

function objectionTo(text: string, calls: readonly ResolvedAction[]): string | undefined {
  const namesIn = (some: readonly ResolvedAction[]): string[] =>
    some.flatMap(({ locator = [] }) =>
      textsIn(locator.map(({ method, args }) => args.slice(method === 'getByRole' ? 1 : 0))),
    );
  const [names, clicked] = [namesIn(calls), namesIn(calls.filter(({ method }) => /click/.test(method)))];
  const targets = readSteps([{ text, line: 1 }])
    .flatMap(({ intents }) => intents)
    .flatMap((intent) => ('target' in intent && intent.target ? { ...intent, target: intent.target } : []));
  const lacks = (used: readonly string[]) => (wanted: string) => !used.some((each) => sameText(each, wanted));
  const clicks = targets.filter(({ kind }) => /click/.test(kind)).map(({ target }) => target);
  const missing =
    quotationsIn(text).find(lacks([...names, ...textsIn(calls.map(({ args }) => args))])) ??
    clicks.flatMap(quotationsIn).find(lacks(clicked)) ??
    clicks
      .flatMap((target) => UNQUOTED_NAME.exec(target)?.[1] ?? [])
      .find((name) => !clicked.some((each) => related(name, each)));
  if (missing !== undefined) return `names "${missing}", and the logged steps use no element of that name`;
  const opposed = clicked.find((name) => compareNames(text, name) === 'conflicting');
  return opposed && `says "${text}", and "${opposed}" means something else`;
}

function actionAt(log: readonly PerformedStep[], number: number): ResolvedAction {
  const call = log[number - 1]?.call;
  if (call?.kind !== 'action' || call.method === 'goto')
    throw new UserError(
      `logged step ${number} is not an action that ran on the page. browser_look with show "steps" lists the log.`,
    );
  const isOurs = call.reply !== undefined || (!call.locator && /^(?:switchTab|scroll)/.test(call.method));
  if (isOurs)
    throw new UserError(
      `logged step ${number} answers a prompt, changes tabs or scrolls, which a test cannot take over. Reword the case's step.`,
    );
  return call;
}
