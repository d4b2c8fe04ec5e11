import { distance } from 'fastest-levenshtein';
import { plainText, plural } from '../../model/plain-text.js';
import { withoutArticle } from '../ground/description.js';
import type { Found, Need } from '../ground/find.js';
import { FIT, namesOf } from '../ground/fit.js';
import { type Collection, tableAround } from '../ground/collections.js';
import { itemAround, peersOf, titleOf } from '../ground/items.js';
import { KINDS } from '../ground/kinds.js';
import { isTitle, sectionOf, type Scope } from '../ground/scopes.js';
import { holds, isOperable, lineOf, type ViewElement } from '../../model/view.js';
import { senses } from '../../match/vocabulary.js';
import { UnclearStep, type Phrase } from '../read/intent.js';
import { quote, unquote } from '../read/quotes.js';
import { ordinalWord } from '../read/values.js';

const MAX_LISTED = 6;
const MAX_TEXT = 60;

export const short = (text: string): string =>
  plainText(text.length > MAX_TEXT ? `${text.slice(0, MAX_TEXT - 1)}…` : text);
const kindOf = (element: ViewElement): string =>
  KINDS.find((kind) => kind.id !== 'section' && kind.is(element))?.id ?? 'element';
export const nameOf = (element: ViewElement): string =>
  namesOf(element)[0] ?? element.text ?? element.icon?.join(' ') ?? '';

/** Ways to say where an element is, the most telling first. */
function placesAround(element: ViewElement): string[] {
  const item = itemAround(element);
  const title = item && titleOf(item);
  const heading = element.view.elements
    .slice(0, element.index)
    .filter(isTitle)
    .slice(-3)
    .findLast((each) => each.level !== 1 && sectionOf(each).elements.includes(element));
  const box = KINDS.find(
    (kind) =>
      /^(?:dialog|sidebar|menu|header|footer|form|table)$/.test(kind.id) &&
      lineOf(element)
        .slice(1)
        .some((outer) => kind.is(outer)),
  );
  return [
    title?.text &&
    (item?.role || peersOf(item as ViewElement).length > 1) &&
    title.labelFor === undefined &&
    !holds(element, title) &&
    !holds(title, element)
      ? `in the ${item?.role === 'row' ? 'row' : 'item'} for ${quote(short(title.text))}`
      : '',
    heading?.text ? `under ${quote(short(heading.text))}` : '',
    box ? `in the ${box.id}` : '',
  ].filter(Boolean);
}

/** Such as: button "Edit" in the row for "Ada". */
export const describe = (element: ViewElement): string =>
  [kindOf(element), nameOf(element) && quote(short(nameOf(element))), placesAround(element)[0]]
    .filter(Boolean)
    .join(' ');

/** Such as: the table under "Orders", with 3 rows from "Ada". */
export function describeList({ holder, members }: Pick<Collection, 'holder' | 'members'>): string {
  const [first] = members;
  const isTable = tableAround(holder) !== undefined && first?.role !== 'listitem';
  const start = first && (titleOf(first) ?? first).text;
  const count = isTable ? plural(members.length, 'row') : plural(members.length, 'entry', 'entries');
  const place = placesAround(holder).find((each) => each !== 'in the table' && each !== 'in the form');
  return `the ${isTable ? 'table' : 'list'}${place ? ` ${place}` : ''} (${count}${start ? `, from ${quote(short(start))}` : ''})`;
}

/** A vague subject whose readings disagree. */
export const severalLists = (phrase: Phrase, lists: readonly Pick<Collection, 'holder' | 'members'>[]): UnclearStep =>
  new UnclearStep(
    [
      `${shown(phrase)} fits ${lists.length} lists, and this is not true of each. Say which, as in: the table under "Orders".`,
      ...lists.slice(0, MAX_LISTED).map((list) => `  ${describeList(list)}`),
    ].join('\n'),
  );

