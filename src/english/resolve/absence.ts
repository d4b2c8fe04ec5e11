import { byRoleAndName, cssSelectors } from '../../locators/element-locators.js';
import { link, type Chain } from '../../model/chain.js';
import { descriptionsOf, withoutArticle, type Description } from '../ground/description.js';
import { find, regionsOf, type Found, type Need } from '../ground/find.js';
import { FIT } from '../ground/fit.js';
import type { Kind } from '../ground/kinds.js';
import { innermost, isChrome, isWidget, type ViewElement } from '../../model/view.js';
import { plainWords, singular } from '../../match/vocabulary.js';
import { Contradicted, UnclearStep, type Phrase } from '../read/intent.js';
import { readLocator } from '../read/locator.js';
import { cutsAt, hasQuotation, isQuoted, mask, quote, shape, unquote } from '../read/quotes.js';
import { noticeOfNone, possibleCollections } from '../ground/collections.js';
import { itemAround } from '../ground/items.js';
import { boxOf, type ListPhrase, listsMeant, readListPhrase } from '../ground/lists.js';
import { inside, type Scope } from '../ground/scopes.js';
import { ANY_OF_KIND, css, withText } from './any-of-kind.js';
import { describe, short } from './explain.js';
import { isComment, noList } from './listed.js';
import { locatePath, withVisible } from './locate.js';
import { VISIBLE } from '../../locators/generate.js';
import { acrossLines, anyCase, anyWording, containing, matches, withChosen } from './patterns.js';
import { assert, assertNone } from './assert.js';
import { hasArticle, toSee } from './presence.js';
import type { StepContext } from './step-context.js';

const PLACED = /\s(?:in|inside|within|on|under|among|from|for|of|next to|beside)\s/gi;
const rowFor = shape(
  "(?:the |an? |any )?(?:row|item|card|entry|line|result|record)s? (?:for|with|containing|of|named|called) (?<name>.+)|(?<owner>.+)'s? (?:row|card|entry)",
);
const anything: Need = (found) => (found.element.parent ? [found] : []);

/**
 * Not finding an element proves nothing if it was never understood. So an absence is sought as widely as the words allow,
 * and an element that is only described has to have been seen, or to be of a kind that pages mark alike.
 */
