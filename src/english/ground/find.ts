import { cutsAt, hasQuotation, isQuoted, shape, unquote, type Cut } from '../read/quotes.js';
import { explains } from './context.js';
import { descriptionsOf, withoutArticle, type Description } from './description.js';
import { FIT, fitText, fitElement, NEAR_KIND, wording } from './fit.js';
import { columnOf } from './cells.js';
import { containersNamed, entriesCalled } from './containers.js';
import { collectionsIn, isAnyItem } from './collections.js';
import { isItem, itemAround, peersOf } from './items.js';
import { boxOf, listsMeant, readListPhrase } from './lists.js';
import { isOnSide, nearestTo, sideOf } from './sides.js';
import { isMessage, type Kind } from './kinds.js';
import { anchoredBy, inside, isTitle, type Scope, titleAround, type Waypoint } from './scopes.js';
import { holds, isChrome, isField, isWidget, lineOf, outermost, under, type ViewElement } from '../../model/view.js';

export interface Found extends Waypoint {
  readonly score: number;
  /** The containers that the sentence named, outermost first. */
  readonly path: readonly Waypoint[];
  /** What it spans, where that is not simply what it holds. */
  readonly elements?: readonly ViewElement[] | undefined;
  /** The text that names it, for a value. */
  readonly namedBy?: ViewElement | undefined;
  /** It only shows that the words fit more than one place. */
  readonly rival?: boolean | undefined;
}

/** What a step needs of its element. It turns what the words name into what the step can use, or into nothing. */
export interface Need {
  (
    found: Found,
    by: { readonly fit: number; readonly kind?: Kind | undefined; readonly name: string },
  ): readonly Found[];
  /** A cell can be named by its column. */
  readonly readsColumns?: boolean | undefined;
}

const BY_CONTEXT = 1.5;
const PLACE =
  /\s(?:in|inside(?: of)?|within|on|under|below|from|for|of|next to|beside|near|by|at|belonging to|against)\s/gi;
const CONTENT =
  /\s(?:containing|with(?: the)?(?: text| name)?|(?:that|which) (?:contains|has|shows|says|mentions)|showing|about|where \S+(?: \S+)? is)\s/gi;
const possessive = shape(`(?<owner>.+?)'s? (?<owned>.+)`);
const WHOLE_PAGE = /^(?:the |this )?(?:page|screen|site)$/i;

export const best = (found: readonly Found[]): Found[] => {
  const top = Math.max(...found.map(({ score }) => score));
  const tied = found
    .filter(({ score }) => score === top)
    .toSorted((a, b) => Number(a.rival ?? false) - Number(b.rival ?? false));
  return tied.filter(({ element }, at) => tied.findIndex((other) => other.element === element) === at);
};

/** What the first reading finds that finds anything. Later ones are not tried. */
export const firstFound = <Reading>(
  readings: readonly Reading[],
  read: (reading: Reading) => readonly Found[],
): Found[] => readings.reduce<Found[]>((found, reading) => (found.length > 0 ? found : [...read(reading)]), []);

/** The elements that fit a phrase best. Every word of the phrase has to be accounted for. */
export function find(phrase: string, scope: Scope, need: Need): Found[] {
  const descriptions = descriptionsOf(phrase);
  const whole = best(descriptions.flatMap((description) => described(description, scope, need)));
  if ((whole[0]?.score ?? 0) >= FIT.decorated) return whole;
  const onSide = (where: 'behind' | 'in front'): Found[] => {
    const { rest, side = '' } = sideOf(phrase, where) ?? {};
    const there: Need = (found, by) => need(found, by).filter(({ element }) => isOnSide(element, side));
    return rest ? nearestTo(side, find(rest, scope, Object.assign(there, { readsColumns: need.readsColumns }))) : [];
  };
  const { owner, owned } = possessive(phrase) ?? {};
  const places: Cut[] = [
    ...cutsAt(phrase, PLACE),
    ...(owner && owned ? [{ before: owned, at: 'of', after: owner }] : []),
  ];
  const found = best([
    ...whole,
    ...onSide('behind'),
    ...places.flatMap(({ before, after }) => findIn(before, after, scope, need)),
    ...cutsAt(phrase, CONTENT).flatMap(({ before, after }) => findIn(before, after, scope, need, 'text')),
  ]);
  const byWords = (): Found[] => best(descriptions.flatMap((description) => byContext(description, scope, need)));
  return firstFound([() => found, () => onSide('in front'), byWords], (read) => read());
}

