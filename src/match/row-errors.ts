import type { Notice, Row } from '../model/route-api.js';

/** The errors that have come up in rows. A record that was not listed before brings its own, as data. */
export function newRowErrors(before: readonly Row[], now: readonly Row[]): Notice[] {
  // Rows may share a key, so each earlier error explains only one.
  const earlier = new Map<string, string[]>([['', []]]);
  for (const { key, errors } of before)
    earlier.set(key, [...(earlier.get(key) ?? []), ...errors.map(({ text }) => text)]);
  return now.flatMap(({ key, errors }) =>
    errors.filter(({ text }) => {
      const known = earlier.get(key);
      if (!known?.includes(text)) return known !== undefined;
      known.splice(known.indexOf(text), 1);
      return false;
    }),
  );
}
