import { literal, named, type Site } from '../fact.js';
import type { Step } from '../step.js';

/** The receiver of the steps of a test that is written in words. */
export const SENTENCE = named('sentence');

const QUOTED = /"[^"]*"|“[^”]*”|`[^`]*`|(?<!\p{L})'[^']*'(?!\p{L})/gu;
const CLAUSE_END =
  /[,;.](?:\s+(?:and |then )*|$)|\s+(?:and )?then\s+|\s+and\s+(?=verify|check that|expect|assert)|\n/gi;
const CHECK_OPENING = /^(?:verify|assert|expect|check that|make sure)\b/i;
const CHECK_WORD = /^then\b|\b(?:should|sees?|is|are|am|has|have|shows?|says|reads|contains?|equals|appears?)\b/i;

const unquoted = (text: string): string => text.replace(QUOTED, (quote) => '_'.repeat(quote.length));

/** The clauses of plain-English steps, each of which is a step of its own. */
export function clausesOf(text: string): string[] {
  const ends = [...unquoted(text).matchAll(CLAUSE_END)];
  const starts = [0, ...ends.map((end) => end.index + end[0].length)];
  return starts.map((start, index) => text.slice(start, ends[index]?.index).trim()).filter(Boolean);
}

export const readsAsCheck = (clause: string): boolean =>
  CHECK_OPENING.test(clause) || (CHECK_WORD.test(unquoted(clause)) && !/^if\b/i.test(clause));

/** Whether a clause can be nothing but a check. */
export const onlyChecks = (clause: string): boolean => CHECK_OPENING.test(clause) && !/\band\b/i.test(unquoted(clause));

export const sentenceStep = (
  text: string,
  isCheck: boolean,
  site: Site,
): Pick<Step, 'kind' | 'name' | 'target' | 'args' | 'via' | 'site'> => ({
  kind: isCheck ? 'check' : 'action',
  name: 'says',
  target: SENTENCE,
  args: [literal(text, site)],
  via: isCheck ? SENTENCE : undefined,
  site,
});
