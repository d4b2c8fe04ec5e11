import { UNDEFINED, within, type Fact, type Site } from '../../source/fact.js';

export interface Difference {
  readonly before: Fact;
  readonly after: Fact;
}

const MOST_DIFFERENCES = 50;

/** The smallest parts in which two facts differ. A locator counts as one part. */
export function differences(before: Fact, after: Fact, found: Difference[] = []): Difference[] {
  if (before.text === after.text || found.length > MOST_DIFFERENCES) return found;
  const isSameShape =
    before.form === after.form && before.name === after.name && before.parts.length === after.parts.length;
  if (!isSameShape || before.parts.length === 0 || before.form === 'link') found.push({ before, after });
  else for (const [index, part] of before.parts.entries()) differences(part, after.parts[index] ?? UNDEFINED, found);
  return found;
}

export const isLocatorDifference = ({ before, after }: Difference): boolean =>
  before.form === 'link' && after.form === 'link';

/** Where the parts of `after` that `before` lacks were written, innermost first. */
export function sitesOfNew(before: readonly Fact[], after: readonly Fact[]): (Site | undefined)[] {
  const known = new Set(within(...before).map(({ text }) => text));
  const fresh = within(...after).filter(({ text }) => !known.has(text));
  return fresh
    .toSorted((a, b) => a.text.length - b.text.length)
    .map(({ form, site, parts }) => (form === 'field' ? parts[0]?.site : site));
}

export const isConstant = (value: Fact): boolean => within(value).every(({ form }) => form !== 'name');
