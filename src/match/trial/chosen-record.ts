// Memory keeps a row's texts only as digests, so a reworded row looks like a stranger. A person can tell, unless the page shows otherwise.
import type { Candidate, Fingerprint } from '../../model/fingerprint.js';
import { wordsOf } from '../names.js';

type Texts = readonly string[];

const spaced = (texts: Texts): string => ` ${wordsOf(texts.join(' ')).join(' ')} `;

const has = (row: Texts, text: string): boolean => spaced(row).includes(spaced([text]));

const shareIn = (row: Texts, texts: Texts): number =>
  texts.filter((text) => has(row, text)).length / (texts.length || 1);

/** Whether the row of an element that a person chose is the remembered record. */
export function recordOfChoice(
  chosen: Candidate,
  remembered: Fingerprint,
  all: readonly Candidate[],
): 'same' | 'unknown' | 'another' {
  const [row, texts] = [chosen.item?.texts, remembered.item?.texts];
  if (!row || !texts) return 'another';
  // Each element of a row leaves its own text out of the row's.
  const isOwnRow = (other: Texts): boolean => shareIn([...row, chosen.text ?? ''], other) === 1;
  const others = all.flatMap(({ item }) => (item && !isOwnRow(item.texts) ? [item.texts] : []));
  const own = shareIn(row, texts);
  const best = Math.max(0, ...others.map((other) => shareIn(other, texts)));
  // A row that has lost its control is no candidate's row, but its words are still on the page.
  const said = all.flatMap(({ text = [], vicinity = [] }) => [text, vicinity].flat());
  const elsewhere = texts.filter((text) => !has(row, text) && has(said, text)).length / (texts.length || 1);
  if (Math.max(best, elsewhere) > own) return 'another';
  return own > Math.max(best, 1 / 2) ? 'same' : 'unknown';
}
