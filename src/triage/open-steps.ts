// The broken steps of a failure for which a person may choose an element.
import { keyText } from '../match/align.js';
import { printChain } from '../model/chain.js';
import type { OpenStep } from '../model/choice.js';
import type { Proposal } from '../model/patch.js';
import { printElementInContext } from '../model/print-element.js';
import { REASONS } from '../model/reasons.js';
import type { Failure, Verdict } from '../model/triage.js';
import type { Trial } from '../model/trial.js';
import { listed } from '../runner/test-results.js';
import { projectPath } from '../store/paths.js';
import { allObserved, failedTrialOf, healsOf } from './run-facts.js';
import { lastFailure, mendedRun, type TestRuns } from './test-runs.js';

/**
 * Beside a bug, another element would only work around it. The exception is an action that found none: it has to repeat
 * its remembered effect on whatever is chosen.
 */
const isOpenWhenStuck = ({ kind, outcome }: Trial, verdict: Verdict): boolean =>
  verdict === 'undecided' || (verdict === 'product-bug' && kind === 'action' && outcome === 'no-candidate');

export function openStepsOf(root: string, runs: TestRuns, verdict: Verdict): OpenStep[] {
  const run = mendedRun(runs) ?? lastFailure(runs);
  const [heals, stuck] = [healsOf(run), failedTrialOf(run)];
  const steps = allObserved(run).flatMap(({ steps: ran, trials, pictures = {} }) =>
    ran.flatMap(({ key, slot, action, locator }): OpenStep[] => {
      const [trial, heal] = [trials.find((each) => each.key === key), heals.find((each) => keyText(each.key) === key)];
      const isStuck = !!trial && trial === stuck && isOpenWhenStuck(trial, verdict);
      const sought = trial?.sought ?? (heal && printElementInContext(heal.remembered));
      if (sought === undefined || !(isStuck || heal?.proven || trial?.outcome === 'stopped')) return [];
      const candidates = (trial?.candidates ?? []).map(({ id, element, doubts, veto, isTriable }, index) => ({
        id,
        element,
        doubts: doubts.map((doubt) => REASONS[doubt]),
        veto: veto && REASONS[veto],
        isLikely: isTriable || undefined,
        wasTried: index === trial?.pick || undefined,
      }));
      const picture = pictures[slot] && projectPath(root, pictures[slot]);
      const found = heal?.present && printElementInContext(heal.present);
      const named = { test: listed(run), slot, action, locator: printChain(locator) };
      return [{ ...named, sought, found, heal: heal?.id, isStuck: isStuck || undefined, candidates, picture }];
    }),
  );
  return steps.filter((step, index) => step.isStuck || steps.findIndex(({ slot }) => slot === step.slot) === index);
}

const withPicture = (steps: readonly OpenStep[]): OpenStep | undefined =>
  steps.find(({ picture }) => picture) ?? steps[0];

/** The step that a proposal mends. Where it mends several, the one that it is named after. */
export function stepOfProposal(
  failures: readonly Failure[],
  { id, heals = [] }: Pick<Proposal, 'id' | 'heals'>,
): OpenStep | undefined {
  const steps = failures.flatMap((failure) => (failure.patches.includes(id) ? (failure.steps ?? []) : []));
  return (
    withPicture(steps.filter(({ heal }) => heal === id)) ??
    withPicture(steps.filter(({ heal = '' }) => heals.includes(heal)))
  );
}

/** The step that these failures ended on, if a person may choose its element. */
export const stuckStepOf = (failures: readonly Failure[]): OpenStep | undefined =>
  withPicture(failures.flatMap(({ steps = [] }) => steps.filter(({ isStuck }) => isStuck)));
