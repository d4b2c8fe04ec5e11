// Most of a description is a walk through the whole page, and between two steps the page often stays as it was.
const CHANGES = { subtree: true, childList: true, characterData: true, attributes: true };
/** No observer is told of a new shadow root, so nothing is kept for long. */
const LIFETIME_MS = 500;

const caches: { clear(): void }[] = [];
const observer = new MutationObserver(forgetMarkup);
let keptUntil = 0;

/** A function of the markup alone: not of styles, layout or the state of a field. */
export function perMarkup<Key, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const answers = new Map<Key, Value>();
  caches.push(answers);
  return (key) => {
    if (!answers.has(key)) answers.set(key, compute(key));
    return answers.get(key) as Value;
  };
}

export function forgetMarkup(): void {
  observer.disconnect();
  keptUntil = 0;
  for (const cache of caches) cache.clear();
}

export function forgetStaleMarkup(): void {
  if (performance.now() > keptUntil || observer.takeRecords().length > 0) forgetMarkup();
}

/** Keeps the answers for the next call, unless the document changes first. */
export function keepMarkup(): void {
  observer.observe(document, CHANGES);
  keptUntil ||= performance.now() + LIFETIME_MS;
}
