import { signatureOf } from '../run-facts.js';
import type { TestFacts } from '../test-facts.js';
import {
  absenceIsUntrue,
  arrivedLate,
  checkIsDead,
  controlIsDisabled,
  elementIsGone,
  healLostEffect,
  onlyStrangersAreLeft,
  ownRequestFailed,
  pageFailed,
  serverFailed,
  textIsReworded,
  valueIsWrong,
  writeIsLost,
} from './failing.js';
import {
  anotherTestInterferes,
  didNotRecur,
  elementChanged,
  flowChanged,
  locatorDrifted,
  productFixed,
} from './passing.js';
import type { Diagnosis, Rule } from './rule.js';
import { undecided } from './undecided.js';

/** In the order in which they are asked. The first to answer gives the verdict. */
const RULES: readonly Rule[] = [
  productFixed,
  anotherTestInterferes,
  flowChanged,
  elementChanged,
  locatorDrifted,
  didNotRecur,
  serverFailed,
  ownRequestFailed,
  checkIsDead,
  arrivedLate,
  healLostEffect,
  writeIsLost,
  absenceIsUntrue,
  textIsReworded,
  valueIsWrong,
  controlIsDisabled,
  elementIsGone,
  onlyStrangersAreLeft,
  pageFailed,
];

/** Exactly one verdict for a test. Undefined for a known bug that fails as it did. */
export function diagnose(facts: TestFacts): Diagnosis | undefined {
  const { first, defect } = facts;
  const diagnosis =
    RULES.reduce<Diagnosis | undefined>((found, rule) => found ?? rule(facts), undefined) ?? undecided(facts);
  if (!first.isKnownBug || first.status === 'passed') return diagnosis;
  if (defect && !defect.signatures.includes(signatureOf(first)))
    return { ...diagnosis, summary: `The known bug ${defect.file} now fails in another way: ${diagnosis.summary}` };
  const advice =
    'test.fail() does not cover the timeout of the whole test. Give the step that waits a timeout of its own.';
  return first.status === 'timedOut' ? { ...diagnosis, advice } : undefined;
}
