import type { AuditedStep, Breakage } from '../model/breakage.js';
import { type Effect, printRequest, SOCKET } from '../model/effect.js';

export interface Choice {
  readonly breakage: Breakage;
  readonly at: AuditedStep;
}

/** `isFinal`: no action follows the step. */
type Rule = (step: AuditedStep, isFinal: boolean) => Breakage[];

const PRESSES = new Set(['click', 'dblclick', 'tap', 'press', 'dragAndDrop']);
const ENTRIES = new Set(['check', 'uncheck', 'selectOption', 'setInputFiles']);
const TYPING = new Set(['fill', 'type']);
const FIELD_ROLES = new Set(['textbox', 'searchbox', 'spinbutton']);
/** A longer text is a region of the page, and a test that finds it visible says nothing about the numbers in it. */
const VALUE_LENGTH = 40;

const placeOf = ({ step, series }: AuditedStep): Pick<Breakage, 'step' | 'series'> => ({ step, series });

function reachesBeyondItself({ writes, navigations, popups, downloads, change = {} }: Effect = {}): boolean {
  const { shown, hidden, reordered, dialog } = change;
  return [writes, navigations, popups, downloads, shown, hidden, reordered, dialog].some((part) => part?.length);
}

/** Typing in mid-test only prepares a later action, and a click into a field only styles it. */
const deadControl: Rule = (step, isFinal) => {
  const { action, effect, role = '' } = step;
  const matters = PRESSES.has(action)
    ? reachesBeyondItself(effect) || (!!effect?.change?.states?.length && !FIELD_ROLES.has(role))
    : (ENTRIES.has(action) || (TYPING.has(action) && isFinal)) && reachesBeyondItself(effect);
  return matters ? [{ kind: 'dead-control', ...placeOf(step) }] : [];
};

/** A write that is refused when the test is green cannot be made to fail. */
const failedWrite: Rule = (step) =>
  (step.effect?.writes ?? [])
    .filter(({ method, error }) => !error && method !== SOCKET)
    .map((write) => ({ kind: 'failed-write', request: printRequest(write), ...placeOf(step) }));

/** Only what the test ends on is its result. Numbers that vary from run to run are nobody's to check. */
const wrongValue: Rule = (step, isFinal) => {
  const { kind, action, aboutText, text = '' } = step;
  const hasNumber = /\d/.test(text.replace(/\{\{[^}]*\}\}/g, '')) && text.length <= VALUE_LENGTH;
  const echoesInput = text.includes('{{typed') && text.length <= 2 * VALUE_LENGTH;
  const isAboutValue =
    kind === 'absence'
      ? action === 'not.toBeEmpty'
      : (aboutText && action !== 'toBeEmpty' && !/accessible/i.test(action)) ||
        (/^(?:toHaveValue|inputValue)$/.test(action) && FIELD_ROLES.has(step.role ?? ''));
  const showsValue = kind === 'presence' && (hasNumber || echoesInput);
  return isFinal && (isAboutValue || showsValue)
    ? [{ kind: 'wrong-value', part: hasNumber ? 'digits' : 'all', ...placeOf(step) }]
    : [];
};

const RULES: readonly Rule[] = [failedWrite, deadControl, wrongValue];

/** Breakages of one thing are tried once. */
const subjectOf = ({ breakage, at }: Choice): string =>
  breakage.kind === 'failed-write'
    ? breakage.request
    : `${breakage.kind} ${breakage.kind === 'wrong-value' ? at.series.replace(` ${at.action} `, ' ') : at.series}`;

function choicesIn(steps: readonly AuditedStep[]): Choice[] {
  const lastAction = steps.findLastIndex(({ kind }) => kind === 'action');
  const all = steps.flatMap((at, index) =>
    RULES.flatMap((rule) => rule(at, index >= lastAction)).map((breakage) => ({ breakage, at })),
  );
  const values = all.filter(({ breakage }) => breakage.kind === 'wrong-value');
  const actions = all.filter((choice) => !values.includes(choice)).reverse();
  // A value is made wrong before its first check. Of a repeated action, the last is the likeliest to go unchecked.
  return [...actions.slice(0, 2), ...values, ...actions.slice(2)].filter(
    (choice, index, ordered) => ordered.findIndex((other) => subjectOf(other) === subjectOf(choice)) === index,
  );
}

/** The ways to break a test, the most telling first. Its set-up is broken only if the test itself offers nothing. */
export function chooseBreakages(steps: readonly AuditedStep[]): Choice[] {
  const own = choicesIn(steps.filter(({ phase }) => phase === 'body'));
  return own.length > 0 ? own : choicesIn(steps.filter(({ phase }) => phase === 'beforeEach'));
}
