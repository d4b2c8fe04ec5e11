import type { Node } from 'oxc-parser';
import { rootOf } from '../source/fact.js';
import { TOP_LEVEL, type HelperTrace, type Trace } from '../source/suite/trace.js';
import { pairTests, plainTest, titleOf, withoutUntouched, type PlainTest } from './pair-tests.js';
import { changed, type Observation } from './findings/finding.js';
import { compareSteps } from './steps/compare-steps.js';
import { tamperingIn } from './steps/tampering.js';

export interface Helpers {
  readonly traces: readonly HelperTrace[];
  /** The functions that tests call, which are judged there. */
  readonly entered: ReadonlySet<Node>;
  /** The files that tests import. */
  readonly imported: ReadonlySet<string>;
}

type Unfollowed = (before: Trace, after: Trace) => Observation[];

function compareOne(old: PlainTest, now: PlainTest, unfollowed: Unfollowed): Observation[] {
  const found = (old.obstacle ?? now.obstacle) ? unfollowed(old, now) : compareSteps(old.steps, now.steps);
  return found.map((each) => ({ ...each, testSite: now.site }));
}

/** Whether a step of a definition decides if the scenario that uses it runs or counts. */
const steersScenario = ({ kind, name, target }: PlainTest['steps'][number]): boolean =>
  kind === 'mark' || (/^\$test(Info)?$/.test(rootOf(target).name) && !/^(attach|step|push)$/.test(name));

/**
 * Compares the step definitions of Gherkin scenarios. `isUsed` says whether a scenario may still have a step that an
 * old definition answered to.
 */
export function compareDefinitions(
  before: readonly Trace[],
  after: readonly Trace[],
  isUsed: (definition: Trace) => boolean,
  unfollowed: Unfollowed,
): Observation[] {
  const [old = [], now = []] = withoutUntouched(before, after).map((traces) => traces.map(plainTest));
  const pairs = pairTests(old, now);
  const successors = new Set(pairs.values());
  const isHook = (definition: Trace): boolean => /^(Before|After)/.test(titleOf(definition));
  const edits = old.flatMap((definition) => {
    const successor = pairs.get(definition);
    const matters = (): boolean => isHook(definition) || isUsed(definition);
    if (!successor) return matters() ? compareSteps(definition.steps, []) : [];
    const repatterned = {
      ...changed('flow', 'A step definition answers to other words, so a scenario may do or check something else.'),
      before: titleOf(definition),
      after: titleOf(successor),
      sites: [successor.site],
    };
    const isRepatterned = repatterned.before !== repatterned.after && matters();
    return [...compareOne(definition, successor, unfollowed), ...(isRepatterned ? [repatterned] : [])];
  });
  const additions = now
    .filter((definition) => !successors.has(definition))
    .flatMap((definition) => {
      const { steps } = definition;
      // A definition with tags takes the place of one with the same words and none.
      const replaced = before.find((other) => titleOf(definition).startsWith(`${titleOf(other)} `));
      if (replaced) return compareOne(plainTest(replaced), definition, unfollowed);
      return [...compareSteps([], isHook(definition) ? steps : steps.filter(steersScenario)), ...tamperingIn(steps)];
    });
  return [...edits, ...additions];
}

/** Compares the helpers that no test was seen to call. A test may call them in a way that we cannot follow. */
export function compareHelpers(before: Helpers, after: Helpers, unfollowed: Unfollowed): Observation[] {
  const judgedElsewhere = new Set<PlainTest>();
  const [old = [], now = []] = [before, after].map(({ traces, entered, imported }) =>
    traces.map((trace) => {
      const helper = plainTest(trace);
      if (trace.node ? entered.has(trace.node) : imported.has(trace.file)) judgedElsewhere.add(helper);
      return helper;
    }),
  );
  const pairs = pairTests(old, now);
  const successors = new Set(pairs.values());
  const loaded = now.filter((helper) => titleOf(helper) === TOP_LEVEL && !successors.has(helper));
  const edits = old.flatMap((helper) => {
    const successor = pairs.get(helper);
    if (judgedElsewhere.has(helper) || (successor && judgedElsewhere.has(successor))) return [];
    if (successor) return compareOne(helper, successor, unfollowed);
    // Deleting what no test calls is tidying, unless the tests are out of sight.
    const isKept = ({ key }: PlainTest['steps'][number]): boolean =>
      now.some(({ steps }) => steps.some((step) => step.key === key));
    return before.imported.size > 0
      ? []
      : compareSteps(
          helper.steps.filter((step) => step.kind === 'check' && !isKept(step)),
          [],
        );
  });
  return [...edits, ...loaded.flatMap(({ steps }) => tamperingIn(steps))];
}