/** Looks for `target` in the part of the page that `place` names. */
export function findIn(target: string, place: string, scope: Scope, need: Need, only?: 'text'): Found[] {
  if (WHOLE_PAGE.test(place)) return find(target, scope, need);
  const found = findInPlaces(target, placesOf(place, scope, only), need);
  if (found.length > 0 || scope.elements.every(isChrome)) return found;
  // A menu's entry comes last, as for "Add next to Products" on the page that is headed Products.
  const inMenus = anchoredBy(wording(withoutArticle(place)), { ...scope, elements: scope.elements.filter(isChrome) });
  return findInPlaces(
    target,
    inMenus.filter(({ item, fit }) => item?.role === 'row' && fit === FIT.exact),
    need,
  );
}

function findInPlaces(target: string, places: readonly Place[], need: Need): Found[] {
  const results = places.map(({ scopes, fit }) => {
    const found = firstFound(scopes, (each) => ownOf(find(target, each, need), each));
    // A place that is named less well makes the whole less certain, but never outweighs the target's own fit.
    return found.map((each) => ({ ...each, score: each.score - (FIT.exact - fit) / 20 }));
  });
  const found = results.flat();
  const [first] = found;
  if (!first) return [];
  // Two rows fit "Ada" even if only one has the button.
  const peers = first.path.flatMap(({ element }) => peersOf(element));
  const rivals = places.flatMap(({ item }, at) =>
    item && results[at]?.length === 0 && peers.includes(item) ? [item] : [],
  );
  return [...found, ...rivals.map((element) => ({ element, score: first.score, path: [], rival: true }))];
}

/** What stands under a product's heading belongs to the product, unless it is in the card of another. */
function ownOf(found: Found[], scope: Scope): Found[] {
  const anchor = scope.path.at(-1)?.anchor;
  // In "Ada's balance", the name is not the balance, though the markup may call both so.
  const others = found.filter(({ element, score }) => score > FIT.markup || !anchor || !holds(element, anchor));
  if (!anchor || anchor.level !== 1) return others.length > 0 ? others : found;
  const own = found.filter(({ element }) => {
    const item = itemAround(element);
    return (
      !item ||
      holds(item, anchor) ||
      !under(item).some((part) => part.level || (part.role === 'link' && part !== element))
    );
  });
  return found.some(({ path }) => path.length > scope.path.length) ? found : own;
}

export interface Place {
  readonly fit: number;
  readonly item?: ViewElement | undefined;
  /** From the narrowest to the widest. */
  readonly scopes: readonly Scope[];
}

/** Something that holds others. A title stands for its section. */
const asContainer: Need = (found, { kind, fit }) => {
  const { element } = found;
  if (isField(element) && kind) {
    // What is said of a field stands in the box that holds no other.
    const box = lineOf(element)
      .slice(1, 4)
      .findLast((outer) => outer.parent && outer.tag !== 'form' && under(outer).filter(isField).length === 1);
    return box ? [{ ...found, element: box }] : [];
  }
  if (isWidget(element) && !isItem(element)) return [];
  // A row's own header stands for the row.
  if (!kind && element.parent?.role === 'row') return [];
  if (kind || found.among) return kind && !kind.container ? [] : [found];
  return element.children.length > 0 && !isTitle(element) && element.parent && (element.name || fit === FIT.markup)
    ? [found]
    : [];
};

export function placesOf(phrase: string, scope: Scope, only?: 'text'): Place[] {
  const list = only ? undefined : readListPhrase(phrase);
  // "Products" is a name, and "the products" a list.
  if (list && (list.form ?? (list.isVague && /^[a-z]/.test(phrase)))) {
    const boxes = listsMeant(list, scope.elements).map((each) => boxOf(each, list));
    if (boxes.length > 0 || (list.isVague && list.form !== 'table' && /^the /i.test(phrase)))
      return boxes.map((element) => ({ fit: FIT.synonym, item: element, scopes: [inside(scope, { element })] }));
  }
  const containers = only ? [] : find(phrase, scope, asContainer).filter((found) => !found.rival);
  const outer = outermost(containers.map(({ element }) => element));
  const named: Place[] = containers
    .filter(({ element }) => outer.includes(element))
    .map((found) => ({ fit: found.score, item: found.element, scopes: [inside(found, found, found.elements)] }));
  const text = withoutArticle(phrase).replace(/ (?:page|screen)$/i, '');
  const anchored = hasQuotation(text) && !isQuoted(text) ? [] : anchoredBy(wording(text), scope);
  const isWeak = anchored.length === 0 && named.every(({ fit }) => fit < FIT.part);
  const entries = isWeak ? entriesCalled(text, scope) : [];
  if (entries.length > 0) return entries;
  return (named[0]?.fit ?? 0) >= (anchored[0]?.fit ?? 0) ? named : anchored;
}

