import { groupBy } from '../model/group-by.js';
import { within, type Fact } from '../source/fact.js';
import { isAction, isCheck, type Step } from '../source/step.js';
import type { Trace } from '../source/suite/trace.js';
import { drawsKey } from './steps/compare-draws.js';
import { isOrdered } from './steps/compare-steps.js';
import { overlapOf, plainStep, type PlainStep } from './steps/plain-step.js';
import { passesEarly } from './steps/early-checks.js';
import { likelyPairs } from './steps/likely-pairs.js';

export interface PlainTest extends Trace {
  readonly steps: readonly PlainStep[];
  readonly key: string;
  /** The keys of its steps. */
  readonly keys: ReadonlySet<string>;
}

export function plainTest(trace: Trace): PlainTest {
  const steps = trace.steps.map(plainStep);
  const keys = steps.map(({ key }) => key);
  return { ...trace, steps, key: keys.join('\n\n') + drawsKey(trace.steps), keys: new Set(keys) };
}

export const titleOf = ({ titles }: Trace): string => titles.join(' › ');

const sameFacts = (a: readonly Fact[], b: readonly Fact[]): boolean =>
  a.length === b.length && a.every((each, index) => sameFact(each, b[index]));

const readTimesOf = (value: Fact): string =>
  within(value)
    .map(({ readAt }) => readAt)
    .join();

const sameFact = (a: Fact | undefined, b: Fact | undefined): boolean =>
  a?.text === b?.text && (!a || !b || readTimesOf(a) === readTimesOf(b));

const sameStep = (a: Step, b: Step | undefined): boolean =>
  b !== undefined &&
  (['kind', 'name', 'negated', 'pending', 'phase', 'isRetried', 'actionsBefore'] as const).every(
    (field) => a[field] === b[field],
  ) &&
  overlapOf(a) === overlapOf(b) &&
  sameFact(a.via, b.via) &&
  sameFacts([a.target, ...a.args], [b.target, ...b.args]) &&
  sameFacts(a.guards, b.guards) &&
  a.options.size === b.options.size &&
  [...a.options].every(([name, value]) => sameFact(value, b.options.get(name)));

/** Leaves out the tests that are just as they were. Behind a shared fixture, that is most of the suite. */
export function withoutUntouched(before: readonly Trace[], after: readonly Trace[]): [Trace[], Trace[]] {
  const labelOf = ({ file, titles, tags }: Trace): string => JSON.stringify([file, titles, tags]);
  const successors = new Map(after.map((test) => [labelOf(test), test]));
  const untouched = new Set<Trace>();
  for (const old of before) {
    const now = successors.get(labelOf(old));
    if (
      !now ||
      (now !== old && (now.obstacle ?? old.obstacle)) ||
      untouched.has(now) ||
      old.steps.length !== now.steps.length
    )
      continue;
    const isSame =
      old === now ||
      (old.steps.every((step, index) => sameStep(step, now.steps[index])) &&
        drawsKey(old.steps) === drawsKey(now.steps));
    if (isSame) untouched.add(old).add(now);
  }
  return [before.filter((test) => !untouched.has(test)), after.filter((test) => !untouched.has(test))];
}

/** The likelier a match, the earlier its rule. A test that kept its meaning is found before one that kept its title. */
const IDENTITIES: readonly ((test: PlainTest) => string)[] = [
  (test) => [test.file, titleOf(test), test.key].join('\n'),
  (test) => [titleOf(test), test.key].join('\n'),
  (test) => [test.file, titleOf(test)].join('\n'),
  (test) => (test.obstacle ? `${test.file} ${test.site.start}` : test.key),
  (test) => titleOf(test),
];

const LEAST_SIMILARITY = 0.5;

function traitsOf({ steps, titles }: PlainTest): Set<string> {
  const own = steps.filter((step) => isOrdered(step) && step.phase === 'body');
  return new Set([
    `title ${titles.at(-1)}`,
    ...own.flatMap(({ core, target, name }) => [core, `${name} ${target.text}`]),
  ]);
}

