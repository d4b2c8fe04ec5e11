// Verdicts on a test that has passed in one of its runs.
import { linkedDefect } from '../../cases/defects.js';
import { compareNames } from '../../match/names.js';
import { printChain } from '../../model/chain.js';
import { printTestName } from '../../model/patch.js';
import { printElement } from '../../model/print-element.js';
import { type Reason, REASONS } from '../../model/reasons.js';
import type { Heal } from '../../model/records.js';
import { allObserved, hasPassed, healsOf, trialOf } from '../run-facts.js';
import { errorsOf } from '../test-facts.js';
import { mendedRun } from '../test-runs.js';
import type { Rule } from './rule.js';

const causeOf = ({ key, createdAt, remembered }: Heal): string =>
  createdAt
    ? `${createdAt.file}:${createdAt.line}:${createdAt.column}`
    : `${printChain(key.locator)} ${remembered.screen.path}`;

export const productFixed: Rule = ({ first }) =>
  first.isKnownBug && first.status === 'passed'
    ? {
        verdict: 'product-fixed',
        confidence: 'high',
        summary: 'The test is marked as a known bug, and now passes.',
        cause: linkedDefect(first.annotations) ?? printTestName(first),
      }
    : undefined;

export const anotherTestInterferes: Rule = ({ first, interference }) => {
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

export const flowChanged: Rule = (facts) => {
  const run = mendedRun(facts);
  const [missing] = run ? allObserved(run).flatMap(({ missingSteps }) => missingSteps) : [];
  return (
    missing && {
      verdict: 'intent-change',
      confidence: 'high',
      summary: missing.clicksOption
        ? `${missing.control} is no longer a native select. The test passes by clicking it, and then the option.`
        : `${missing.revealed} now shows only after a click on ${missing.control}.`,
      cause: `${missing.control} ${missing.revealed}`,
    }
  );
};

/** With these reasons for a review, the element itself is as it was. */
const SAME_MEANING: readonly Reason[] = ['no-effect', 'no-memory', 'needs-review'];

/** Without memory, only a name that the locator spells can be seen to change. */
const isRenamed = ({ remembered, present }: Heal): boolean =>
  !!remembered.name && !!present?.name && compareNames(remembered.name, present.name) !== 'equivalent';

export const elementChanged: Rule = (facts) => {
  const run = mendedRun(facts);
  const [changed] = (run ? healsOf(run) : []).flatMap((heal) => {
    const trial = run && trialOf(run, heal);
    const reason = trial && !trial.hasMemory && isRenamed(heal) ? 'name-differs' : trial?.reason;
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

export const locatorDrifted: Rule = (facts) => {
  const run = mendedRun(facts);
  const [heal, ...others] = run ? healsOf(run) : [];
  if (!run || !heal) return undefined;
  return {
    verdict: 'test-defect',
    confidence: [heal, ...others].some((each) => trialOf(run, each)) ? 'medium' : 'high',
    summary:
      trialOf(run, heal)?.hasMemory === false
        ? `${printChain(heal.locator)} finds nothing, and the test passes on ${printElement(heal.present ?? heal.remembered)}.`
        : `${printChain(heal.locator)} no longer finds ${printElement(heal.remembered)}, which is still there.`,
    cause: causeOf(heal),
  };
};

export const didNotRecur: Rule = ({ first, again, usualErrors }) => {
  if (!hasPassed(again)) return undefined;
  const sign = errorsOf(first).find((each) => ![...usualErrors, ...errorsOf(again)].includes(each));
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