/** Only what really holds things can show that it lacks one: a link to the cart is not the cart. */
export const regionsOf = (phrase: string, scope: Scope): Place[] =>
  placesOf(phrase, scope).filter(({ item, fit, scopes: [narrowest] }) => {
    const anchor = narrowest?.path.at(-1)?.anchor;
    // In "the Friends group", a box that its markup calls a group may merely stand near the word.
    if (fit <= FIT.markup - BY_CONTEXT) return false;
    if (!anchor) return !item || fit > FIT.markup || (item.tag !== 'form' && !isChrome(item) && !isMessage(item));
    const isTitled =
      titleAround(anchor) !== undefined && (fit >= FIT.synonym || wording(anchor.text ?? '').plain.length <= 3);
    return !isChrome(anchor) && (isTitled || (item !== undefined && item.text !== anchor.text));
  });

function described({ name, kind, position }: Description, scope: Scope, need: Need): Found[] {
  const usable = (found: Found, fit: number): readonly Found[] =>
    need({ said: unquote(name), ...found }, { fit, kind, name });
  if (position !== undefined) {
    const noun = kind ? (name || !/^(?:row|card)$/.test(kind.id) ? '' : kind.id === 'row' ? 'row' : 'item') : name;
    const lists = noun && !isQuoted(noun) ? collectionsIn(scope.elements, noun) : [];
    const score = FIT.synonym + (kind ? 0 : 0.25);
    if (lists.length > 0)
      return lists.flatMap(({ members }) => {
        const element = members.at(position);
        return element ? usable({ element, among: members, position, score, path: scope.path }, FIT.exact) : [];
      });
    if (noun && isAnyItem(noun)) return [];
    const fitting = described({ name, kind }, scope, need);
    const all = (
      best(fitting).length > 1 ? best(fitting) : fitting.filter(({ score }) => score >= FIT.part - NEAR_KIND)
    ).toSorted((a, b) => a.element.index - b.element.index);
    const chosen = all.at(position);
    if (!chosen) return [];
    const among = all.map(({ element }) => element);
    return [
      { ...chosen, path: scope.path, anchor: undefined, among, position, score: Math.min(chosen.score, FIT.synonym) },
    ];
  }
  if (kind?.container && name) {
    const boxes = best(containersNamed(name, kind, scope));
    const outer = outermost(boxes.map(({ element }) => element));
    return boxes.flatMap((found) => (outer.includes(found.element) ? usable(found, found.score) : []));
  }
  const sought = wording(name);
  return scope.elements.flatMap((element) => {
    const exactKind =
      !kind || kind.is(element) || (need.readsColumns && columnOf(element) && /^(?:column|text|field)$/.test(kind.id));
    // "the button" is any button, but "the section" is not any box.
    if (!exactKind && !((name || kind.container) && kind.passesFor?.(element))) return [];
    const fit = name
      ? Math.max(fitElement(sought, element), need.readsColumns ? fitText(sought, columnOf(element) ?? '') : FIT.none)
      : kind?.id === 'section' && element !== scope.path.at(-1)?.element
        ? FIT.none
        : FIT.synonym;
    const score =
      fit -
      (exactKind ? 0 : NEAR_KIND) -
      (/^(?:list|table|row|card)$/.test(kind?.id ?? '') && isChrome(element) ? 1 : 0);
    return fit ? usable({ element, score, path: scope.path }, fit) : [];
  });
}

/** "the billing email field": some words name the element, and the others where it is. */
function byContext({ name, kind, position }: Description, scope: Scope, need: Need): Found[] {
  if (position !== undefined || kind?.container) return [];
  const splits = cutsAt(name, /\s+/g).flatMap(
    ({ before, after }) =>
      [
        [after, before],
        [before, after],
      ] as const,
  );
  const readings = [...splits, ...(kind && name && kind.id !== 'button' ? [['', name] as const] : [])].filter(
    ([own, context]) => !cutsAt(` ${own} ${context} `, PLACE).length,
  );
  return readings.flatMap(([own, context]) => {
    const strict: Need = (found, by) => (by.fit >= FIT.synonym || by.fit === FIT.markup ? need(found, by) : []);
    const sought = { name: own, kind };
    const inPlace = placesOf(context, scope).flatMap(({ scopes: [narrowest], item }) =>
      narrowest && (own || item) && narrowest.path.at(-1)?.anchor?.level !== 1
        ? best(described(sought, narrowest, strict))
        : [],
    );
    const explained =
      own && inPlace.length === 0
        ? described(sought, scope, strict).filter(({ element }) => explains(element, context))
        : [];
    return [...inPlace, ...explained].map((found) => ({
      ...found,
      score: Math.min(found.score, FIT.part + BY_CONTEXT) - BY_CONTEXT,
    }));
  });
}
