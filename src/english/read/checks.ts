import { LIST } from './clauses.js';
import { UnclearStep, type Bound, type Check, type Extent, type State } from './intent.js';
import { cutsAt, hasQuotation, isQuoted, mask, shape, splitAt, type Groups } from './quotes.js';
import { RELATION_RULES, withPositionFirst } from './relations.js';
import { BE, HELPER, OTHER_HELPER, rule, type Reading, type Rule } from './rule.js';
import { NUMBER, numberOf, written } from './values.js';
import { PERSON } from './verbs.js';

const SHOWS =
  'shows?|showing|displays?|displaying|contains?|includes?|says?|asks?|confirms?|states?(?= ")|lists?|mentions?|ha(?:s|ve)|holds?';
const PLACE =
  '(?<place> (?:in|inside|within|on|under|among|from|for|next to|beside|at|with) .+?)?(?: any ?more| again| now)?';
const PAGE = /^(?:the )?(?:page|screen|site|app|application)$/i;
const ADDRESS = "(?:the )?(?:current |page(?:'s)? |browser(?:'s)? )?(?:url|path|address bar|(?:page|web) address)";

const STATES: readonly (readonly [State, positive: string, negative?: string])[] = [
  [
    'checked',
    'checked|ticked|(?:switched |turned |toggled )?on',
    'unchecked|unticked|(?:switched |turned |toggled )?off',
  ],
  ['selected', 'selected|chosen|pressed', 'unselected|deselected'],
  ['enabled', 'enabled|clickable', 'disabled|gr[ae]yed(?: |-)out'],
  ['focused', 'focuss?ed|in focus'],
  ['expanded', 'expanded', 'collapsed'],
  ['editable', 'editable', 'read[ -]?only'],
  ['required', 'required|mandatory', 'optional'],
  ['invalid', '(?:marked (?:as )?)?invalid', 'valid'],
  ['empty', 'empty|blank|cleared'],
];

