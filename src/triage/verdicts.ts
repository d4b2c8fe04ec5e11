import { linkedDefect, signaturesOf } from '../cases/defects.js';
import { printChain } from '../model/chain.js';
import { printTestName } from '../model/patch.js';
import { printElement } from '../model/print-element.js';
import { type Reason, REASONS, whyRefused } from '../model/reasons.js';
import type { Heal } from '../model/records.js';
import type { Failure } from '../model/triage.js';
import type { TestResult } from '../runner/test-results.js';
import { type TestRuns, mendedRun, furthestFailure } from './test-runs.js';
import {
  abortedIn,
  allObserved,
  failedStepOf,
  hasPassed,
  healsOf,
  observedOf,
  refusalOf,
  serverErrorsOf,
  signatureOf,
  trialOf,
  unprovenHealOf,
} from './run-facts.js';

/** `cause` is in words here, and equal for failures that have one. */
export type Diagnosis = Pick<Failure, 'verdict' | 'confidence' | 'summary' | 'cause' | 'advice'>;

type Rule = (runs: TestRuns) => Diagnosis | undefined;

const causeOf = ({ key, createdAt, remembered }: Heal): string =>
  createdAt
    ? `${createdAt.file}:${createdAt.line}:${createdAt.column}`
    : `${printChain(key.locator)} ${remembered.screen.path}`;

const productFixed: Rule = ({ first }) =>
  first.isKnownBug && first.status === 'passed'
    ? {
        verdict: 'product-fixed',
        confidence: 'high',
        summary: 'The test is marked as a known bug, and now passes.',
        cause: linkedDefect(first.annotations) ?? printTestName(first),
      }
    : undefined;

const anotherTestInterferes: Rule = ({ first, interference }) => {
  if (!interference) return undefined;
  const { other, value, isReproduced } = interference;
  const culprit = other ? `"${printTestName(other)}"` : isReproduced ? 'the other tests' : 'an earlier run';
  const quoted = value && JSON.stringify(value);
  return {
    verdict: 'isolation-defect',
    confidence: isReproduced ? (other ? 'high' : 'medium') : other ? 'medium' : 'low',
    summary: isReproduced
      ? `The test passes alone, and fails with ${culprit}${quoted ? `, which enters ${quoted}` : ''}.`
      : `The failure shows data from ${culprit}: ${quoted}.`,
    cause: `${culprit} ${value ?? printTestName(first)}`,
    advice: `${quoted ? `Make ${quoted} unique in each run` : 'Give each test data of its own'}, or remove what ${culprit} made in an afterEach hook.`,
  };
};

const flowChanged: Rule = (runs) => {
  const run = mendedRun(runs);
  const [missing] = run ? allObserved(run).flatMap(({ missingSteps }) => missingSteps) : [];
  return (
    missing && {
      verdict: 'intent-change',
      confidence: 'high',
      summary: `${missing.revealed} now shows only after a click on ${missing.control}.`,
      cause: `${missing.control} ${missing.revealed}`,
    }
  );
};

/** With these reasons for a review, the element itself is as it was. */
const SAME_MEANING: readonly Reason[] = ['no-effect', 'no-memory', 'needs-review'];

const elementChanged: Rule = (runs) => {
  const run = mendedRun(runs);
  const [changed] = (run ? healsOf(run) : []).flatMap((heal) => {
    const { reason } = (run && trialOf(run, heal)) ?? {};
    return reason && !SAME_MEANING.includes(reason) ? { heal, reason } : [];
  });
  if (!changed) return undefined;
  const { heal, reason } = changed;
  const [before, now] = [printElement(heal.remembered), heal.present && printElement(heal.present)];
  return {
    verdict: 'intent-change',
    confidence: reason === 'name-differs' || reason === 'role-differs' || reason === 'not-respelled' ? 'medium' : 'low',
    summary:
      before === now
        ? `The test passes on ${now}, but ${REASONS[reason]}.`
        : `The test passes on ${now} in place of ${before}: ${REASONS[reason]}.`,
    cause: causeOf(heal),
  };
};

const locatorDrifted: Rule = (runs) => {
  const run = mendedRun(runs);
  const heals = run ? healsOf(run) : [];
  const [heal] = heals;
  return (
    run &&
    heal && {
      verdict: 'test-defect',
      confidence: heals.some((each) => trialOf(run, each)) ? 'medium' : 'high',
      summary: `${printChain(heal.locator)} no longer finds ${printElement(heal.remembered)}, which is still there.`,
      cause: causeOf(heal),
    }
  );
};

const didNotRecur: Rule = ({ first, again }) => {
  if (!hasPassed(again)) return undefined;
  const signsOf = (run: TestResult): string[] => [...serverErrorsOf(run), ...(observedOf(run)?.pageErrors ?? [])];
  const sign = signsOf(first).find((each) => !signsOf(again).includes(each));
  return sign
    ? {
        verdict: 'product-bug',
        confidence: 'low',
        summary: `The app failed once, and not again: ${sign}.`,
        cause: sign,
      }
    : {
        verdict: 'flake',
        confidence: 'medium',
        summary: 'The test failed once, with no sign of a cause, and then passed.',
        cause: printTestName(first),
      };
};

