const REACH = 40;

/** The pairs worth comparing. In long lists those are the items at about the same place, so the work stays linear. */
export function likelyPairs<Item>(before: readonly Item[], after: readonly Item[]): [old: Item, now: Item][] {
  const isShort = before.length * after.length <= 4 * REACH * (before.length + after.length);
  return before.flatMap((old, index) => {
    const middle = Math.round((index * after.length) / before.length);
    const near = isShort ? after : after.slice(Math.max(middle - REACH, 0), middle + REACH);
    return near.map((now): [Item, Item] => [old, now]);
  });
}
