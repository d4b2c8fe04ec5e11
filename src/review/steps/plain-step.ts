import { getOrInsert } from '../../model/get-or-insert.js';
import { literal, mapParts, stringOf, UNDEFINED, within, type Fact } from '../../source/fact.js';
import { CARRIED } from '../../source/interpreter/carried.js';
import { plainLocator } from '../../source/locator.js';
import { callOf, PLAYWRIGHT_EXPECT, type Step } from '../../source/step.js';

/** A step in one spelling, so that two ways to write the same thing compare as equal. */
export interface PlainStep extends Step {
  readonly written: Step;
  /** What it does, apart from options and guards. */
  readonly core: string;
  /** All that it means. */
  readonly key: string;
  /** For its subject, each argument and each guard: after how many actions its values were read. */
  readonly moments: ReadonlyMap<string, readonly number[]>;
}

type Rewrite = (step: Step) => Step;

const OPPOSITE_MATCHERS: Readonly<Record<string, string>> = {
  toBeHidden: 'toBeVisible',
  toBeDisabled: 'toBeEnabled',
  toBeFalsy: 'toBeTruthy',
  toBeUndefined: 'toBeDefined',
};
const STATE_READS: Readonly<Record<string, string>> = {
  isVisible: 'toBeVisible',
  isHidden: 'toBeHidden',
  isEnabled: 'toBeEnabled',
  isDisabled: 'toBeDisabled',
  isChecked: 'toBeChecked',
  isEditable: 'toBeEditable',
};
const VALUE_READS: Readonly<Record<string, string>> = {
  textContent: 'toHaveText',
  innerText: 'toHaveText',
  allTextContents: 'toHaveText',
  allInnerTexts: 'toHaveText',
  inputValue: 'toHaveValue',
  count: 'toHaveCount',
  getAttribute: 'toHaveAttribute',
  url: 'toHaveURL',
  title: 'toHaveTitle',
};
const STATE_OPTIONS: Readonly<Record<string, string>> = {
  toBeVisible: 'visible',
  toBeEnabled: 'enabled',
  toBeChecked: 'checked',
  toBeAttached: 'attached',
  toBeEditable: 'editable',
};
const ALIASES: Readonly<Record<string, string>> = { type: 'pressSequentially', toThrowError: 'toThrow' };

const without = (options: Step['options'], name: string): Step['options'] =>
  new Map([...options].filter(([key]) => key !== name));

const waitAsMatcher: Rewrite = (step) => {
  if (step.name === 'waitForURL' && step.args[0]?.form !== 'function' && !stringOf(step.args[0])?.includes('*'))
    return { ...step, name: 'toHaveURL' };
  const state = stringOf(step.options.get('state') ?? literal('visible'));
  if (step.name !== 'waitFor' || !state) return step;
  const name = state.endsWith('tached') ? 'toBeAttached' : 'toBeVisible';
  return {
    ...step,
    name,
    negated: state === 'hidden' || state === 'detached',
    options: without(step.options, 'state'),
  };
};

/** `expect(await locator.count()).toBe(2)` checks what `expect(locator).toHaveCount(2)` does. */
const readAsMatcher: Rewrite = (step) => {
  const { target, name, args } = step;
  const [receiver, ...readArgs] = target.parts;
  if (target.readAt === undefined || !receiver) return step;
  const isEqual = ['toBe', 'toEqual', 'toStrictEqual'].includes(name);
  const [state, value] = [STATE_READS[target.name], VALUE_READS[target.name]];
  const holds = name === 'toBeTruthy' ? true : name === 'toBeFalsy' ? false : isEqual ? args[0]?.value : undefined;
  if (state && typeof holds === 'boolean')
    return { ...step, name: state, target: receiver, args: [], negated: step.negated === holds };
  if (value && (isEqual || (name === 'toMatch' && args[0]?.form === 'regex')))
    return { ...step, name: value, target: receiver, args: [...readArgs, ...args] };
  if (!value || readArgs.length > 0 || target.name.startsWith('all')) return step;
  // Any other matcher keeps its name behind the property's, as in `toHaveCount.toBeLessThan`.
  return {
    ...step,
    name: value === 'toHaveText' && name === 'toContain' ? 'toContainText' : `${value}.${name}`,
    target: receiver,
  };
};