/** Ways to say which element is meant, the plainest first. */
export function wordingsOf(element: ViewElement): Phrase[] {
  const kind = kindOf(element);
  const named = /^(?:element|text|row|card)$/.test(kind)
    ? quote(nameOf(element))
    : `the ${quote(nameOf(element).replace(/\s*[:*]$/, ''))} ${kind}`;
  return [named, ...placesAround(element).map((place) => `${named} ${place}`)];
}

/** `tryWording` confirms each suggestion on the page. */
export function ambiguity(
  phrase: Phrase,
  found: readonly Found[],
  tryWording: (wording: Phrase) => readonly Found[],
): UnclearStep {
  const lines = found.slice(0, MAX_LISTED).map(({ element, rival }, at) => {
    const [name, kind, bare] = [quote(nameOf(element)), kindOf(element), withoutArticle(phrase)];
    const wordings = [
      `the ${name} ${kind}`,
      ...placesAround(element).flatMap((place) => [`${phrase} ${place}`, `the ${name} ${kind} ${place}`]),
      `the ${ordinalWord(at)} ${bare}`,
      `the ${ordinalWord(at)} ${name} ${kind}`,
    ];
    const works = (wording: Phrase): boolean => {
      const [first, ...others] = tryWording(wording);
      return first?.element === element && others.length === 0;
    };
    const wording = rival ? undefined : wordings.find(works);
    return `  ${describe(element)}${wording ? `\n    write: ${plainText(wording)}` : ''}`;
  });
  const more = found.length > MAX_LISTED ? [`  and ${found.length - MAX_LISTED} more`] : [];
  const message = [`${shown(phrase)} fits ${plural(found.length, 'element')}.`, ...lines, ...more].join('\n');
  return new SeveralFit(message);
}

/** Its message has a wording for each element. */
export class SeveralFit extends UnclearStep {}

const shown = (phrase: Phrase): string => quote(plainText(unquote(phrase)));

/** The elements that a step with this need could use, those that resemble the phrase first. */
function candidatesFor(phrase: Phrase, scope: Scope, need: Need): ViewElement[] {
  const words = senses(phrase);
  const likeness = (element: ViewElement): number => {
    const name = senses(nameOf(element).slice(0, MAX_TEXT));
    const near = (word: string): number =>
      Math.max(0, ...name.map((other) => 1 - distance(word, other) / Math.max(word.length, other.length)));
    return words.reduce((sum, word) => sum + near(word) ** 3, 0) + (isOperable(element) ? 0.2 : 0);
  };
  return scope.elements
    .filter(
      (element) =>
        nameOf(element) &&
        namesOf(element).length + (element.icon?.length ?? 0) > 0 &&
        need({ element, score: FIT.exact, path: [] }, { fit: FIT.exact, name: nameOf(element) }).some(
          (found) => found.element === element,
        ),
    )
    .map((element) => ({ element, likeness: likeness(element) }))
    .sort((a, b) => b.likeness - a.likeness)
    .map(({ element }) => element);
}

/** The built-in understanding found no element. Only then is a model asked. */
export class NothingFits extends UnclearStep {
  readonly candidates: readonly ViewElement[];

  constructor(
    readonly phrase: Phrase,
    scope: Scope,
    need: Need,
  ) {
    const candidates = candidatesFor(phrase, scope, need);
    const [closest] = candidates;
    const listed = [...new Set(candidates.slice(0, 40).map(describe))].slice(0, MAX_LISTED).map((line) => `  ${line}`);
    const advice = closest
      ? [
          'The closest are:',
          ...listed,
          `If it is one of these, write it like: the ${quote(short(nameOf(closest)))} ${kindOf(closest)}. A locator in backticks works too.`,
        ]
      : ['There is no element of that kind.'];
    super(`nothing on the page fits ${shown(phrase)}. ${advice.join('\n')}`);
    this.candidates = candidates;
  }
}
