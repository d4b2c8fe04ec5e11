import type { Suite } from '../source/suite/suite.js';
import type { SuiteRunner } from '../runner/suite-runner.js';
import { testId, type TestResult } from '../runner/test-results.js';
import { stringOf, within } from '../source/fact.js';
import { tracesOf } from '../source/suite/test-facts.js';
import type { Interference } from './test-runs.js';
import { observedOf, refusalOf } from './run-facts.js';
import { isSecretName } from '../secrets/secret-names.js';

const COLLISION =
  /\balready (?:exists?|taken|registered|in use|been (?:taken|used))|\bduplicate\b|\bunique constraint/i;
const MIN_VALUE_LENGTH = 3;

/** The texts that a test's source puts into the app. */
function dataOf(suite: Suite, test: TestResult): string[] {
  const steps = tracesOf(suite, test).flatMap((trace) => trace.steps);
  const entered = steps.flatMap(({ name, target, args, options }) => {
    if (/^(?:post|put|patch)$/.test(name))
      return within(...options.values(), ...args.slice(1)).flatMap((field) =>
        field.form === 'field' && !isSecretName(field.name) ? field.parts : [],
      );
    return /^(?:fill|type|pressSequentially|selectOption)$/.test(name) && !isSecretName(target.text) ? args : [];
  });
  return [...new Set(entered.flatMap((value) => stringOf(value) ?? []))].filter(
    ({ length }) => length >= MIN_VALUE_LENGTH,
  );
}

/** What the failure shows: the page's alerts, and the part of the error that tells what was there. */
function shownBy(victim: TestResult): string {
  const received = (victim.error ?? '').split('\n').filter((line) => /^(?:Received|\+ |\s+\d+\) <)/.test(line));
  return [...received, ...(observedOf(victim)?.alerts ?? [])].join('\n');
}

/** The value by which `other` gets in the victim's way. What most tests enter, such as a user name, is not it. */
function valueBetween(
  suite: Suite,
  victim: TestResult,
  other: TestResult,
  all: readonly TestResult[],
): string | undefined {
  const [own, theirs] = [dataOf(suite, victim), dataOf(suite, other)];
  const isCommon = (value: string): boolean =>
    all.length > 3 && all.filter((test) => dataOf(suite, test).includes(value)).length * 2 > all.length;
  return (
    theirs.find((value) => shownBy(victim).includes(value)) ??
    theirs.findLast((value) => own.includes(value) && !isCommon(value))
  );
}

/** For a failure that itself shows colliding or leaked data. Such data may outlive a run, so that the test fails alone too. */
export function collisionIn(suite: Suite, victim: TestResult, all: readonly TestResult[]): Interference | undefined {
  const { failedRequests = [] } = observedOf(victim) ?? {};
  const shown = shownBy(victim);
  const isConflict = failedRequests.some(({ status }) => status === 409) || COLLISION.test(shown);
  const expectsConflict = tracesOf(suite, victim).some(({ steps }) =>
    steps.some(
      ({ kind, target, args }) =>
        kind === 'check' && [target, ...args].some(({ text }) => COLLISION.test(text) || text === '409'),
    ),
  );
  if (isConflict ? expectsConflict : refusalOf(victim) || !shown) return undefined;
  const own = dataOf(suite, victim);
  const isLeak = (value: string): boolean =>
    !own.includes(value) &&
    !/^[\d\W]+$/.test(value) &&
    ['"', '>'].some((edge) => shown.includes(edge + value + (edge === '>' ? '<' : edge)));
  for (const other of all.filter((each) => testId(each) !== testId(victim) && observedOf(each)?.writes.length)) {
    const value = isConflict ? valueBetween(suite, victim, other, all) : dataOf(suite, other).find(isLeak);
    if (value) return { other, value, isReproduced: false };
  }
  // A test that enters the same text in every run collides with its own last run.
  const echoed =
    isConflict && COLLISION.test(shown)
      ? (own.find((value) => victim.error?.includes(value)) ?? own.at(-1))
      : undefined;
  return echoed ? { value: echoed, isReproduced: false } : undefined;
}

/** Halves the other tests until one is left that makes the victim fail. */
export async function findInterference(
  runner: SuiteRunner,
  suite: Suite,
  victim: TestResult,
  all: readonly TestResult[],
): Promise<Interference> {
  const spoil = async (others: readonly TestResult[]): Promise<boolean> => {
    const request = {
      purpose: 'looking for the test that gets in the way',
      args: ['--workers=1'],
      tests: [...others, victim],
    };
    const { status } = (await runner.run({ ...request, mode: 'heal' })).find(victim) ?? {};
    return status === 'failed' || status === 'timedOut';
  };
  let suspects = all.filter(
    (other) =>
      testId(other) !== testId(victim) &&
      other.status !== 'skipped' &&
      other.startedAt < victim.startedAt + victim.durationMs,
  );
  const likeliest = suspects.findLast((other) => valueBetween(suite, victim, other, all));
  let isConfirmed = suspects.length === 1;
  if (!isConfirmed && likeliest && (await spoil([likeliest]))) [suspects, isConfirmed] = [[likeliest], true];
  while (suspects.length > 1) {
    const later = suspects.slice(suspects.length >> 1);
    isConfirmed = await spoil(later);
    suspects = isConfirmed ? later : suspects.slice(0, -later.length);
  }
  const other = isConfirmed || (suspects.length > 0 && (await spoil(suspects))) ? suspects[0] : likeliest;
  const value = other && (valueBetween(suite, victim, other, all) ?? dataOf(suite, other).at(-1));
  return { other, value, isReproduced: true };
}