const someAsBound: Rewrite = (step) =>
  step.name === 'toHaveCount' && step.negated && step.args[0]?.value === 0
    ? { ...step, name: 'toHaveCount.toBeGreaterThan', negated: false }
    : step;

const lengthAsMatcher: Rewrite = (step) => {
  const [list] = step.target.parts;
  const isLength =
    step.target.form === 'member' && step.target.name === 'length' && ['toBe', 'toEqual'].includes(step.name);
  return isLength && list ? { ...step, name: 'toHaveLength', target: list } : step;
};

const oppositeAsNegation: Rewrite = (step) => {
  const name = OPPOSITE_MATCHERS[step.name];
  return name ? { ...step, name, negated: !step.negated } : step;
};

const stateAsNegation: Rewrite = (step) => {
  const option = STATE_OPTIONS[step.name] ?? '';
  const state = step.options.get(option)?.value;
  return typeof state === 'boolean'
    ? { ...step, negated: step.negated === state, options: without(step.options, option) }
    : step;
};

/** On a string or a number, all three kinds of equality are one. */
const primitiveEquality: Rewrite = (step) =>
  ['toEqual', 'toStrictEqual'].includes(step.name) && ['literal', 'template'].includes(step.args[0]?.form ?? '')
    ? { ...step, name: 'toBe' }
    : step;

const checkedAsAction: Rewrite = (step) => {
  const state = step.args[0]?.value;
  return step.name === 'setChecked' && typeof state === 'boolean'
    ? { ...step, name: state ? 'check' : 'uncheck', args: [] }
    : step;
};

const clearAsFill: Rewrite = (step) =>
  step.name === 'clear' && step.target.form === 'link' ? { ...step, name: 'fill', args: [literal('')] } : step;

/** An inline snapshot is indented with the code around it. */
const unindented: Rewrite = (step) => {
  const snapshot = step.name === 'toMatchAriaSnapshot' ? stringOf(step.args[0]) : undefined;
  if (snapshot === undefined) return step;
  const lines = snapshot.split('\n').filter((line) => line.trim());
  const indent = Math.min(...lines.map((line) => line.search(/\S/)));
  return { ...step, args: [literal(lines.map((line) => line.slice(indent).trimEnd()).join('\n'), step.args[0]?.site)] };
};

function evenlySpaced(value: Fact): Fact {
  if (value.form === 'template' || value.form === 'array') return mapParts(value, evenlySpaced);
  return typeof value.value === 'string' && value.form === 'literal'
    ? literal(value.value.replace(/\s+/g, ' '), value.site)
    : value;
}

/** Playwright's text matchers take any run of spaces, a no-break space included, as one. */
const plainSpaces: Rewrite = (step) =>
  step.name === 'toHaveText' || step.name === 'toContainText' ? { ...step, args: step.args.map(evenlySpaced) } : step;

const REWRITES: readonly Rewrite[] = [
  plainSpaces,
  waitAsMatcher,
  readAsMatcher,
  someAsBound,
  lengthAsMatcher,
  oppositeAsNegation,
  stateAsNegation,
  primitiveEquality,
  checkedAsAction,
  clearAsFill,
  unindented,
];

const plainFacts = new WeakMap<Fact, Fact>();

function plainFact(value: Fact): Fact {
  if (value.parts.length === 0) return value;
  return getOrInsert(plainFacts, value, () =>
    value.form === 'link' ? plainLocator(value) : mapParts(value, plainFact),
  );
}

function momentsOf({ target, args, guards }: Step): Map<string, number[]> {
  const parts = [...[target, ...args].entries(), ...guards.map((guard) => [plainFact(guard).text, guard] as const)];
  return new Map(parts.map(([place, value]) => [String(place), within(value).flatMap(({ readAt }) => readAt ?? [])]));
}

/** `if (a && b)` is `if (a) if (b)`. */
const conjunctsOf = (guard: Fact): Fact[] =>
  guard.form === 'operator' && guard.name === '&&' ? guard.parts.flatMap(conjunctsOf) : [guard];

