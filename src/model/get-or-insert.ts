interface Keyed<Key, Value> {
  has(key: Key): boolean;
  get(key: Key): Value | undefined;
  set(key: Key, value: Value): unknown;
}

/** `getOrInsertComputed` of a Map or WeakMap, which Node 20 lacks. */
export function getOrInsert<Key, Value>(
  map: Keyed<Key, Value>,
  key: Key,
  compute: (key: Key) => NoInfer<Value>,
): Value {
  if (!map.has(key)) map.set(key, compute(key));
  return map.get(key) as Value;
}
