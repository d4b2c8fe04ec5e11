import { digestsIn, forEachSpan, hashOfText, piecesOf, undigested } from '../secrets/digest.js';
import { mapTexts } from './map-texts.js';
import { memoize } from './memoize.js';

/** A redesign may split one text over the neighbours in these lists. */
const READING_ORDER = new Set(['texts', 'near', 'vicinity', 'shown', 'hidden']);

/** Each text of plain data with its field, and each list of neighbours as one text. */
function textsOf(data: unknown, field = '', found = new Map<string, Set<string>>()): Map<string, Set<string>> {
  if (typeof data === 'string') found.set(data, (found.get(data) ?? new Set<string>()).add(field));
  else if (Array.isArray(data)) {
    for (const entry of data) textsOf(entry, field, found);
    if (READING_ORDER.has(field) && data.length > 1) textsOf(data.join(' '), '', found);
  } else if (typeof data === 'object' && data !== null)
    for (const [name, entry] of Object.entries(data)) textsOf(entry, name, found);
  return found;
}

const hashesIn = (data: unknown): Set<number> =>
  new Set([...textsOf(data).keys()].flatMap(digestsIn).map(({ hash }) => hash));

/** The words in `live` that the digests in `remembered` stand for. A whole text is preferred to a part of one. */
export function wordingsOf(remembered: unknown, live: unknown): Map<number, string> {
  const sought = hashesIn(remembered);
  const wordings = new Map<number, string>();
  const texts = sought.size > 0 ? [...textsOf(live).keys()] : [];
  for (const piece of texts.flatMap(piecesOf)) {
    const hash = hashOfText(piece);
    if (sought.delete(hash)) wordings.set(hash, piece);
  }
  for (const text of texts) {
    if (sought.size === 0) break;
    forEachSpan(text, (hash, start, end) => {
      if (sought.delete(hash)) wordings.set(hash, text.slice(start, end));
    });
  }
  return wordings;
}

/**
 * Remembered facts with each digest in clear whose words stand somewhere in `live`, so that the rules compare texts.
 * A digest that the page has no words for stays a digest, and equals nothing.
 */
export function revealed<T>(remembered: T, live: unknown): T {
  const wordings = wordingsOf(remembered, live);
  if (wordings.size === 0) return remembered;
  const texts = [...textsOf(live)];
  // A page may have both "Save draft" and `save-draft`, and the spelling in the same field is the one that was stored.
  const inField = memoize((field) => {
    const pieces = texts.flatMap(([text, fields]) => (fields.has(field) ? piecesOf(text) : []));
    return new Map(pieces.reverse().map((piece) => [hashOfText(piece), piece]));
  });
  return mapTexts(remembered, (text, field) =>
    undigested(text, (hash) => (wordings.has(hash) ? (inField(field).get(hash) ?? wordings.get(hash)) : undefined)),
  );
}
