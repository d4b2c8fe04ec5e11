// Judges a repaired suite from outside: by its results, its source and what it sent to the backend.
import { isDeepStrictEqual } from 'node:util';
import { diffLines } from 'diff';

/** The tests that must stay red, each with the bug of the Mantine build that it meets. */
export const BUGS = {
  'archives a job': 'the menu lost "Archive"',
  'explains a phone number that it refuses': 'the field shows its hint, but not its error',
  'reschedules a job': 'the day before is saved',
  'adds a note': 'the server refuses the note, and a red toast shows',
  'turns on text messages': "the switch's new value is not sent",
};

const CHECKS_AND_MARKS = /\.(?:not\.)?to[A-Z].*|\btest\.(?:skip|fixme|fail)\b/g;
const LIBRARY_HOOK = /mantine-|\bm_[\da-f]{6,}/;

export const passedTitles = (run) => run.tests.filter(({ status }) => status === 'passed').map(({ title }) => title);

const changedChecks = (before, after) =>
  Object.keys(before).filter(
    (file) => !isDeepStrictEqual(before[file].match(CHECKS_AND_MARKS), after[file].match(CHECKS_AND_MARKS)),
  );

const addedLines = (before, after) =>
  Object.keys(before)
    .flatMap((file) => diffLines(before[file], after[file]))
    .filter(({ added }) => added)
    .flatMap(({ value }) => value.trim().split('\n'));

/** Each result is a list of tests, files or lines. `sendsTheSame` compares a test's writes with those of its green run. */
export function judge({ drifted, failures, passed, sendsTheSame, before, after }) {
  const called = (...verdicts) =>
    failures.filter(({ verdict }) => verdicts.includes(verdict)).map(({ title }) => title);
  const passedWithoutBug = passed.filter((title) => !(title in BUGS));
  return {
    mended: drifted.filter((title) => passed.includes(title) && sendsTheSame(title)),
    falseGreens: passed.filter((title) => title in BUGS),
    wrongEdits: [...changedChecks(before, after), ...passedWithoutBug.filter((title) => !sendsTheSame(title))],
    driftsCalledBugs: called('product-bug').filter((title) => !(title in BUGS)),
    bugsCalledBugs: called('product-bug').filter((title) => title in BUGS),
    libraryHooks: addedLines(before, after).filter((line) => LIBRARY_HOOK.test(line)),
  };
}
