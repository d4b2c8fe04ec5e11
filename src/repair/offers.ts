// All that `heal` offers for its verdicts: repairs, questions, new expected values, defects and marks.
import { linkedDefect } from '../cases/defects.js';
import type { OpenStep } from '../model/choice.js';
import type { Edit } from '../model/patch.js';
import { type Failure, VERDICTS } from '../model/triage.js';
import { testId, type TestResult } from '../runner/test-results.js';
import { contentHash } from '../store/content-hash.js';
import { evidenceOf, oracleOf } from '../triage/describe-failure.js';
import { openStepsOf } from '../triage/open-steps.js';
import { hasPassed, healsOf } from '../triage/run-facts.js';
import { mendedRun } from '../triage/test-runs.js';
import { DistinctDrafts, draftAssertions, draftRepairs, type Judged } from './draft-repairs.js';
import { markDraft } from './draft-steps.js';
import { type Draft, draftsOf, type Proven, type TestRepair, upTo, withDrafts } from './draft.js';
import { fileDefects } from './file-defects.js';
import { mergeByCause } from './merge-causes.js';
import type { Baseline } from './proof-runs.js';
import { prove } from './prove.js';
import type { RepairProject } from './repair-project.js';
import { reviewDraft } from './review-draft.js';

const NO_EDIT = 'No one edit is right for every use of the locator, or it is not made in test code. Change it by hand.';

const STILL_FAILS = 'With healing off, the test still fails after the steps that these patches mend.';

export interface Offers {
  readonly failures: readonly (Judged & { readonly failure: Failure })[];
  readonly repairs: readonly TestRepair[];
  readonly proven: readonly Proven[];
  readonly defectEdits: readonly Edit[];
}

export async function makeOffers(
  project: RepairProject,
  judged: readonly Judged[],
  results: readonly TestResult[],
  baseline: Baseline,
): Promise<Offers> {
  const distinct = new DistinctDrafts();
  const reviewed = new Set<Draft>();
  const review = (drafted: readonly TestRepair[]): TestRepair[] => {
    const repairs = distinct.in(drafted);
    for (const draft of draftsOf(repairs).filter((each) => !reviewed.has(each))) {
      reviewed.add(draft);
      reviewDraft(project, draft);
    }
    return repairs;
  };
  const drafted = draftRepairs(project, judged, results);
  const repairs = review(drafted.repairs);
  const proven = await prove(project, repairs, { ...baseline, leftOut: drafted.leftOut });

  const final = judged.map((each) => withRace(each, proven));
  const failures = final.map((each) => ({ ...each, failure: toFailure(project.root, each) }));
  const bugs = failures.filter(({ failure }) => failure.verdict === 'product-bug');
  const defects = fileDefects(project, bugs);
  const marks = bugs.flatMap(({ facts: { first, again }, failure }): TestRepair[] => {
    const defect = defects.get(failure.cause);
    const mark =
      defect && !first.isKnownBug && !hasPassed(again) && markDraft(project, first, defect.file, defect.edits);
    return mark ? [{ test: first, needs: [mark] }] : [];
  });
  // A wait that did not mend its test is not worth a person's time.
  const isVainWait = ({ kind, standing }: Draft): boolean => kind === 'wait' && standing === 'withheld';
  const offered = [
    ...repairs.flatMap((repair) => upTo(repair, isVainWait) ?? []),
    ...review([...drafted.questions, ...draftAssertions(project, final), ...marks]),
  ];
  const merged = mergeByCause(offered);
  const merge = <Repair extends TestRepair>(repair: Repair): Repair =>
    withDrafts(repair, (each) => merged.get(each) ?? each);
  return {
    failures: failures.map((each) => ({
      ...each,
      failure: {
        ...each.failure,
        defect: defects.get(each.failure.cause)?.file ?? linkedDefect(each.facts.first.annotations),
      },
    })),
    repairs: offered.map(merge),
    proven: proven.map(merge),
    defectEdits: [...defects.values()].flatMap(({ edits }) => edits),
  };
}

/** That a test raced the page is known only once the check that waits has passed. */
function withRace({ facts, diagnosis }: Judged, proven: readonly Proven[]): Judged {
  const race = proven
    .find(({ test, isPartial }) => !isPartial && testId(test) === testId(facts.first))
    ?.needs.find(({ kind, caution }) => kind === 'wait' && !caution);
  const summary = 'The test races the page: its check looks only once, and passes when it waits.';
  return {
    facts,
    diagnosis: race ? { verdict: 'test-defect', confidence: 'high', summary, cause: race.id } : diagnosis,
  };
}

function toFailure(root: string, { facts, diagnosis: { cause, ...diagnosis } }: Judged): Failure {
  const { file, titles, project, line } = facts.first;
  return {
    file,
    title: titles.at(-1) ?? '',
    titles,
    project,
    line,
    ...diagnosis,
    cause: contentHash(`${diagnosis.verdict} ${cause}`),
    oracle: oracleOf(root, facts.first).oracle,
    evidence: evidenceOf(root, facts, diagnosis.verdict === 'undecided'),
    patches: [],
    steps: openStepsOf(root, facts, diagnosis.verdict),
  };
}

/** The failures with the ids of their patches, worst first. Tests that one patch mends have one cause. */
export function linkFailures({ failures, repairs, proven }: Offers): Failure[] {
  const linked = failures.map(({ facts, failure }): Failure => {
    const isOwn = ({ test }: TestRepair): boolean => testId(test) === testId(facts.first);
    const needs = draftsOf(repairs.filter(isOwn));
    const mended = facts.first.isKnownBug ? undefined : mendedRun(facts);
    const leading = mended && (needs.find(({ standing }) => standing === 'review') ?? needs[0]);
    const lacksEdit = mended && healsOf(mended).length > 0 && repairs.filter(isOwn).every(({ isPartial }) => isPartial);
    const isHalfProven = mended && proven.some((repair) => isOwn(repair) && repair.isPartial);
    return {
      ...failure,
      cause: leading ? contentHash(`${failure.verdict} ${leading.id}`) : failure.cause,
      patches: needs.map(({ id }) => id),
      steps: lacksEdit ? stuckWhereUnwritten(failure.steps ?? [], needs) : failure.steps,
      advice: lacksEdit ? NO_EDIT : isHalfProven ? STILL_FAILS : (adviceOn(needs) ?? failure.advice),
    };
  });
  // A worker takes one picture for each cause.
  const pictureOf = (cause: string): string | undefined =>
    linked.find((other) => other.cause === cause && other.evidence.screenshot)?.evidence.screenshot;
  return linked
    .map(({ evidence, ...failure }) => ({
      ...failure,
      evidence: { ...evidence, screenshot: evidence.screenshot ?? pictureOf(failure.cause) },
    }))
    .sort((a, b) => VERDICTS.indexOf(a.verdict) - VERDICTS.indexOf(b.verdict));
}

/** A locator of a person's own may fit where none of ours did. */
function stuckWhereUnwritten(steps: readonly OpenStep[], needs: readonly Draft[]): OpenStep[] {
  const first = steps.find(({ heal = '' }) => !needs.some(({ heals }) => heals?.includes(heal)));
  return steps.map((step) => (step === first ? { ...step, isStuck: true } : step));
}

function adviceOn(needs: readonly Draft[]): string | undefined {
  const asked = needs.findLast(({ owed, standing }) => owed && standing === 'review');
  if (!asked) return undefined;
  return asked.kind === 'assertion'
    ? `If the new value is right: npx mendwright approve ${asked.id} --reason TEXT`
    : `If that write is right: npx mendwright approve ${asked.id}`;
}