const checkIsDead: Rule = (runs) => {
  const refusal = refusalOf(furthestFailure(runs));
  if (refusal?.reason !== 'check-dead') return undefined;
  return {
    verdict: 'intent-change',
    confidence: 'low',
    summary: `The test passes on re-found elements, but ${whyRefused(refusal)}.`,
    cause: `${printChain(refusal.key.locator)} ${refusal.key.action}`,
    advice: 'Make this check name what the page has now, and run heal again. Until then it would hide a bug.',
  };
};

const serverFailed: Rule = (runs) => {
  const error = serverErrorsOf(furthestFailure(runs)).at(-1);
  return error ? { verdict: 'product-bug', confidence: 'high', summary: `${error}.`, cause: error } : undefined;
};

const arrivedLate: Rule = (runs) => {
  const run = furthestFailure(runs);
  const { late } = observedOf(run) ?? {};
  return (
    late && {
      verdict: 'product-bug',
      confidence: 'high',
      summary: `${printChain(late.locator)} is now ready only after its deadline.`,
      cause: failedStepOf(run),
    }
  );
};

const effectChanged: Rule = (runs) => {
  const run = furthestFailure(runs);
  const heal = unprovenHealOf(run);
  if (!heal) return undefined;
  const summary =
    heal.kind === 'action'
      ? `${printElement(heal.remembered)} was re-found, but ${heal.proof}.`
      : `${printChain(heal.locator)} was re-found as ${printElement(heal.present ?? heal.remembered)}, and ${heal.key.action} fails on it.`;
  return { verdict: 'product-bug', confidence: 'high', summary, cause: failedStepOf(run) };
};

const elementGone: Rule = (runs) => {
  const run = furthestFailure(runs);
  const refusal = refusalOf(run);
  if (!refusal) return undefined;
  const { remembered, present, reason } = refusal;
  const isPlain = !present || reason === 'look-alike' || reason === 'role-lost' || reason.startsWith('another-');
  const why = reason === 'rejected' ? REASONS[reason] : (failedTrialOf(runs.again) ?? whyRefused(refusal));
  const [before, now] = [printElement(remembered), present && printElement(present)];
  return {
    verdict: 'product-bug',
    confidence: isPlain ? 'high' : 'medium',
    summary:
      now === before
        ? `${before} is on the page, but ${why}.`
        : `${before} is gone${now ? `. The closest is ${now}, but ${why}` : ''}.`,
    cause: failedStepOf(run),
  };
};

function failedTrialOf(again: TestResult | undefined): string | undefined {
  const [aborted] = again ? abortedIn(again) : [];
  const heal = again && unprovenHealOf(again);
  return aborted
    ? `in a trial it would have sent ${aborted}`
    : heal && trialOf(again, heal) && `in a trial ${heal.proof}`;
}

/** In the order in which they are asked. The first to answer gives the verdict. */
const RULES: readonly Rule[] = [
  productFixed,
  anotherTestInterferes,
  flowChanged,
  elementChanged,
  locatorDrifted,
  didNotRecur,
  serverFailed,
  checkIsDead,
  arrivedLate,
  effectChanged,
  elementGone,
];

/** The default when in doubt. */
function checkFails(runs: TestRuns): Diagnosis {
  const run = furthestFailure(runs);
  const { stuck, error = run.error?.split('\n')[0] ?? '', pageErrors = [] } = observedOf(run) ?? {};
  const headline = error.split('\n')[0]?.replace(/^Error: |\.$/g, '');
  const values = ['Expected', 'Received'].flatMap(
    (label) => new RegExp(`^${label}[^:\\n]*: *(.+)`, 'm').exec(error)?.[1] ?? [],
  );
  const what = stuck ? `${stuck.action} fails on ${printChain(stuck.locator)}` : `The test fails with "${headline}"`;
  return {
    verdict: 'product-bug',
    confidence: values.length > 1 || pageErrors.length > 0 ? 'medium' : 'low',
    summary: `${what}${values.length > 1 ? `: expected ${values[0]}, got ${values[1]}` : ''}.`,
    cause: failedStepOf(run),
  };
}

/** Exactly one verdict for a test. Undefined for a known bug that fails as it did. */
export function diagnose(runs: TestRuns, root: string): Diagnosis | undefined {
  const { first } = runs;
  const diagnosis =
    RULES.reduce<Diagnosis | undefined>((found, rule) => found ?? rule(runs), undefined) ?? checkFails(runs);
  if (!first.isKnownBug || first.status === 'passed') return diagnosis;
  const defect = linkedDefect(first.annotations);
  const known = defect ? signaturesOf(root, defect) : undefined;
  if (known && !known.includes(signatureOf(first)))
    return { ...diagnosis, summary: `The known bug ${defect} now fails in another way: ${diagnosis.summary}` };
  return first.status === 'timedOut'
    ? {
        ...diagnosis,
        advice:
          'test.fail() does not cover the timeout of the whole test. Give the step that waits a timeout of its own.',
      }
    : undefined;
}
