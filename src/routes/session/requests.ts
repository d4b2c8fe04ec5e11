// Turns what an agent asks for into the calls that the session makes.
import { existsSync, realpathSync } from 'node:fs';
import { isAbsolute, relative, resolve } from 'node:path';
import type { ResolvedAction, ResolvedCheck } from '../../model/resolved-step.js';
import { link } from '../../model/chain.js';
import { escapePattern } from '../../model/escape-pattern.js';
import { UserError } from '../../model/user-error.js';
import { callPage } from '../../browser/page-call.js';
import { useOf } from '../browser/dispatch.js';
import { learnTarget } from '../learn/learn-target.js';
import { wordFailure } from './failed-check.js';
import type { Details, PerformedStep } from '../learn/recorder.js';
import type { BrowserSession } from './session.js';

export const ACTIONS = {
  click: 'click',
  dblclick: 'dblclick',
  hover: 'hover',
  fill: 'fill',
  select: 'selectOption',
  check: 'check',
  uncheck: 'uncheck',
  press: 'press',
  upload: 'setInputFiles',
  drag: 'dragTo',
  scroll: 'scrollIntoViewIfNeeded',
  tab: 'switchTab',
  back: 'goBack',
  reload: 'reload',
} as const;

export const EXPECTATIONS = [
  'visible',
  'absent',
  'text',
  'contains',
  'value',
  'checked',
  'unchecked',
  'enabled',
  'disabled',
  'url',
  'title',
] as const;

interface Request extends Pick<Details, 'purpose' | 'output'> {
  readonly ref?: string | undefined;
  readonly value?: string | undefined;
  readonly position?: 'first' | 'last' | undefined;
}

export interface ActRequest extends Request, Pick<Details, 'parameter'> {
  readonly action: keyof typeof ACTIONS;
  readonly secret?: string | undefined;
  readonly accept?: boolean | undefined;
  readonly answer?: string | undefined;
  readonly to?: string | undefined;
}

export interface CheckRequest extends Request {
  readonly expect?: (typeof EXPECTATIONS)[number] | undefined;
  /** In seconds. */
  readonly wait?: number | undefined;
}

const detailsOf = ({ purpose, output, position, parameter }: Request & Pick<Details, 'parameter'>): Details => ({
  purpose,
  output,
  parameter,
  position: position && { first: 0, last: -1 }[position],
});

/** In screens. A little of the last one stays in view. */
const SCROLLS = new Map([
  ['down', 0.9],
  ['up', -0.9],
  ['bottom', 1_000],
  ['top', -1_000],
]);

export async function act(session: BrowserSession, request: ActRequest): Promise<PerformedStep> {
  const { action, ref, accept, value } = request;
  const isOnPage = action === 'back' || action === 'reload' || action === 'tab';
  // A click has no other use for a value.
  const reply = request.answer ?? (accept && action.endsWith('click') ? value : undefined);
  if (!ref && !isOnPage && action !== 'press' && action !== 'scroll')
    throw new UserError(`${action} needs a ref. Take one from browser_look.`);
  const call: ResolvedAction = {
    kind: 'action',
    method: ACTIONS[action],
    args: action === 'drag' ? await destinationOf(session, request) : argumentsOf(session, request),
    dialog: accept || reply !== undefined ? 'accept' : undefined,
    reply,
  };
  return session.act(call, isOnPage ? undefined : ref, detailsOf(request));
}

async function destinationOf(session: BrowserSession, { to }: ActRequest): Promise<ResolvedAction['args']> {
  const spot = await session.spotOf(to ?? lacks('drag needs the ref to drop on, as "to"'));
  const { locator } = await learnTarget(session.context, spot, useOf({ kind: 'action', method: 'hover', args: [] }));
  return [{ chain: locator }];
}