export async function checkAbsent(context: StepContext, phrase: Phrase, listed = false): Promise<void> {
  const given = readLocator(phrase);
  if (given) return assertNone(context, withVisible(given));
  const [spelled = phrase] = context.spellOut(phrase);
  const { scope } = await context.until(() => true);
  const cut = cutsAt(spelled, PLACED).findLast(
    ({ before, after }) =>
      (readListPhrase(after)?.isVague && !rowFor(spelled)) ||
      (/^(?:the|my|your) |^["“'‘]|'s /i.test(after) && !rowFor(`${before} for x`)?.name?.match(/^x$/)) ||
      (!rowFor(spelled) && descriptionsOf(before).some(({ kind }) => kind)),
  );
  const what = cut?.before ?? spelled;
  const list = cut ? readListPhrase(cut.after) : listed ? readListPhrase('the list') : undefined;
  const regions = cut && !list?.isVague ? regionsOf(cut.after, scope).flatMap(({ scopes }) => scopes.slice(-1)) : [];
  if (
    cut &&
    list?.isVague &&
    ![scope, ...context.earlier.scopes].some(
      ({ elements }) => listsMeant(list, elements, true).length > 0 || noticeOfNone(elements, list.noun),
    )
  )
    throw noList(cut.after, list, scope);
  if (cut && regions.length === 0 && !list?.isVague)
    throw new UnclearStep(
      `nothing on the page fits "${unquote(cut.after)}", so what it lacks cannot be checked. Go to where it is shown first.`,
    );
  // In a list, "Image" is the name of an entry, and no kind of element.
  const isEntryName = list !== undefined && /^\p{Lu}/u.test(what) && !hasQuotation(what);
  const { name, owner } = rowFor(what) ?? {};
  const description: Description =
    (name ?? owner)
      ? { name: withoutArticle(name ?? owner ?? '') }
      : (descriptionsOf(what).find(({ kind, position }) => kind && position === undefined && !isEntryName) ?? {
          name: withoutArticle(what),
        });
  const seen = [scope, ...context.earlier.scopes].flatMap((each) =>
    find(what, each, anything).filter(({ element }) => !hasArticle(what) || description.kind || !isChrome(element)),
  );
  const typedEarlier = description.name !== '' && matches(containing(unquote(description.name)), context.earlier.text);
  const isLiteral =
    isQuoted(description.name) ||
    name !== undefined ||
    owner !== undefined ||
    (!description.kind && !hasArticle(what) && /^[^a-z]/.test(description.name));
  const isKnownKind =
    description.kind &&
    Object.hasOwn(ANY_OF_KIND, description.kind.id) &&
    (!description.kind.container || !description.name);
  const isPositional =
    descriptionsOf(what).some(({ position }) => position !== undefined) && !isQuoted(description.name);
  if (
    (seen.length === 0 &&
      !typedEarlier &&
      ((!isLiteral && !isKnownKind) || (isLiteral && saysMoreThanName(description.name, scope)))) ||
    (isPositional && (seen.length === 0 || seen.some(({ among }) => among))) ||
    descriptionsOf(what).length === 0
  )
    throw new UnclearStep(
      `"${unquote(what)}" has not been seen in this test, so not finding it would prove nothing. Put its text in quotes, as in: "Welcome back" is not shown.`,
    );
  const options = [
    ...soughtWidely(description),
    ...(isQuoted(description.name) ? [] : seen.slice(0, 4).flatMap((found) => byMarkup(found, description.kind))),
  ];
  if (options.length === 0)
    throw new UnclearStep(`"${unquote(what)}" has nothing to know it by. Put some of its text in quotes.`);
  const text = isQuoted(description.name) ? anyCase(unquote(description.name)) : anyWording(description.name);
  const mentions = description.name
    ? innermost(scope.elements.filter((element) => element.hasOwnText && matches(text, element.text)))
    : [];
  const lists = list?.isVague ? listsToSearch(context, list, mentions, scope) : undefined;
  const places = lists ?? (regions.length > 0 ? regions : undefined);
  const bases = places
    ? await Promise.all(places.map(({ path, elements }) => locatePath(context.page, path, elements[0] as ViewElement)))
    : [...new Set(scope.elements.map(({ view }) => view.frame))];
  const sought = (places ?? [scope]).flatMap(({ elements }) => elements);
  const chosen =
    description.name && !description.kind && sought.some((element) => element.options) ? [withChosen(text)] : [];
  const distinct = [...new Map([...options, ...chosen].map((option) => [JSON.stringify(option), option])).values()];
  const where =
    places?.map(({ elements: [box] }) => `the ${describe(box as ViewElement)}`).join(' and ') || 'the whole page';
  const [first] = mentions.filter((element) => sought.includes(element));
  context.tell(
    `looked in ${where} for ${quote(short(unquote(what)))}, and found ${first && !description.kind ? describe(first) : 'none'}`,
  );
  for (const base of bases) {
    // A place that is gone lacks everything.
    if (places && base.length > 0) await assert(context, 'toBeAttached', base);
    const union = distinct.reduce((all, chain) => [...all, link('or', { chain })]);
    const within = base.length > 0 && distinct.length > 1 ? [link('locator', { chain: union })] : union;
    await assertNone(context, [...base, ...within, VISIBLE]);
  }
  // A sentence and its denial never both pass.
  const stillThere = (now: Scope): ViewElement | undefined =>
    (isQuoted(what) || lists
      ? []
      : find(list?.isVague ? what : spelled, now, toSee(spelled)).filter(({ rival }) => !rival)
    )[0]?.element ??
    now.elements.find(
      (element) =>
        description.name &&
        element.accepts === 'text' &&
        itemAround(element)?.role === 'row' &&
        matches(text, element.value) &&
        (!places || sought.some(({ ref }) => ref === element.ref)),
    );
  const { found: isGone, scope: last } = stillThere(scope)
    ? await context.until((now) => !stillThere(now) || undefined)
    : { found: true, scope };
  if (!isGone) throw new Contradicted(`the page shows ${describe(stillThere(last) as ViewElement)}.`);
}

/** "Ada with the role Admin" and "Customer Ada" are the text of no element, so neither would ever be found. */
function saysMoreThanName(name: string, { elements }: Scope): boolean {
  const cuts = isQuoted(name) ? [] : cutsAt(name, /\s+/g);
  const isEntry = (part: string): boolean =>
    /^\p{Lu}/u.test(part) &&
    elements.some((element) => element.text === part && itemAround(element) && !isChrome(element));
  // "Duplicates" and "Negative totals" describe entries, and quote none.
  const last = cuts.at(-1)?.after ?? name;
  if (!isQuoted(name) && singular(last) !== last && (last === name || /^\p{Ll}/u.test(last))) return true;
  return cuts.some(
    ({ before, after }) =>
      mask(before).endsWith("'s") ||
      /^(?:with|without|as|at|by|in|on|that|which|who|whose|where|twice)\b/.test(after) ||
      isEntry(after) ||
      (isEntry(before) && /^\p{Ll}/u.test(after)),
  );
}

/**
 * "The list" may be any list, a menu included, so the whole page is searched, and undefined stands for that. Only a
 * list that calls itself by the noun, or a mere comment such as "Ada was deleted", narrows the search.
 */
function listsToSearch(
  context: StepContext,
  list: ListPhrase,
  mentions: readonly ViewElement[],
  scope: Scope,
): Scope[] | undefined {
  const meant = listsMeant(list, scope.elements, true);
  const isAnyList = list.noun === 'entries';
  const isRival = (element: ViewElement): boolean =>
    list.noun === 'rows' && isChrome(element) && itemAround(element)?.role === 'row';
  const isSure = !isAnyList && meant.length > 0 && meant.every(({ sure }) => sure) && !mentions.some(isRival);
  const isAside = (element: ViewElement): boolean =>
    isComment(element) || (!isAnyList && isChrome(element) && !isRival(element));
  if (!isSure && (mentions.length === 0 || !mentions.every(isAside))) return undefined;
  const lists = isSure ? meant : possibleCollections(scope.elements, 'entries');
  if (!isSure) context.doAfresh(lists.length > 0 ? 'reading' : 'judgement');
  return lists.map((each) => inside({ path: [] }, { element: boxOf(each, list) }));
}

function soughtWidely({ name, kind }: Description): Chain[] {
  const text = unquote(name);
  const pattern = !name ? undefined : isQuoted(name) ? anyCase(text) : anyWording(text);
  const ofKind = kind && ANY_OF_KIND[kind.id]?.(pattern);
  if (!pattern) return ofKind ?? [];
  const marked =
    kind?.container && !isQuoted(name) && /^[a-z]+$/.test(plainWords(text).join(''))
      ? ['class', 'id', 'aria-label'].map((attribute) =>
          plainWords(text)
            .map((word) => `[${attribute}*=${word} i]`)
            .join(''),
        )
      : [];
  const isControl = kind && !kind.container && ofKind;
  return [
    ...(ofKind ?? [[link('getByText', pattern)]]),
    ...(!kind ? [[link('getByLabel', pattern)]] : []),
    ...(!isControl && /^\p{L}/u.test(text)
      ? [[css(':has(> br)'), link('filter', { hasText: acrossLines(text) })]]
      : []),
    ...(marked.length > 0 && !isControl && !/^(?:row|card)$/.test(kind?.id ?? '') ? [withText(marked.join(', '))] : []),
  ];
}

/** An element that was seen is also known by its own text or markup, which the sentence may not mention. */
function byMarkup({ element, anchor, score }: Found, kind: Kind | undefined): Chain[] {
  const [id] = cssSelectors(element).filter(
    (selector) =>
      selector.startsWith('#') || (kind?.container && !/^(?:row|card|dialog)$/.test(kind.id)) || score <= FIT.markup,
  );
  const text = (anchor ?? element).text;
  const isRowOrControl = /^(?:row|card)$/.test(kind?.id ?? '') || isWidget(element);
  return [
    ...(isWidget(element) ? byRoleAndName(element) : []),
    ...(id && !isRowOrControl ? [element.text ? withText(id) : [css(id)]] : []),
    ...(text && text.length < 80 && !isRowOrControl && kind?.id !== 'dialog'
      ? [[link('getByText', text, { exact: true })]]
      : []),
  ];
}