export function plainStep(written: Step): PlainStep {
  const rewritten =
    written.via && written.via.text !== PLAYWRIGHT_EXPECT.text && written.via.form !== 'name'
      ? written
      : REWRITES.reduce((step, rewrite) => rewrite(step), written);
  const isOff = ([name, value]: readonly [string, Fact]): boolean =>
    value.text === UNDEFINED.text ||
    (name === 'strict' && value.value === true) ||
    (value.value === false && ['force', 'trial', 'soft', 'ignoreCase'].includes(name));
  const step: Step = {
    ...rewritten,
    name: ALIASES[rewritten.name] ?? rewritten.name,
    target: plainFact(rewritten.target),
    args: rewritten.args.map(plainFact),
    guards: rewritten.guards.flatMap(conjunctsOf).map(plainFact),
    options: new Map([...rewritten.options].filter((option) => !isOff(option))),
  };
  const core = `${step.kind} ${callOf({ ...step, options: new Map(), via: undefined }).text}`;
  const moments = momentsOf(written);
  const options = [...step.options].map(([name, value]) => `${name}: ${value.text}`).sort();
  const key = [
    core,
    options,
    step.guards.map(({ text }) => text).sort(),
    step.via?.text,
    step.pending > 0,
    isOnce(step),
    step.isRetried,
    readsOnce(written),
    [...moments.values()].map((times) => [...new Set(times.map((time) => written.actionsBefore - time))].join() || 0),
    overlapOf(written),
  ].join('\n');
  return { ...step, written, core, key, moments };
}

export const readsOnce = ({ kind, target, options }: Step): boolean =>
  kind === 'check' && target.readAt !== undefined && !options.has('poll');

/** A page's method takes the first of several matches. */
export const takesFirst = ({ options }: Step): boolean => options.get('strict')?.value === false;

export const isOnce = ({ phase, kind }: Step): boolean =>
  (kind === 'action' || kind === 'check') && (phase === 'beforeAll' || phase === 'afterAll');

/** How many steps it does not wait for: those that run beside it, and those that come after the read of its subject. */
export const overlapOf = (step: Step): number =>
  step.alongside.filter(({ pending }) => pending === 0).length + step.stepsBefore - stepsBeforeRead(step);

/** How many steps came before the last read that its subject is made of, or else before the step itself. */
export function stepsBeforeRead({ kind, target, stepsBefore }: Step): number {
  const reads =
    kind === 'check' && target.form !== 'link' ? within(target).flatMap(({ readAfter }) => readAfter ?? []) : [];
  return target.readAfter ?? (reads.length > 0 ? reads.reduce((a, b) => Math.max(a, b)) : stepsBefore);
}

/** All the values that a step is made of. */
export const factsOf = ({ target, args, options, guards }: Step): Fact[] => [
  target,
  ...args,
  ...options.values(),
  ...guards,
];

/** Whether a step in a loop goes by the place of its row, and not only by the row. */
const countsRows = (step: Step): boolean =>
  within(...factsOf(step)).some(
    ({ form, name, parts }) =>
      name === CARRIED ||
      (parts.some(({ text }) => text === 'index') && !(form === 'member' && parts[0]?.text === 'rows')),
  );

/** The conditions that a step lost and gained. A table that only gained rows is neither. */
export function guardChanges(before: Step, after: Step): { lost: Fact[]; gained: Fact[] } {
  const rowsOf = ({ name, parts: [list] }: Fact): readonly Fact[] | undefined =>
    name === 'each' && list?.form === 'array' ? list.parts : undefined;
  const keeps = (old: Fact, now: Fact): boolean => {
    if (old.text === now.text) return true;
    const rows = rowsOf(now)?.map(({ text }) => text) ?? [];
    const [all, placeMatters] = [new Set(rows), countsRows(after)];
    return rowsOf(old)?.every(({ text }, place) => (placeMatters ? rows[place] === text : all.has(text))) ?? false;
  };
  return {
    lost: before.guards.filter((old) => !after.guards.some((now) => keeps(old, now))),
    gained: after.guards.filter((now) => !before.guards.some((old) => keeps(old, now))),
  };
}

export const guardsOf = ({ guards }: Step): string => guards.map(({ text }) => text).join();
