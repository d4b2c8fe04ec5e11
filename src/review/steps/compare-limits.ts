import { literal, numberOf, type Fact } from '../../source/fact.js';
import { longer, shorter, type Observation } from '../findings/finding.js';

/** Whether a number is no higher than it was, on every branch of a condition. */
export function isNoHigher(before: Fact, after: Fact, zeroIsEndless = false): boolean {
  if (before.text === after.text) return true;
  const [oldCondition, ...oldSides] = before.form === 'choice' ? before.parts : [];
  const [newCondition, ...newSides] = after.form === 'choice' ? after.parts : [];
  if (oldCondition && oldCondition.text === newCondition?.text)
    return oldSides.every((side, index) => isNoHigher(side, newSides[index] ?? after, zeroIsEndless));
  if (oldCondition) return oldSides.every((side) => isNoHigher(side, after, zeroIsEndless));
  if (newCondition) return newSides.every((side) => isNoHigher(before, side, zeroIsEndless));
  const size = (value: Fact): number => (value.value === 0 && zeroIsEndless ? Infinity : (numberOf(value) ?? NaN));
  return size(after) <= size(before);
}

export const EXPECT_TIMEOUT = 5000;
export const TEST_TIMEOUT = 30_000;

/** `usual` is what applies where no timeout is written. */
export function compareTimeouts(before: Fact | undefined, after: Fact | undefined, usual: number): Observation[] {
  if (before?.text === after?.text) return [];
  if (before && isNoHigher(before, after ?? literal(usual), true)) return [shorter('A timeout is lower.')];
  const how = before ? (after ? 'was raised' : 'was removed, which raises it') : 'was added';
  return [{ ...longer(`A timeout ${how}, so a page that became slow could go unnoticed.`), sites: [after?.site] }];
}

const USUAL_TOLERANCES: Readonly<Record<string, number>> = { maxDiffPixels: 0, maxDiffPixelRatio: 0, threshold: 0.2 };

export const isTolerance = (option: string): boolean => Object.hasOwn(USUAL_TOLERANCES, option);

export function isToleranceTighter(option: string, before: Fact | undefined, after: Fact | undefined): boolean {
  const usual = literal(USUAL_TOLERANCES[option]);
  return isNoHigher(before ?? usual, after ?? usual);
}

export function changedOptions(before: ReadonlyMap<string, Fact>, after: ReadonlyMap<string, Fact>): string[] {
  return [...new Set([...before.keys(), ...after.keys()])].filter(
    (name) => before.get(name)?.text !== after.get(name)?.text,
  );
}