function argumentsOf(
  { context, settings }: BrowserSession,
  { action, ref, value, secret }: ActRequest,
): ResolvedAction['args'] {
  if (secret !== undefined) {
    if (action !== 'fill' || value !== undefined) throw new UserError('secret goes with fill, in place of value.');
    context.values.setSecret(secret, settings.secrets.fromEnvironment(secret));
    return [{ template: `\${${secret}}` }];
  }
  if (action === 'tab') return [/^\d+$/.test(value ?? '') ? Number(value) : lacks("tab needs a tab's number as value")];
  if (action === 'scroll' && ref && value !== undefined)
    throw new UserError('scroll takes a ref or a direction, not both.');
  if (action === 'scroll' && !ref)
    return [SCROLLS.get(value ?? 'down') ?? lacks('scroll needs a ref, or up, down, top or bottom as value')];
  if (!['fill', 'select', 'press', 'upload'].includes(action)) return [];
  if (value === undefined) throw new UserError(`${action} needs a value.`);
  if (action === 'upload') checkUpload(settings.root, value);
  return [value];
}

/** An upload sends a file away, so it is kept to the project's ordinary files. */
function checkUpload(root: string, file: string): void {
  const path = resolve(root, file);
  const inside = existsSync(path) ? relative(realpathSync(root), realpathSync(path)) : '..';
  if (isAbsolute(inside) || /(?:^|[/\\])\./.test(inside))
    throw new UserError(`cannot upload ${file}. Name a file inside the project that is not hidden.`);
}

export async function check(session: BrowserSession, request: CheckRequest): Promise<PerformedStep> {
  const { ref, expect, output, wait } = request;
  if (wait && !expect) throw new UserError('wait goes with expect. Wait for the text first, and then read it.');
  if (!expect === !output) throw new UserError('give either expect, to check something, or output, to read it.');
  if (!expect) {
    const { recorder, refs } = session;
    const name = ref ?? lacks('reading needs a ref');
    const passed = await recorder.readPassed(refs.numberOf(name), output ?? '', detailsOf(request));
    return passed ?? recorder.read(await session.spotOf(name), output ?? '', detailsOf(request));
  }
  const spot = ref === undefined ? undefined : await session.spotOf(ref);
  if (
    spot &&
    expect === 'value' &&
    (session.context.secretFields.has(spot.ref) || (await callPage(spot.frame, 'read', spot.ref))?.isPassword)
  )
    throw new UserError('a password field is never read.');
  const call = checkFor(expect, request);
  return session.check(
    { kind: 'check', ...call, args: [...(call.args ?? []), ...(wait ? [{ timeout: wait * 1_000 }] : [])] },
    call.locator || /^(?:url|title)$/.test(expect) ? undefined : spot,
    detailsOf(request),
    (error) => wordFailure({ ...request, expect }, error),
  );
}

function lacks(what: string): never {
  throw new UserError(`${what}. Add it and call again.`);
}

function checkFor(
  expect: NonNullable<CheckRequest['expect']>,
  { ref, value }: CheckRequest,
): Partial<ResolvedCheck> & Pick<ResolvedCheck, 'matcher'> {
  const wanted = (): string =>
    value || (value === '' && /^(?:text|value)$/.test(expect)) ? value : lacks(`expect "${expect}" needs a value`);
  const byText = (): ResolvedCheck['locator'] => [link('getByText', wanted()), link('filter', { visible: true })];
  if (expect === 'url')
    return { matcher: 'toHaveURL', args: [{ regex: `${escapePattern(wanted())}(?:[?#]|$)`, flags: '' }] };
  if (expect === 'title') return { matcher: 'toHaveTitle', args: [wanted()] };
  if (expect === 'absent') return { matcher: 'toHaveCount', locator: byText(), args: [0] };
  if (expect === 'visible' && !ref) return { matcher: 'toHaveCount', negated: true, locator: byText(), args: [0] };
  if (!ref) lacks(`expect "${expect}" needs a ref`);
  if (expect === 'text') return { matcher: 'toHaveText', args: [wanted()] };
  if (expect === 'contains') return { matcher: 'toHaveText', args: [{ regex: escapePattern(wanted()), flags: '' }] };
  if (expect === 'value') return { matcher: 'toHaveValue', args: [wanted()] };
  if (expect === 'visible') return { matcher: 'toBeVisible' };
  return {
    matcher: expect.endsWith('checked') ? 'toBeChecked' : 'toBeEnabled',
    negated: /^(?:un|dis)/.test(expect) || undefined,
  };
}
