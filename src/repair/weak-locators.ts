// `review` leaves every other locator to a person. These are the ones that `heal` never writes, since they weaken a check.
import type { Edit } from '../model/patch.js';
import { textsIn } from '../review/steps/compare-locators.js';
import { plainStep } from '../review/steps/plain-step.js';
import { isAbsenceCheck } from '../review/steps/strength.js';
import { stringOf, within } from '../source/fact.js';
import type { Step } from '../source/step.js';
import type { Suite } from '../source/suite/suite.js';
import type { RepairProject } from './repair-project.js';

const WIDENING = /\b(?:or|first|last|nth)\s*\(/g;

const stepsIn = (suite: Suite, specs: readonly string[]): Step[] =>
  specs.flatMap((spec) => suite.trace(spec).tests.flatMap(({ steps }) => steps.map(plainStep)));

const isFoundByItsValue = ({ kind, target, args: [expected] }: Step): boolean => {
  const value = stringOf(expected)?.toLowerCase();
  return kind === 'check' && !!value && textsIn(target).some((text) => text.toLowerCase().includes(value));
};

const wordsOf = (steps: readonly Step[]): string[] =>
  within(...steps.map(({ target }) => target)).flatMap((value) => stringOf(value)?.match(/[\p{L}\p{N}]+/gu) ?? []);

/** Says in words how the edits would let a check pass on a page where it failed before. */
export function weakeningBy(project: RepairProject, edits: readonly Edit[]): string | undefined {
  const countIn = (text = ''): number => text.match(WIDENING)?.length ?? 0;
  if (edits.some(({ file, start, end, text }) => countIn(text) > countIn(project.read(file)?.slice(start, end))))
    return 'it adds a position or an alternative to a locator, which hides a second match';

  const specs = project.specsReaching(edits.map(({ file }) => file));
  const [before, after] = [stepsIn(project.suite, specs), stepsIn(project.suiteWith(edits), specs)];
  if (after.filter(isFoundByItsValue).length > before.filter(isFoundByItsValue).length)
    return 'it finds the subject of a check by the value that the check expects';
  // No run shows that a check of absence can still fail. A step that finds an element by the same words does.
  const known = new Set([...wordsOf(before), ...wordsOf(after.filter((step) => !isAbsenceCheck(step)))]);
  const unseen = wordsOf(after.filter(isAbsenceCheck)).find((word) => !known.has(word));
  return unseen && `a check of absence would look for "${unseen}", by which no other step finds anything`;
}
