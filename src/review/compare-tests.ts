import type { Trace } from '../source/suite/trace.js';
import { changed, stronger, unresolved, type Observation, type ReachedTest } from './findings/finding.js';
import {
  keepsContext,
  pairTests,
  partsOf,
  plainTest,
  titleOf,
  withoutUntouched,
  type PlainTest,
} from './pair-tests.js';
import { alignSteps } from './steps/align-steps.js';
import { compareDraws } from './steps/compare-draws.js';
import type { Recall } from './steps/compare-locators.js';
import { compareSettings } from './steps/compare-settings.js';
import { canFail, compareSteps, isOrdered } from './steps/compare-steps.js';
import type { PlainStep } from './steps/plain-step.js';
import { tamperingIn } from './steps/tampering.js';

export interface TestContext {
  recall(test: Trace): Recall;
  /** Why the new test runs in fewer places than the old one, if it does. */
  filteredOut(before: Trace | undefined, after: Trace): string | undefined;
  /** Whether the change brings a snapshot that the old version does not have. */
  readonly addsSnapshot: boolean;
  /** Whether other tests start from what this one leaves. */
  isSetUp(test: Trace): boolean;
  /** What to say of a test that cannot be followed, if the change reaches it. */
  unfollowed(before: Trace | undefined, after: Trace): Observation[];
}

const reached = (test: Trace): ReachedTest => ({ file: test.file, title: titleOf(test) });

const fullTitleOf = (test: Trace): string => `${test.file} › ${titleOf(test)}`;

function exchangedDraws(old: PlainTest, part: PlainTest): Observation[] {
  const { pairs } = alignSteps(old.steps.filter(isOrdered), part.steps.filter(isOrdered));
  const kept = new Map([...pairs].filter(([step, successor]) => step.key === successor.key));
  return [...compareDraws(kept)].map(([oldStep, found]) => ({ ...found, oldStep, step: kept.get(oldStep) }));
}

function compareSplit(old: PlainTest, parts: readonly PlainTest[], context: TestContext): Observation[] {
  const isWhole = keepsContext(old, parts);
  const isNew = (step: PlainStep): boolean => isOrdered(step) && !old.keys.has(step.key);
  const message = 'The test was split, and a step was lost or a check now follows another step.';
  return [
    {
      ...(isWhole ? stronger('The test was split, and every check is kept.') : changed('flow', message)),
      before: titleOf(old),
      after: parts.map(titleOf).join(', '),
      sites: [parts[0]?.site],
      tests: parts.map(reached),
    },
    ...parts.flatMap((part) =>
      ofTest(part, [
        ...compareSteps([], part.steps.filter(isNew), context.recall(old)),
        ...exchangedDraws(old, part),
        ...compareSettings(old.steps, part.steps),
        ...whereItRuns(old, part, context),
      ]),
    ),
  ];
}

function whereItRuns(old: PlainTest | undefined, now: PlainTest, context: TestContext): Observation[] {
  const cause = context.filteredOut(old, now);
  if (!cause) return [];
  const message = `The test is filtered out by ${cause}, so a bug that it would show goes unnoticed.`;
  return [{ ...changed('skip', message), before: old && fullTitleOf(old), after: fullTitleOf(now) }];
}

/** Playwright finds a snapshot by the test's file, and one without a name by its title too. */
function whichSnapshots(old: PlainTest, now: PlainTest, context: TestContext): Observation[] {
  const isRenamed = titleOf(old) !== titleOf(now);
  const looksElsewhere = ({ name, args }: PlainStep): boolean =>
    ['toHaveScreenshot', 'toMatchSnapshot'].includes(name) &&
    (old.file !== now.file || (isRenamed && args.length === 0));
  const message =
    'The test was moved or renamed and a snapshot was added, so a wrong page could become the expected one.';
  return context.addsSnapshot && old.steps.some(looksElsewhere)
    ? [{ ...unresolved(message), before: fullTitleOf(old), after: fullTitleOf(now) }]
    : [];
}

function newTest(test: PlainTest, context: TestContext): Observation[] {
  if (test.obstacle) return context.unfollowed(undefined, test);
  const isLoop = ({ name, form }: PlainStep['guards'][number]): boolean =>
    form === 'operator' && ['each', 'while'].includes(name);
  const checks = test.steps.some((step) => step.phase === 'body' && canFail(step) && step.guards.every(isLoop));
  const found = context.isSetUp(test)
    ? changed('flow', 'A set-up test was added, so other tests may start from another state.')
    : checks
      ? stronger('A new test with checks.')
      : unresolved('The new test has no check that is sure to run and can fail, so it passes whatever the page shows.');
  const marks = compareSettings(
    [],
    test.steps.filter(({ kind, name }) => kind === 'mark' && name !== 'declared'),
  );
  return [
    { ...found, after: titleOf(test), isListed: true },
    ...marks,
    ...tamperingIn(test.steps),
    ...whereItRuns(undefined, test, context),
  ];
}

function ofTest(test: PlainTest, found: readonly Observation[]): Observation[] {
  return found.map((each) => ({ ...each, testSite: test.site, tests: [reached(test)] }));
}

export function compareTests(
  oldTraces: readonly Trace[],
  newTraces: readonly Trace[],
  context: TestContext,
): Observation[] {
  const [before = [], after = []] = withoutUntouched(oldTraces, newTraces).map((traces) => traces.map(plainTest));
  const pairs = pairTests(before, after);
  const successors = new Set(pairs.values());
  const fresh = after.filter((test) => !successors.has(test));
  const splitOff = new Set<PlainTest>();
  const edits = before.flatMap((old): Observation[] => {
    const now = pairs.get(old);
    const ofPlace = now ? [...whereItRuns(old, now, context), ...whichSnapshots(old, now, context)] : [];
    if (now && (now.obstacle ?? old.obstacle)) return ofTest(now, [...context.unfollowed(old, now), ...ofPlace]);
    if (now?.key === old.key) return ofTest(now, ofPlace);
    const parts = partsOf(old, now, fresh);
    // A test that lives on under its title has lost a check, if that check now only follows other steps.
    if (parts && (!now || titleOf(now) !== titleOf(old) || keepsContext(old, parts))) {
      for (const part of parts) splitOff.add(part);
      return compareSplit(old, parts, context);
    }
    if (now)
      return ofTest(now, [
        ...compareSteps(old.steps, now.steps, context.recall(old), !context.isSetUp(now)),
        ...ofPlace,
      ]);
    return [
      {
        ...changed('skip', 'A test was removed, so a bug that it would show goes unnoticed.'),
        before: titleOf(old),
        oldSites: [old.site],
        isListed: true,
        tests: [reached(old)],
      },
    ];
  });
  return [
    ...edits,
    ...fresh.filter((test) => !splitOff.has(test)).flatMap((test) => ofTest(test, newTest(test, context))),
  ];
}