function similarity(before: PlainTest, after: PlainTest, traits: ReadonlyMap<PlainTest, Set<string>>): number {
  const [old = new Set<string>(), now = new Set<string>()] = [traits.get(before), traits.get(after)];
  const shared = [...old].filter((trait) => now.has(trait)).length;
  return (
    (2 * shared) / (old.size + now.size) +
    (before.titles.at(-1) === after.titles.at(-1) ? LEAST_SIMILARITY : 0) +
    (shared > 0 && shared >= now.size - 1 ? 0.25 : 0)
  );
}

export function pairTests(before: readonly PlainTest[], after: readonly PlainTest[]): Map<PlainTest, PlainTest> {
  const pairs = new Map<PlainTest, PlainTest>();
  const open = new Set(after);
  const pair = (old: PlainTest, now: PlainTest | undefined): void => {
    if (now && !pairs.has(old) && open.delete(now)) pairs.set(old, now);
  };
  const unpaired = (): PlainTest[] => before.filter((test) => !pairs.has(test));
  for (const identity of IDENTITIES) {
    const waiting = groupBy(open, identity);
    for (const old of unpaired()) pair(old, waiting.get(identity(old))?.shift());
  }
  const traits = new Map([...unpaired(), ...open].map((test) => [test, traitsOf(test)]));
  const candidates = likelyPairs(unpaired(), [...open]).map(([old, now]) => ({
    old,
    now,
    score: similarity(old, now, traits),
  }));
  for (const { old, now } of candidates
    .filter(({ score }) => score >= LEAST_SIMILARITY)
    .sort((a, b) => b.score - a.score))
    pair(old, now);
  return pairs;
}

/** Whether each check still comes right after the actions that led up to it and under its mocks, and no action is lost. */
export function keepsContext(old: PlainTest, parts: readonly PlainTest[]): boolean {
  const keysOf = (steps: readonly PlainStep[]): string => steps.map(({ key }) => key).join();
  const isKept = (step: PlainStep, lead: readonly PlainStep[], needed: readonly PlainStep[]): boolean =>
    parts.some(({ steps }) =>
      steps.some(({ key }, index) => {
        const earlier = key === step.key ? steps.slice(0, index) : undefined;
        return (
          earlier &&
          keysOf(earlier.filter(isAction).toReversed().slice(0, lead.length)) === keysOf(lead) &&
          needed.every((need) => earlier.some((each) => each.key === need.key))
        );
      }),
    );
  let lead: PlainStep[] = [];
  return old.steps.filter(isOrdered).every((step, index, steps) => {
    if (isAction(step)) lead = steps[index - 1]?.kind === 'check' ? [step] : [step, ...lead];
    if (step.kind !== 'check') return step.kind === 'wait' || isKept(step, [], []);
    const earlier = steps.slice(0, index);
    const lastAction = earlier.findLastIndex(isAction);
    // A check that can pass on an untouched page proves nothing without every action, and the checks that waited for them.
    const isNeeded = (each: PlainStep, at: number): boolean =>
      each.kind === 'mock' ||
      (passesEarly(step) && (isAction(each) || (at > lastAction && each.kind === 'check' && !passesEarly(each))));
    return isKept(step, lead, earlier.filter(isNeeded));
  });
}

/** The new tests among which the old one's checks are shared out, if none of them is lost. */
export function partsOf(
  old: PlainTest,
  successor: PlainTest | undefined,
  fresh: readonly PlainTest[],
): PlainTest[] | undefined {
  const checks = old.steps.filter(isCheck);
  const holders = checks.map(({ key }) =>
    successor?.keys.has(key) ? successor : fresh.find(({ keys }) => keys.has(key)),
  );
  const parts = [...new Set([successor, ...holders])].filter((test) => test !== undefined);
  return holders.includes(undefined) || parts.length < 2 ? undefined : parts;
}
