/** A table to look a user's own words up in. A plain object would also answer to `toString` or `constructor`. */
export const tableOf = <Value>(entries: Readonly<Record<string, Value>>): ReadonlyMap<string, Value> =>
  new Map(Object.entries(entries));
