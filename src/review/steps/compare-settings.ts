import { literal } from '../../source/fact.js';
import { guardedCallOf, isCheck } from '../../source/step.js';
import { changed, longer, shorter, type Observation } from '../findings/finding.js';
import { compareTimeouts, isNoHigher, TEST_TIMEOUT } from './compare-limits.js';
import { sitesOfNew } from './differences.js';
import { guardsOf, type PlainStep } from './plain-step.js';

const MARKS: Readonly<Record<string, string>> = {
  skip: 'The test is now skipped, so a bug that it would show goes unnoticed.',
  fixme: 'The test is now marked `fixme` and does not run, so a bug that it would show goes unnoticed.',
  fail: 'The test is now expected to fail, so the bug that fails it counts as a pass.',
  only: '`only` keeps every other test from running.',
  draft: 'The case is a draft again, so it no longer says what the product promised.',
  undefined: 'No definition answers to the step, so `missingSteps` has the whole scenario skipped.',
  declared: 'The test now exists only under a condition, so it may not run.',
};

/** Options that only change what is recorded about a run. */
export const OBSERVING_OPTIONS = new Set(['trace', 'video', 'screenshot', 'headless']);

const textOf = (step: PlainStep | undefined): string | undefined => step && guardedCallOf(step.written).text;

function compareSetting(name: string, before: PlainStep | undefined, after: PlainStep | undefined): Observation[] {
  const [old, now] = [before?.args[0], after?.args[0]];

  const isComparable = !before || !after || guardsOf(before) === guardsOf(after);
  if (OBSERVING_OPTIONS.has(name)) return [];
  if (/timeout$/i.test(name)) return compareTimeouts(isComparable ? old : undefined, now, TEST_TIMEOUT);
  if (name === 'slow')
    return [
      after
        ? longer('`slow` triples the timeout, so a page that became slow could go unnoticed.')
        : shorter('The test is no longer marked slow.'),
    ];
  if (name === 'retries') {
    const isFewer = old && isComparable && (now ? isNoHigher(old, now) : !isNoHigher(old, literal(0)));
    return [
      isFewer || now?.value === 0
        ? shorter('The test retries less.')
        : longer('The test may retry more, so a fault that comes and goes could go unnoticed.'),
    ];
  }
  if (name === 'place')
    return before && after
      ? [changed('flow', 'The test has another place in its series, so it may start from another state.')]
      : [];
  if (name === 'serial')
    return after ? [changed('config', 'The tests now run in series, so one failure skips the rest.')] : [];
  if (name.startsWith('@')) {
    const message = `The project goes by the tag \`${name}\`, so the scenario may be left out or run in another way.`;
    return [changed('config', message)];
  }
  return [changed('config', `The option \`${name}\` changed, so the test runs under other conditions.`)];
}

/** Compares marks and options, which hold for a whole test. */
export function compareSettings(before: readonly PlainStep[], after: readonly PlainStep[]): Observation[] {
  const identity = ({ core, guards }: PlainStep): string => [core, ...guards.map(({ text }) => text).sort()].join('\n');
  // A skip ends the test where it stands, so it matters which checks come first.
  const checksAround = (steps: readonly PlainStep[], mark: PlainStep): [ahead: number, behind: number] => {
    const checks = steps.filter(isCheck);
    const ahead = checks.filter((check) => steps.indexOf(check) < steps.indexOf(mark)).length;
    return [ahead, checks.length - ahead];
  };
  const movedUp = (old: PlainStep, mark: PlainStep): boolean => {
    const [[oldAhead, oldBehind], [ahead, behind]] = [checksAround(before, old), checksAround(after, mark)];
    return ahead < oldAhead && behind > oldBehind;
  };
  const isCovered = (mark: PlainStep): boolean =>
    before.some(
      (old) =>
        (identity(old) === identity(mark) || (old.core === mark.core && old.guards.length === 0)) &&
        !movedUp(old, mark),
    );
  const marks = after
    .filter((step) => step.kind === 'mark' && !isCovered(step))
    .map((mark) => ({ ...changed('skip', MARKS[mark.name] ?? ''), after: textOf(mark), step: mark }));
  const settingsIn = (steps: readonly PlainStep[]): PlainStep[] => steps.filter(({ kind }) => kind === 'setting');
  const [old, now] = [settingsIn(before), settingsIn(after)];
  const settings = [...new Set([...old, ...now].map(({ name }) => name))].flatMap((name) => {
    const onlyIn = (own: readonly PlainStep[], other: readonly PlainStep[]): PlainStep | undefined =>
      own.findLast((step) => step.name === name && !other.some((each) => identity(each) === identity(step)));
    const [lost, gained] = [onlyIn(old, now), onlyIn(now, old)];
    if (!lost && !gained) return [];
    return compareSetting(name, lost, gained).map((found) => ({
      ...found,
      before: textOf(lost),
      after: textOf(gained),
      step: gained,
      oldStep: lost,
      sites: [...(found.sites ?? []), ...sitesOfNew(lost?.args ?? [], gained?.args ?? [])],
    }));
  });
  return [...marks, ...settings];
}
