// Checks that something is in a list, where the list is only vaguely named.
import { isChrome, lineOf, mainHeading, under, holds, type ViewElement } from '../../model/view.js';
import { type Collection, isInNotice, NOTHING, noticeOfNone, possibleCollections } from '../ground/collections.js';
import { isColumnHeader } from '../ground/cells.js';
import { find, type Need } from '../ground/find.js';
import { FIT } from '../ground/fit.js';
import { readLocator } from '../read/locator.js';
import { itemAround } from '../ground/items.js';
import { TONES } from '../ground/kinds.js';
import { boxOf, type ListPhrase, listsMeant, readListPhrase } from '../ground/lists.js';
import { inside, type Scope, titleAround } from '../ground/scopes.js';
import { type Phrase, UnclearStep } from '../read/intent.js';
import { cutsAt, hasQuotation, isQuoted, quote } from '../read/quotes.js';
import { written } from '../read/values.js';
import { describeList, NothingFits, severalLists } from './explain.js';
import { locate } from './locate.js';
import { expectedText, matches } from './patterns.js';
import { checkPresent, hasArticle, toSee } from './presence.js';
import type { StepContext } from './step-context.js';
import { assertWithin, showsWithin } from './within.js';

const IN = /\s(?:in|inside|within|on|among|from)\s/gi;

/** "Ada in the list" as "Ada" and "the list". */
export function cutAtList(phrase: Phrase): { what: Phrase; place: Phrase; list: ListPhrase } | undefined {
  const cut = cutsAt(phrase, IN).at(-1);
  const list = cut && readListPhrase(cut.after);
  return cut && list ? { what: cut.before, place: cut.after, list } : undefined;
}

const isLiteral = (phrase: Phrase): boolean => isQuoted(phrase) || (!hasArticle(phrase) && !hasQuotation(phrase));

/** In a list, "Table" is the name of an entry, and no kind of element. */
const toEntry =
  (phrase: Phrase): Need =>
  (found, by) =>
    by.kind && !by.name && /^\p{Lu}/u.test(phrase) ? [] : toSee(phrase)(found, by);

export const noList = (place: Phrase, { noun }: ListPhrase, { elements }: Scope): UnclearStep => {
  const notice = noticeOfNone(elements, noun)?.text;
  return new UnclearStep(
    `this is not a page with ${place}${notice ? `: it says ${quote(notice)}` : ', or nothing marks its entries. To check a text anywhere, write: "Ada" is shown'}.`,
  );
};

/** It has to be in every list that the words could mean. */
export async function checkInList(context: StepContext, phrase: Phrase): Promise<void> {
  const [spelled = phrase] = context.spellOut(phrase);
  const cut = cutAtList(spelled);
  if (!cut) return checkPresent(context, phrase);
  const { what, place, list } = cut;
  const value = written(what);
  const patternIn = (box: ViewElement) =>
    expectedText(value, 'part', { ignoreCase: under(box).some(({ recased }) => recased) });
  const says = (each: Collection): boolean =>
    isLiteral(what) &&
    (each.members.length > 0 || NOTHING.test(value.text)) &&
    showsWithin(boxOf(each, list), patternIn(each.holder));
  const has = (each: Collection): boolean =>
    says(each) ||
    (!isQuoted(what) &&
      each.members.length > 0 &&
      find(what, inside({ path: [] }, { element: boxOf(each, list) }), toEntry(what)).length > 0);
  const { scope } = await context.until(({ elements }) => {
    const lists = listsMeant(list, elements);
    return (lists.length > 0 ? lists.every(has) : !list.isVague) || undefined;
  });
  const lists = listsMeant(list, scope.elements);
  if (lists.length === 0 && list.isVague) throw noList(place, list, scope);
  if (lists.length > 1 && lists.some(has) && !lists.every(has)) throw severalLists(place, lists);
  if (!isLiteral(what) || (lists.every(has) && !lists.every(says)) || lists.length === 0)
    return checkPresent(context, phrase);
  context.mention(what);
  for (const each of lists) {
    const element = boxOf(each, list);
    context.tell(`looked in ${describeList(each)}, and ${says(each) ? 'found' : 'did not find'} ${quote(value.text)}`);
    const base = await locate(context.page, { element, path: [] }, true);
    await assertWithin(context, element, base, { text: patternIn(element), said: value.text, negated: false });
  }
}

/** It is about the list, and no entry of one: the page's title, or its word on an action or a search. */
export function isComment(element: ViewElement): boolean {
  const { text = '' } =
    lineOf(element).findLast((outer) => isInNotice(outer) && (outer.text?.length ?? 0) < 200) ?? element;
  const title = titleAround(element);
  if (isInNotice(element)) return TONES.success.text.test(text) || NOTHING.test(text);
  const sentence = lineOf(element)
    .slice(0, 2)
    .find(
      (outer) =>
        /\b(?:results?|match\w*|search\w*|found) (?:\w+ )?for\b/i.test(outer.text ?? '') &&
        (outer.text?.length ?? 0) < 100,
    );
  return (
    !itemAround(element) &&
    (sentence !== undefined || (title !== undefined && title === mainHeading(element.view.elements)))
  );
}

/** "Ada is listed": in some list, or else by itself and in no heading, message or menu. */
export async function checkListed(context: StepContext, phrase: Phrase): Promise<void> {
  const [spelled = phrase] = context.spellOut(phrase);
  const value = written(spelled);
  const text = expectedText(value, 'part');
  const isEntry = (element: ViewElement): boolean =>
    !isChrome(element) &&
    !isInNotice(element) &&
    !isComment(element) &&
    !isColumnHeader(element) &&
    (!titleAround(element) || !!itemAround(element));
  const need: Need = (found, by) =>
    found.path.length > 0 ||
    found.among ||
    (isEntry(found.element) && (by.fit > FIT.part || by.kind || itemAround(found.element)))
      ? toEntry(spelled)(found, by)
      : [];
  const kind = readListPhrase(spelled);
  const read = ({ elements, path }: Scope): Collection | 'elsewhere' | undefined => {
    if (readLocator(spelled) || (kind && (kind.isVague || listsMeant(kind, elements).length > 0))) return 'elsewhere';
    const entries = isLiteral(spelled)
      ? elements.filter((each) => each.hasOwnText && matches(text, each.text) && isEntry(each))
      : [];
    const list = possibleCollections(elements, 'entries').find(({ members }) =>
      members.some((member) => entries.some((each) => holds(member, each))),
    );
    return list ?? (find(spelled, { elements, path }, need).length > 0 ? 'elsewhere' : undefined);
  };
  const { found, scope } = await context.until(read);
  if (!found) throw new NothingFits(phrase, scope, need);
  if (found === 'elsewhere') {
    // On another day, a message or a menu could have the words that the locator asks for.
    if (!kind && cutsAt(spelled, /\s(?:in|under) /gi).length === 0) context.doAfresh('reading');
    return checkPresent(context, phrase);
  }
  context.mention(spelled);
  context.tell(`looked in ${describeList(found)}, and found ${quote(value.text)}`);
  const base = await locate(context.page, { element: found.holder, path: [] }, true);
  await assertWithin(context, found.holder, base, { text, said: value.text, negated: false });
}
