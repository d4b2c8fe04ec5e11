// Checks that relate values to each other: comparisons and order.
import type { Relation } from './intent.js';
import { isQuoted, shape } from './quotes.js';
import { BE, HELPER, OTHER_HELPER, rule, type Reading, type Rule } from './rule.js';
import { ORDINAL } from './values.js';

const RELATIONS: readonly (readonly [Relation, words: string])[] = [
  ['at least', 'at least|no (?:less|lower|fewer) than|(?:greater|more) than or equal to|>='],
  ['at most', 'at most|no (?:more|higher|greater) than|(?:less|lower) than or equal to|<='],
  ['more than', '(?:more|greater|higher|larger|bigger|later|more expensive) than|over|above|after|>'],
  ['less than', '(?:less|lower|smaller|fewer|earlier|cheaper) than|under|below|before|<'],
  ['the same as', 'the same as|equal to|different (?:from|to|than)'],
];
const RELATION = RELATIONS.map(([, words]) => words).join('|');
const AMOUNT = /^[-+−]?\p{Sc}?\s?\d[\d.,-]*\s?[%\p{Sc}]?$/u;
const EARLIER = /^(?:before|earlier|(?:what )?it was(?: before)?)$/i;
const UP =
  'ascending|increasing|alphabetical(?:ly)?|a ?(?:-|to) ?z|low(?:est)? to high(?:est)?|oldest to newest|(?:lowest|smallest|cheapest|oldest|earliest) first';
const DOWN =
  'descending|decreasing|reverse(?: alphabetical)?|z ?(?:-|to) ?a|high(?:est)? to low(?:est)?|newest to oldest|(?:highest|largest|biggest|most expensive|newest|latest) first';
const direction = (name: string): string =>
  `(?:,? \\(?(?:in |from |with the )?(?<${name}>${UP}|${DOWN})(?: order)?\\)?)`;
const goesDown = shape(DOWN);
const SHOWN = `(?:${BE}(?: (?:shown|listed|displayed))?|${OTHER_HELPER} (?:comes?|appears?|stands?))`;

export const RELATION_RULES: readonly Rule[] = [
  rule(
    `(?<target>.+?)${BE}(?: (?:sorted|ordered)${direction('early')}?(?: by (?<by>.+?))?${direction('late')}?| in (?<only>${UP}|${DOWN}) order(?: (?:of|by) (?<of>.+))?)`,
    ({ target = '', early, late, only, by, of }, negated) => ({
      kind: 'sorted',
      target: (by ?? of) ? target : undefined,
      by: by ?? of ?? target,
      descending: goesDown(early ?? late ?? only ?? '') !== undefined,
      negated,
    }),
  ),
  rule(`(?<target>.+?)${BE} between (?<low>\\S+) and (?<high>\\S+)`, ({ target = '', low, high }, negated) =>
    negated
      ? undefined
      : [
          { kind: 'compare', target, relation: 'at least', to: low, negated },
          { kind: 'compare', target, relation: 'at most', to: high, negated },
        ],
  ),
  rule(
    `(?<target>.+?)(?:${BE}|${OTHER_HELPER}(?: ha(?:s|ve))?) (?:(?<up>increases?|increased|(?:go(?:es)?|gone|went) up)|decreases?|decreased|drops?|dropped|(?:go(?:es)?|gone|went) down)(?: by (?<by>\\S+))?`,
    ({ target = '', up, by }, negated) => ({
      kind: 'compare',
      target,
      relation: up ? 'more than' : 'less than',
      by,
      negated,
    }),
  ),
  rule(
    `(?<target>.+?)(?:${BE} (?<same>unchanged|the same)|${OTHER_HELPER} (?:changes?|ha(?:s|ve)(?<not> not)? changed))`,
    ({ target = '', same, not }, negated) => ({
      kind: 'compare',
      target,
      relation: 'the same as',
      negated: same || not ? negated : !negated,
    }),
  ),
  rule(
    `(?<target>.+?)(?:${BE}|${OTHER_HELPER} (?<verb>costs?|shows?))(?: (?<by>\\S*\\d\\S*))? (?<words>${RELATION}) (?<to>.+)`,
    compare,
  ),
  rule(`(?<target>.+?)${HELPER} (?:equals?|match(?:es)?) (?<to>the .+)`, (groups, negated) =>
    compare({ ...groups, words: 'the same as' }, negated),
  ),
  rule(
    `(?<target>.+?)${SHOWN} (?<side>before|above|after|below) (?<next>.+)`,
    ({ target = '', side = '', next = '' }, negated) =>
      // "below the Email field" is a place.
      /^(?:above|below)$/i.test(side) && /^the /i.test(next)
        ? undefined
        : /^(?:before|above)$/i.test(side)
          ? { kind: 'order', target, before: next, negated }
          : { kind: 'order', target: next, before: target, negated },
  ),
];

function compare(
  { target = '', verb = '', words = '', to = '', by }: Readonly<Record<string, string | undefined>>,
  negated: boolean,
): Reading {
  const [relation] = RELATIONS.find(([, each]) => new RegExp(`^(?:${each})$`, 'i').test(words)) ?? [];
  const isOfPrices = /^cost/i.test(verb) || /cheaper|expensive/i.test(words);
  const isAmount = AMOUNT.test(isQuoted(to) ? to.slice(1, -1) : to);
  const isValue =
    isAmount ||
    (/ than$|same|differ/i.test(words)
      ? !/^\d+ [a-z]/i.test(to)
      : /^equal|^at /i.test(words) && /^(?:the|its) /i.test(to));
  if (!relation || !isValue || (isAmount && /^equal/i.test(words))) return undefined;
  const priced = (phrase: string): string => (isOfPrices ? `the price of ${phrase}` : phrase);
  return {
    kind: 'compare',
    target: priced(target),
    relation,
    to: EARLIER.test(to) ? undefined : isAmount ? to : priced(to),
    by,
    negated: negated !== /^different/i.test(words),
  };
}

const placed = shape(
  `(?<value>.+?)(?<verb> (?:should|must|is|are|comes?|appears?)(?: (?:not|now|still|no longer))*)(?: (?:be|come|appear))?(?: listed| shown)? (?:(?:in |on )?(?<named>the ${ORDINAL} (?:row|result|item|entry)(?: .+)?)|(?:(?<ordinal>${ORDINAL})(?= in |$)|at the (?<end>top|bottom)(?= of the (?!page|screen)))(?: (?:in|of) (?<list>.+))?)`,
);

/** "Ada is listed first" as "the first item is Ada". Any other sentence stays as it is. */
export function withPositionFirst(sentence: string): string {
  const { value, verb = '', named, ordinal, end, list } = placed(sentence) ?? {};
  if (!value || /^(?:there|the|an?|no|it) /i.test(`${value} `)) return sentence;
  const subject = named ?? `the ${ordinal ?? (end === 'top' ? 'first' : 'last')} item${list ? ` in ${list}` : ''}`;
  const isPart = / (?:in|on) the \S+ (?:row|result|item|entry)/.test(sentence.slice(value.length));
  return `${subject} should ${/\bno/.test(verb) ? 'not ' : ''}${isPart ? 'contain' : 'be'} ${value}`;
}
