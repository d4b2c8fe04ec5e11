import { digestsIn } from '../../secrets/digest.js';
import { type Phrase, UnclearStep } from '../read/intent.js';
import { cutsAt, isQuoted } from '../read/quotes.js';

const KEPT = 3;
const PRONOUN =
  /(?<=^|\s)(?:its|it|them|(?:that|this|the same) (?:one|item|product|result|entry|row|card|record|field|button|link|banner|dialog)|(?:that|this)(?=$| (?:to|from|in)\b))(?=\s|$)/gi;

/** The phrase with "it" or "that" spelled out as each of the things last mentioned, the latest first. */
export function spellOut(phrase: Phrase, mentioned: readonly Phrase[]): Phrase[] {
  const [cut] = cutsAt(phrase, PRONOUN);
  if (!cut) return [phrase];
  const { before, at, after } = cut;
  const noun = / (row|card)$/.exec(at)?.[1];
  // Only a typed value or a field is ambiguous enough to have a second reading.
  const spelled = mentioned
    .slice(0, mentioned[1] && !isQuoted(mentioned[0] ?? '') && isQuoted(mentioned[1]) ? 2 : 1)
    .map((element) => {
      const words =
        at === 'its'
          ? [before, 'the', after, 'of', element]
          : [before, noun && isQuoted(element) ? `the ${noun} for ${element}` : element, after];
      return words.filter(Boolean).join(' ');
    });
  // A check that "it" is gone would hold for any digest.
  if (spelled.some((each) => digestsIn(each).length > 0))
    throw new UnclearStep(`what "${at}" stands for is not on the page. Name it, or run with MENDWRIGHT=record.`);
  // "Got it" and "Try it out" are names.
  return spelled.length === 0 || (at === 'it' && before) ? [phrase, ...spelled] : spelled;
}

export const withMention = (mentioned: readonly Phrase[], phrase: Phrase): Phrase[] =>
  cutsAt(phrase, PRONOUN).length > 0 ? [...mentioned] : [phrase, ...mentioned].slice(0, KEPT);
