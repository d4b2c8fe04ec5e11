import { mapTexts } from '../match/map-texts.js';
import { memoize } from '../match/memoize.js';
import type { Fingerprint } from '../model/fingerprint.js';
import { digestsIn, hashOfText, piecesOf, undigested } from '../secrets/digest.js';
import { textNodes } from './shortlist.js';

/** Memory cuts its texts here. */
const STORED_LENGTH = 120;
const WRAPPER_CHILDREN = 6;
const MAX_KNOWN = 200_000;

/** A broken step looks many times at a page that hardly changes. */
const hashedPiecesOf = memoize(
  (text) =>
    piecesOf(text.replace(/\s+/g, ' ').trim().slice(0, STORED_LENGTH)).map(
      (piece) => [hashOfText(piece), piece] as const,
    ),
  MAX_KNOWN,
);

/** The hint with those digests in clear whose texts stand on the page, so that they can lead to row 900 of 1,000. */
export function revealHint(hint: Fingerprint): Fingerprint {
  const { name, text, label, item, sections, near, collection } = hint;
  const hashesIn = (texts: unknown): number[] => digestsIn(JSON.stringify(texts)).map(({ hash }) => hash);
  const own = hashesIn([name, text, collection?.texts[0]]);
  const sought = new Set([...own, ...hashesIn([label, item, sections, near])]);
  if (sought.size === 0) return hint;
  const wordings = new Map<number, string>();
  const read = (shown: string): void => {
    for (const [hash, piece] of hashedPiecesOf(shown)) if (sought.delete(hash)) wordings.set(hash, piece);
  };
  for (const { node } of textNodes(document)) {
    if (sought.size === 0) break;
    read(node.nextSibling ? node.wholeText : node.data);
    // An element's own text may be spread over a few children.
    const parent = !item && node.nextSibling && own.some((hash) => sought.has(hash)) ? node.parentElement : null;
    if (parent && !node.previousSibling && parent.childElementCount <= WRAPPER_CHILDREN && /\S/.test(node.data))
      read(parent.textContent);
  }
  return mapTexts(hint, (each) => undigested(each, (hash) => wordings.get(hash)));
}
