import type { Node } from 'oxc-parser';
import type { HelperTrace } from '../source/suite/trace.js';
import { pairTests, plainTest, type PlainTest } from './pair-tests.js';
import { unresolved, type Observation } from './findings/finding.js';
import { compareSteps } from './steps/compare-steps.js';

export interface Helpers {
  readonly traces: readonly HelperTrace[];
  /** The functions that tests call, which are judged there. */
  readonly entered: ReadonlySet<Node>;
  /** The files that tests import. */
  readonly imported: ReadonlySet<string>;
}

/** Compares the helpers that no test was seen to call. A test may call them in a way that we cannot follow. */
export function compareHelpers(before: Helpers, after: Helpers): Observation[] {
  const judgedElsewhere = new Set<PlainTest>();
  const [old = [], now = []] = [before, after].map(({ traces, entered, imported }) =>
    traces.map((trace) => {
      const helper = plainTest(trace);
      if (trace.node ? entered.has(trace.node) : imported.has(trace.file)) judgedElsewhere.add(helper);
      return helper;
    }),
  );
  const pairs = pairTests(old, now);
  return old.flatMap((helper) => {
    const successor = pairs.get(helper);
    if (judgedElsewhere.has(helper) || (successor && judgedElsewhere.has(successor))) return [];
    if (successor && !successor.isComplete)
      return [{ ...unresolved('The code loops or nests too far to be followed.'), testSite: successor.site }];
    if (successor)
      return compareSteps(helper.steps, successor.steps, () => undefined).map((found) => ({
        ...found,
        testSite: successor.site,
      }));
    // Deleting what no test calls is tidying, unless the tests are out of sight.
    const isKept = ({ key }: PlainTest['steps'][number]): boolean =>
      now.some(({ steps }) => steps.some((step) => step.key === key));
    return before.imported.size > 0
      ? []
      : compareSteps(
          helper.steps.filter((step) => step.kind === 'check' && !isKept(step)),
          [],
          () => undefined,
        );
  });
}
