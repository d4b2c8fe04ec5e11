import type { Check } from './intent.js';
import { shape, type Groups, type Shape } from './quotes.js';

export type Reading = Check | readonly Check[] | undefined;
export type Rule = readonly [Shape, (groups: Groups, negated: boolean) => Reading];

export const rule = (source: string, read: Rule[1]): Rule => [shape(source), read];

const ADVERB = '(?: (?:now|still|also|then|already|currently|again|correctly|successfully))?';
/** What stands between a subject and its verb: "should not", "no longer", "doesn't". */
export const HELPER = `(?<helper>(?: (?:should|must|will|can|does|do|to|shouldn't|mustn't|won't|can't|cannot|doesn't|don't|not|never|no longer|now|still|also|then))*)`;
/** For a pattern that has `BE` too, since a group's name can stand only once. */
export const OTHER_HELPER = HELPER.replace('helper', 'other');
export const BE = `${HELPER} (?<be>(?:is|are|am|was|were|be|(?:has|have)(?: not)? been|becomes?|remains?|stays?|gets?|isn't|aren't|wasn't)${ADVERB}(?: not| no longer| never)?)${ADVERB}`;
