import { getOrInsert } from '../../model/get-or-insert.js';
import { tableOf } from '../../model/table-of.js';
import { mapParts, UNDEFINED, within, type Fact } from '../../source/fact.js';
import { CARRIED } from '../../source/interpreter/loops.js';
import { plainLocator } from '../../source/locator.js';
import { callOf, PLAYWRIGHT_EXPECT, type Step } from '../../source/step.js';
import { inUsualSpelling } from './usual-spelling.js';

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
const ALIASES = tableOf({ type: 'pressSequentially', toThrowError: 'toThrow' });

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
      : inUsualSpelling(written);
  const isOff = ([name, value]: readonly [string, Fact]): boolean =>
    value.text === UNDEFINED.text ||
    (name === 'strict' && value.value === true) ||
    (value.value === false && ['force', 'trial', 'soft', 'ignoreCase'].includes(name));
  const step: Step = {
    ...rewritten,
    name: ALIASES.get(rewritten.name) ?? rewritten.name,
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
