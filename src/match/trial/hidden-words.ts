import { type Chain, printChain } from '../../model/chain.js';
import { wordsOfName } from '../hooks/words.js';
import { wordsIn } from './clues.js';

const wordsOfChain = (chain: Chain): string[] => [...wordsOfName(printChain(chain)), ...wordsIn(printChain(chain))];

/** Blanks each quoted word that the locator has, and that its `shown` form hides as part of a typed or private value. */
export function withoutHiddenWords(text: string, locator: Chain, shown: Chain): string {
  const open = new Set(wordsOfChain(shown));
  return wordsOfChain(locator)
    .filter((word) => !open.has(word))
    .reduce((rest, word) => rest.replaceAll(`"${word}"`, '"…"'), text)
    .replace(/"…"(?:, "…")+/g, '"…"');
}
