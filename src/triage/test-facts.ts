// Gathers what memory, the source and the other tests add to the runs of one test, so that verdicts need no disk.
import { linkedDefect, signaturesOf } from '../cases/defects.js';
import { keyText } from '../match/align.js';
import { printRequest, SOCKET } from '../model/effect.js';
import type { Replacement } from '../model/trial.js';
import type { TestResult } from '../runner/test-results.js';
import { numberOf, within } from '../source/fact.js';
import type { Suite } from '../source/suite/suite.js';
import { tracesOf } from '../source/suite/test-facts.js';
import { readSpecMemory } from '../store/read-memory.js';
import { allObserved, hasPassed, passedStepsOf, serverErrorsOf } from './run-facts.js';
import { lastFailure, type TestRuns } from './test-runs.js';

export interface TestFacts extends TestRuns {
  /** Server and page errors that explain nothing: passing tests have them too, or this test's own mock made them. */
  readonly usualErrors: readonly string[];
  /** The writes that the steps before the failure sent when the test was green, and did not send now. */
  readonly lostWrites: readonly string[];
  /** It sent a write that it did not send when it was green. */
  readonly hasNewWrite: boolean;
  /** Memory knows the test. */
  readonly wasGreen: boolean;
  readonly replacements: readonly Replacement[];
  /** For a known bug: its defect, and the ways in which it failed. */
  readonly defect?: { readonly file: string; readonly signatures: readonly string[] } | undefined;
}

export const errorsOf = (run: TestResult): string[] => [
  ...serverErrorsOf(run),
  ...allObserved(run).flatMap(({ pageErrors }) => pageErrors),
];

export interface FactSources {
  readonly root: string;
  readonly suite: Suite;
  /** Every run of every test. */
  readonly results: readonly TestResult[];
  readonly replacements: readonly Replacement[];
}

export function gatherFacts(
  { root, suite, results, replacements }: FactSources,
  all: readonly TestRuns[],
): TestFacts[] {
  const ofPassing = results.filter(hasPassed).flatMap(errorsOf);
  return all.map((runs) => {
    const { first, again = first } = runs;
    const file = linkedDefect(first.annotations);
    const signatures = file === undefined ? undefined : signaturesOf(root, file);
    const mocked = mockedStatuses(suite, first);
    const ofMocks = [first, again].flatMap(serverErrorsOf).filter((error) => mocked.includes(Number(error.slice(-3))));
    return {
      ...runs,
      ...compareWithMemory(root, lastFailure(runs)),
      usualErrors: [...ofPassing, ...ofMocks],
      replacements,
      defect: file && signatures ? { file, signatures } : undefined,
    };
  });
}

function mockedStatuses(suite: Suite, test: TestResult): number[] {
  const steps = tracesOf(suite, test).flatMap((trace) => trace.steps);
  const mocks = steps.filter(({ kind, name }) => kind === 'mock' || name === 'fulfill');
  return within(...mocks.flatMap(({ args, options }) => [...args, ...options.values()])).flatMap(
    (value) => numberOf(value) ?? [],
  );
}

function compareWithMemory(root: string, run: TestResult): Pick<TestFacts, 'wasGreen' | 'lostWrites' | 'hasNewWrite'> {
  const sent = allObserved(run).flatMap(({ writes }) => writes);
  const passed = new Set(passedStepsOf(run).map(({ key }) => key));
  const variants = readSpecMemory(root, run.file).memory.tests.filter(
    ({ titles }) => titles.join('\n') === run.titles.join('\n'),
  );
  const [expected = [], ...others] = variants.map(({ steps }) =>
    steps
      .filter((step) => passed.has(keyText(step)))
      .flatMap(({ effect }) => effect?.writes ?? [])
      .filter(({ method, crossSite }) => method !== SOCKET && !crossSite)
      .map(printRequest),
  );
  const known = variants.flatMap(({ steps, background = [] }) => [
    ...background,
    ...steps.flatMap(({ effect }) => effect?.writes ?? []).map(printRequest),
  ]);
  return {
    wasGreen: variants.length > 0,
    lostWrites: expected.filter((write) => !sent.includes(write) && others.every((each) => each.includes(write))),
    hasNewWrite: sent.some((write) => !known.some((other) => other.startsWith(write))),
  };
}