/** Only these are shown by being open. Of an order or a ticket, "open" and "closed" are values. */
const OPENS =
  /\b(?:dialog(?:ue)?|modal|pop[ -]?(?:up|over)|overlay|prompt|window|panel|drawer|side ?bar|form|editor|picker|calendar|banner|notice|message|toast|notification|alert|tool ?tip|confirmation|preview|box|it)\b|^`/i;
const UNFOLDS = /\b(?:menu|drop[ -]?down|section|accordion|list)\b/i;

const ofThePage =
  (kind: 'address' | 'title'): Rule[1] =>
  ({ verb, value = '' }, negated) => ({ kind, value: written(value), extent: extentOf(verb), negated });

/** In order: the first that fits and reads wins. */
const RULES: readonly Rule[] = [
  rule(
    `(?:${ADDRESS}|(?:the )?address(?=.* ["/h]))(?:${BE}|${OTHER_HELPER})(?: (?<verb>contains?|includes?|ha(?:s|ve)|ends? (?:with|in)|(?:starts?|begins?) with|equals?|changes? to))? (?<value>QUOTE|\\S+)`,
    ofThePage('address'),
  ),
  rule(
    `(?:the )?(?:(?:page|tab|browser|document|window)(?:'s)? title|title of the (?:page|tab))(?:${BE}|${OTHER_HELPER} (?<verb>${SHOWS}|reads?|equals?|ends? with|starts? with)) (?<value>.+)`,
    ofThePage('title'),
  ),
  rule(
    `(?:${PERSON}|the (?:page|browser|app))(?:'m|'re|${BE}|${OTHER_HELPER}) (?:back )?(?:on|at|(?:taken|redirected|sent|brought|returned|navigated|redirects?|navigates?|goes)(?: back)? to|(?:lands?|ends? up|arrives?) (?:on|at)) (?<target>.+)`,
    screen,
  ),
  rule(
    `(?<target>.+ (?:page|screen))(?:${BE} (?:shown|displayed|visible|open|opened|loaded)|${OTHER_HELPER} (?:opens?|loads?|appears?))`,
    (groups, negated) =>
      / on (?:the )?(?:page|screen)$/i.test(groups.target ?? '') ? undefined : screen(groups, negated),
  ),
  rule(
    `(?:${PERSON}${HELPER} |(?<other>should(?: not)?) )?(?:be able to )?sees? (?<target>.+?)(?: any ?more)?`,
    ({ target = '' }, negated) => presence(target, negated),
  ),
  rule(
    `there(?:'s|${BE}) (?<target>.+?)(?: (?<word>shown|displayed|visible|listed|present))?${PLACE}`,
    ({ target = '', word, place }, negated) => presence(placed(target, place), negated, word === 'listed'),
  ),
  rule(`(?:the )?(?:number|count) of (?<noun>.+?)${BE} (?<amount>.+)`, ({ noun, amount }, negated) =>
    count(`${amount} ${noun}`, undefined, negated),
  ),
  rule(
    `(?<target>(?:an?|the) (?:\\w+ )?(?:message|notice|notification|error|warning|confirmation) (?:saying|stating|confirming|that) [^"]+?)(?:${BE} (?:shown|displayed|visible)|${OTHER_HELPER} appears?)?`,
    ({ target = '' }, negated) => ({ kind: 'presence', target, negated }),
  ),
  ...RELATION_RULES,
  rule(
    `(?<target>.+?)(?:${BE} (?<word>shown|displayed|visible|present|listed|there|open|opened|showing|found|returned|available on the page)|${OTHER_HELPER} (?:appears?|exists?|shows? up|pops? up|opens?|remains?))${PLACE}`,
    shown,
  ),
  rule(
    `(?<target>.+?)(?:${BE} (?<word>hidden|invisible|gone|absent|missing|removed|dismissed|closed)|${OTHER_HELPER} (?:(?:has |have )?(?:disappear(?:s|ed)?|vanish(?:es|ed)?|gone|closed)|go(?:es)? away|closes?))${PLACE}`,
    ({ target = '', word, place }, negated) =>
      /\b(?:status|state)\b/i.test(mask(target)) ||
      (word?.toLowerCase() === 'closed' && !OPENS.test(mask(target)) && !UNFOLDS.test(mask(target)))
        ? undefined
        : presence(placed(target, place), !negated),
  ),
  rule(`(?<target>.+?)${HELPER} (?:has|have) (?:the )?focus`, ({ target = '' }, negated) => ({
    kind: 'state',
    target,
    state: 'focused',
    negated,
  })),
  rule(`(?<target>.+?)${HELPER} costs? (?<value>.+)`, ({ target, value }, negated) =>
    text({ target: `the price of ${target}`, value }, negated),
  ),
  rule(`(?<target>.+?)${BE} (?<word>.+?)${PLACE}`, state),
  rule(`(?<target>.+?)${BE} (?<place>(?:in|inside|on|among|under) (?:the|my|your) .+?)(?: any ?more)?`, shown),
  rule(
    `(?<target>.+?)${HELPER}(?: is| are)? (?<verb>${SHOWS}|reads?|equals?|(?:starts?|begins?|ends?) with|(?:changes?|updates?|goes|comes?|amounts?|drops?|increases?|decreases?) to)(?<!\\b(?:the|an?) \\w+):? (?!(?:is|are|has|have|shows|contains|includes|displays|says|reads|should|does|must)\\b)(?<value>.+?)(?: any ?more)?`,
    text,
  ),
  // Whatever was done to a field "with" a value, the value is what it holds. Denied, the deed may be what is meant.
  rule(`(?<target>.+? (?:field|box|input))${BE} [a-z-]+ed(?: in)? with (?<value>.+)`, (groups, negated) =>
    negated ? undefined : text(groups, false),
  ),
  rule(`(?<target>.+?)${BE}(?: (?:set|equal|changed|updated) to)?:? (?<value>.+?)(?: any ?more)?`, text),
];

export function readCheck(sentence: string): readonly Check[] {
  const statement = sentence
    .replace(/^it['’]s /i, 'it is ')
    .replace(/^(there is )?nothing (?=is |in |should )/i, '$1no items ')
    .replace(
      /(?<= (?:be|is|are) (?:un)?(?:ticked|checked|selected|enabled|disabled|empty)) (?:again|by default)$/i,
      '',
    );
  if (cutsAt(statement, /\s(?:or|unless|either|neither|nor)\s(?!more|fewer|less|equal)/gi).length > 0)
    throw new UnclearStep('a check has one outcome. If "or" is part of the text, put the text in quotes.');
  const reordered = withPositionFirst(statement);
  for (const [fits, read] of RULES) {
    const groups = fits(reordered);
    const denials = `${groups?.helper} ${groups?.other} ${groups?.be}`.match(/not\b|n['’]t|never|no longer/gi) ?? [];
    const checks = groups && read(groups, denials.length % 2 === 1);
    if (checks) return [checks].flat().map(forEach);
  }
  return [presence(statement, false)].flat();
}

/** "every row has the status New", and "none of the boxes is ticked". */
function forEach(check: Check): Check {
  const { target = '' } = 'target' in check ? check : {};
  const [, property, word, noun] =
    /^(?:the (.+?) (?:of|for|in) )?(each|every|all|none)(?: of)?(?: the)? (.+)$/i.exec(target) ?? [];
  if (!noun || !/^(?:text|property|state|compare)$/.test(check.kind)) return check;
  const negated = check.negated !== (word?.toLowerCase() === 'none');
  return { kind: 'each', target: noun, check: { ...check, target: property ?? '', negated } as Check, negated: false };
}

function shown({ target: subject = '', be = '', word = '', place = '' }: Groups, negated: boolean): Reading {
  // In "Payments are shown", only the start of the sentence gives the word its capital.
  const target =
    /^are/i.test(be) && !negated && /^[A-Z][a-z]+s$/.test(subject) ? `the ${subject.toLowerCase()}` : subject;
  const words = mask(target);
  if (/^open/i.test(word) && !OPENS.test(words))
    return UNFOLDS.test(words) ? state({ target, word: negated ? 'collapsed' : 'expanded', place }, false) : undefined;
  if (/^returned/i.test(word) && !/\b(?:results?|match(?:es)?|rows?|records?)\b|^(?:no|\d+) /i.test(words))
    return undefined;
  const [cut] = cutsAt(` ${place}`, /\swith\s/gi);
  if (!cut || negated || /^(?:an?|no) /i.test(target))
    return presence(placed(target, place), negated, /^listed/i.test(word));
  const entry = placed(target, cut.before);
  const has = listed(cut.after, true).flatMap((value) => text({ target: entry, verb: 'has', value }, false) ?? []);
  return [...presence(entry, false, /^listed/i.test(word)), ...has];
}

const placed = (target: string, place = ''): string =>
  `${target} ${place.replace(/^(?:on|in|from) (?:the )?(?:page|screen)$/i, '')}`.trim();

const extentOf = (verb = 'equals'): Extent =>
  /^(?:start|begin)/i.test(verb)
    ? 'start'
    : /^end/i.test(verb)
      ? 'end'
      : /^(?:equal|read)| to$/i.test(verb)
        ? 'whole'
        : 'part';

function screen({ target = '' }: Groups, negated: boolean): Check {
  const value = written(target);
  return /^(?:\/|https?:)\S*$/.test(value.text)
    ? { kind: 'address', value, extent: 'whole', negated }
    : { kind: 'screen', target, negated };
}

/** `"A" and "B"` are two things to check. Unquoted words stay together, since "and" may be part of the text. */
function listed(phrase: string, arePairs = false): string[] {
  const parts = splitAt(phrase.replace(/^both /i, ''), LIST);
  const apart = (part: string): boolean =>
    isQuoted(part) || /^(?:the|an?|no|\d+) /.test(part) || (arePairs && /^[a-z]+ \S/.test(part));
  return parts.every(apart) ? parts : [phrase];
}

function presence(phrase: string, negated: boolean, isListed = false): readonly Check[] {
  return listed(placed(phrase.replace(/ on (?:the )?(?:page|screen)$/i, ''))).map((target) => {
    const [, rest] = /^(?:no|any) (.+)$/.exec(target) ?? [];
    const denied = negated !== target.startsWith('no ');
    return (
      count(target, undefined, negated) ?? {
        kind: 'presence',
        target: rest ? `any ${rest}` : target,
        negated: denied,
        listed: isListed || undefined,
      }
    );
  });
}

const BOUNDS: readonly (readonly [RegExp, Bound, shift: number])[] = [
  [/^(?:at least|no (?:fewer|less) than|or more)$/i, 'at least', 0],
  [/^(?:at most|no more than|up to|or fewer|or less)$/i, 'at most', 0],
  [/^(?:more than|over|greater than)$/i, 'at least', 1],
  [/^(?:fewer than|less than|under)$/i, 'at most', -1],
];
const counted = shape(
  `(?:(?<before>exactly|only|just|all|a total of|at least|at most|up to|over|under|(?:no )?(?:more|fewer|less|greater) than) )?(?<number>${NUMBER})(?: (?<after>or (?:more|fewer|less)))? (?<noun>[a-z][a-z() -]*?(?: QUOTE(?: \\w+)?)?|QUOTE \\w+)(?: (?:in|inside|on|within|under) (?<place>.+))?`,
);

function count(phrase: string, holder: string | undefined, negated: boolean): Check | undefined {
  const { before, after, number, noun, place } = counted(phrase) ?? {};
  if (!number || !noun || (place && holder) || /^(?:of|to|out of|am|pm)\b/i.test(noun)) return undefined;
  const [, bound = 'exactly', shift = 0] = BOUNDS.find(([words]) => words.test(after ?? before ?? '')) ?? [];
  const target = place ?? holder;
  return {
    kind: 'count',
    target: target && !PAGE.test(target) ? target : undefined,
    noun,
    count: numberOf(number) + shift,
    bound,
    negated,
  };
}

function state({ target = '', word = '', place }: Groups, negated: boolean): Reading {
  if (/^(?:active|current|highlighted)$/i.test(word) && / (?:link|tab|filter|button)$/i.test(target))
    return state({ target, word: 'selected', place }, negated);
  const says = (words?: string): boolean => words !== undefined && new RegExp(`^(?:${words})$`, 'i').test(word);
  const [found, positive] = STATES.find(([, yes, no]) => says(yes) || says(no)) ?? [];
  if (!found || /\b(?:status|state)$/i.test(target)) return undefined;
  const [, rest] = /^no (.+)$/i.exec(target) ?? [];
  if (rest) throw new UnclearStep(`name the element, as in: the "Remember me" checkbox is not ${word}.`);
  return listed(target).map((each) => ({
    kind: 'state',
    target: placed(each, place),
    state: found,
    negated: negated === says(positive),
  }));
}

const valueOf = shape('(?:the |an? )?(?:exact )?(?:value|text)(?: of)?:? (?<value>.+)|exactly (?<exact>.+)');
const propertyOf = shape('(?:the|an?) (?<property>[a-z ]+?) of (?<value>(?:[^a-z]|QUOTE).*)');

const withPlace = shape(
  '(?<value>QUOTE|\\S+) (?<place>in the (?:\\w+ )?(?:side ?bar|table|list|dialog|header|footer|menu|panel|section))',
);

/** Whether the words name a column or a label as well as a value, only the page can say. */
function text(groups: Groups, negated: boolean): Reading {
  const { target = '', verb, value: pair = '' } = groups;
  const { value, place } = (verb && /^[^a-z]/.test(target) && withPlace(pair)) || {};
  if (value) return text({ target: `${target} ${place}`, verb, value }, negated);
  const mayBePair = verb
    ? /^(?:ha|show|display|list|contain|include)/i.test(verb) && mask(pair).includes(' ')
    : /^[a-z]+ (?:by|to|on|at) ./.test(pair);
  const otherwise = plainReading(groups, negated, mayBePair);
  const isCounted = otherwise.some(({ kind }) => kind === 'count') && !cutsAt(pair, /\s(?:in|under|as)\s/gi).length;
  return mayBePair && otherwise.length <= 1 && !isCounted && !PAGE.test(target) && !/^no /i.test(target)
    ? { kind: 'property', target, pair, otherwise, negated }
    : otherwise;
}

/** Words that make no plain value may still be a label and its value. */
function plainReading(groups: Groups, negated: boolean, mayBePair: boolean): Check[] {
  try {
    return [plainText(groups, negated) ?? []].flat();
  } catch (error) {
    if (mayBePair && negated && error instanceof UnclearStep && !PAGE.test(groups.target ?? '')) return [];
    throw error;
  }
}

function plainText({ target = '', verb, value: phrase = '' }: Groups, negated: boolean): Reading {
  if (PAGE.test(target)) return presence(phrase, negated);
  if (/^no /i.test(target)) return presence(`${target} containing ${phrase}`, negated);
  const subject = target
    .replace(/^(?:the )?(?:value|text|contents?) (?:of|in) /i, '')
    .replace(/(?<=\S)(?:'s)? (?:value|text)$/i, '');
  const amount = verb === undefined || extentOf(verb) === 'part' ? count(phrase, subject, negated) : undefined;
  if (amount) return amount;
  const parts = verb ? listed(phrase, /^ha/i.test(verb)) : [];
  if (parts.length > 1) return parts.flatMap((part) => text({ target, verb, value: part }, negated) ?? []);
  if (verb && phrase.startsWith('that ')) return presence(`${subject} ${phrase}`, negated);
  const { value, exact } = valueOf(phrase) ?? {};
  const owned = verb && !value ? propertyOf(phrase) : undefined;
  if (owned?.value) return text({ target: `the ${owned.property} of ${subject}`, value: owned.value }, negated);
  const each = value ?? exact ?? phrase;
  const expected = written(each);
  const describes = !expected.quoted && (hasQuotation(each) || /^(?:the|an?|no|any) /.test(each));
  if (describes && verb) return presence(`${each} in ${subject}`, negated);
  if (
    /^only /i.test(each) ||
    (!expected.quoted &&
      /^(?:more|less|greater|fewer|at least|at most|above|below|over|under|between|sorted|correct)\b/.test(each))
  )
    throw new UnclearStep('it gives no value to compare with. Write the exact value, as in: the total is "£12.00".');
  // No element has such words for its text, so that their absence would prove nothing.
  if (
    negated &&
    !expected.quoted &&
    /\s(?:in|under|with|as|at|on|for|by|when|after|before|because|that|than|next to)\s/.test(each)
  )
    throw new UnclearStep(
      'it is not clear where the value ends. Put it in quotes, and say where to look before the verb.',
    );
  const extent = exact || (value && /^ha/i.test(verb ?? '')) ? 'whole' : extentOf(verb);
  return [{ kind: 'text', target: subject, value: expected, extent, negated }];
}
