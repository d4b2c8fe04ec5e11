import { link, type Chain, type Pattern } from '../../model/chain.js';
import { withoutArticle } from '../ground/description.js';
import { best, find, regionsOf, type Found } from '../ground/find.js';
import { FIT } from '../ground/fit.js';
import {
  collectionsIn,
  isAnyItem,
  noneOf,
  NOTHING,
  noticeOfNone,
  possibleCollections,
  type Collection,
} from '../ground/collections.js';
import { readListPhrase } from '../ground/lists.js';
import { NOT_A_NOTICE } from './within.js';
import { KINDS } from '../ground/kinds.js';
import type { Scope } from '../ground/scopes.js';
import { toCounter } from '../ground/subjects.js';
import { innermost, isChrome, outermost, under, type ViewElement } from '../../model/view.js';
import { senses } from '../../match/vocabulary.js';
import { type Bound, type CheckOf, Contradicted, UnclearStep } from '../read/intent.js';
import { readLocator } from '../read/locator.js';
import { shape } from '../read/quotes.js';
import { describeList, severalLists } from './explain.js';
import { headingLimit, locate, locateAll, locatePath, withVisible } from './locate.js';
import { counterOf, countOf, matches } from './patterns.js';
import { assert, assertNone, assertShown } from './assert.js';
import type { StepContext } from './step-context.js';
import { findAny, narrowed } from './target.js';

type Count = Omit<CheckOf<'count'>, 'kind'>;

type Listing = Pick<Collection, 'holder' | 'members'> & { readonly sure?: boolean };

type Tally =
  | { readonly by: 'counter'; readonly found: Found }
  | { readonly by: 'words'; readonly scope: Scope }
  | { readonly by: 'emptiness'; readonly scope: Scope; readonly notice: ViewElement }
  | { readonly by: 'members'; readonly scope: Scope; readonly lists: readonly Listing[] };

const MAX_COUNTER_RANGE = 200;
const kindOf = shape(
  `(?:.+ )?(?:${KINDS.filter(({ id }) => !/^(?:row|card|section|text)$/.test(id))
    .map(({ words }) => words)
    .join('|')})(?:e?s)?`,
);

/** Counts by the first of these that the page has: a counter or badge, the elements themselves, or words that count them. */
export async function checkCount(context: StepContext, check: Count): Promise<void> {
  const { noun, target, count, bound, negated } = check;
  const given = readLocator(noun) ?? (target ? readLocator(target)?.concat(link('locator', ':scope > *')) : undefined);
  if (given) return assertNumber(context, given, check);
  const { found: tally, scope } = await context.until((now) => tallyIn(context, now, check));
  if (!tally) {
    const hint =
      target && regionsOf(target, scope).length === 0
        ? `nothing on the page fits "${target}"`
        : `the page shows no list or counter of "${noun}"`;
    throw new UnclearStep(
      `${hint}. To check a text, put it in quotes; to count elements, give a locator in backticks, as in: there are 3 \`.result\` elements.`,
    );
  }
  if (tally.by === 'counter')
    return assert(
      context,
      'toHaveText',
      withVisible(await locate(context.page, tally.found, true)),
      [counterWithin(count, bound, /[$£€]/.test(tally.found.element.text ?? ''))],
      negated,
    );
  const base = await locatePath(
    context.page,
    tally.scope.path,
    tally.by === 'members' ? (tally.lists[0]?.holder as ViewElement) : (tally.scope.elements[0] as ViewElement),
  );
  if (tally.by === 'words') return assertShown(context, [...base, link('getByText', countOf(count, noun))]);
  if (tally.by === 'emptiness') {
    if (negated || (count > 0 && bound !== 'at most')) throw new Contradicted(`the page says "${tally.notice.text}".`);
    const says = NOTHING.test(tally.notice.text ?? '')
      ? link('getByText', tally.notice.text ?? '', { exact: true })
      : link('getByText', { regex: noneOf(noun).source, flags: 'i' });
    return assertShown(context, [...base, says]);
  }
  const { lists } = tally;
  if (lists.length > 1 && !lists.every((list) => holdsFor(check, list))) throw severalLists(target ?? noun, lists);
  for (const list of lists) await countMembers(context, list, tally.scope.path, base, check);
  // When a search finds nothing, another list may take the place of a list that was only guessed.
  const none = { regex: noneOf(noun).source, flags: 'i' };
  if (
    !allowsNone(check) &&
    lists.some(({ sure }) => sure === false) &&
    !scope.elements.some(({ text }) => matches(none, text))
  )
    await assertNone(context, withVisible([link('getByText', none)]));
}

async function countMembers(
  context: StepContext,
  list: Listing,
  path: Scope['path'],
  base: Chain,
  check: Count,
): Promise<void> {
  context.tell(`counted ${describeList(list)}`);
  const mayBeEmpty = allowsNone(check);
  const holder =
    mayBeEmpty || list.members.length === 0 ? await locate(context.page, { element: list.holder, path }, true) : base;
  // A list that is gone has no entries either.
  if (mayBeEmpty) await assert(context, 'toBeAttached', holder);
  const members =
    list.members.length > 0
      ? await locateAll(context.page, holder, mayBeEmpty ? list.holder : path.at(-1)?.element, list.members)
      : [...holder, link('locator', ':scope > *')];
  const limit =
    mayBeEmpty || list.members.some((member) => under(member).some(({ level }) => level)) ? [] : headingLimit(path);
  await assertNumber(context, [...members, ...limit, ...(check.count <= 1 ? [NOT_A_NOTICE] : [])], check);
}

function assertNumber(context: StepContext, members: Chain, { count, bound, negated }: Count): Promise<void> {
  const shown = withVisible(members);
  if (bound === 'exactly') return assert(context, 'toHaveCount', shown, [count], negated);
  if (bound === 'at least' && count === 0) throw new UnclearStep('"at least 0" is always true.');
  return assert(
    context,
    'toBeVisible',
    [...shown, link('nth', bound === 'at least' ? count - 1 : count)],
    [],
    negated !== (bound === 'at most'),
  );
}

function counterWithin(count: number, bound: Bound, besidePrice: boolean): Pattern {
  if (bound === 'exactly') return counterOf(count, besidePrice);
  if (count > MAX_COUNTER_RANGE || besidePrice)
    throw new UnclearStep('this counter can only be checked for an exact number.');
  const below = Array.from({ length: bound === 'at least' ? count : count + 1 }, (_, each) => each).join('|');
  return {
    regex:
      bound === 'at most' ? `^\\D*(?:${below})(?![.,]?\\d|\\+|[kK]\\b)` : `^\\D*(?!(?:${below || '-'})(?![\\d,]))\\d`,
    flags: '',
  };
}

function tallyIn(context: StepContext, page: Scope, check: Count): Tally | undefined {
  const { target, noun } = check;
  if (!target) return tallyOf(page, check);
  const aboutItself =
    isAnyItem(noun) ||
    senses(noun).every((sense) => /^(?:new|unread|message)$/.test(sense) || senses(target).includes(sense));
  const [counter, ...others] =
    aboutItself && !/^(?:row|line)s?$/i.test(noun) && !readListPhrase(target)?.isVague
      ? findAny(context, target.replace(/ (?:badge|count(?:er)?|icon)$/i, ''), page, toCounter)
      : [];
  if (counter && others.every(({ element }) => element.text === counter.element.text))
    return { by: 'counter', found: counter };
  const [spelled = target] = context.spellOut(target);
  const isTheList =
    isAnyItem(withoutArticle(spelled).replace(/ (?:list|table|page)$/i, '')) || /^the (?:list|search)$/i.test(spelled);
  const places = regionsOf(spelled, page).flatMap(({ scopes }) => scopes.slice(-1));
  const tallies = (places.length === 0 && isTheList ? [page] : places).flatMap(
    (place) => tallyOf(place, check, place !== page) ?? [],
  );
  const lists = tallies.flatMap((tally) => (tally.by === 'members' ? tally.lists : []));
  if (tallies.length > 1 && lists.length > 1) return { by: 'members', scope: page, lists };
  // "the counter shows 2 items left" is a text.
  const [named] =
    tallies.length === 0 && isPlain(check)
      ? narrowed(best(find(spelled, page, (found) => (matches(anyCountOf(noun), found.element.text) ? [found] : []))))
      : [];
  return (
    tallies[0] ??
    (named?.element.parent && {
      by: 'words',
      scope: { elements: [named.element], path: [...named.path, { element: named.element.parent }] },
    })
  );
}

const allowsNone = ({ count, bound, negated }: Count): boolean => negated || count === 0 || bound === 'at most';

const holdsFor = ({ count, bound, negated }: Count, { members: { length } }: Listing): boolean =>
  negated !== (bound === 'exactly' ? length === count : bound === 'at least' ? length >= count : length <= count);

const isPlain = ({ bound, negated }: Count): boolean => bound === 'exactly' && !negated;

const anyCountOf = (noun: string): Pattern => ({
  regex: countOf(987, noun).regex.replace('987', '\\d[\\d,]*'),
  flags: 'i',
});

function tallyOf(scope: Scope, check: Count, inPlace = false): Tally | undefined {
  const { noun } = check;
  const lists = (allowsNone(check) ? possibleCollections : collectionsIn)(scope.elements, noun);
  const named = lists.filter((list) => list.named);
  if (named.length > 0) return { by: 'members', scope, lists: named };
  if (kindOf(noun) && !isAnyItem(noun)) {
    const single = noun.replace(/(?<=x)es$|s$/i, '');
    const members = outermost(
      best(find(single, scope, (found, { kind, fit }) => (kind && fit >= FIT.synonym ? [found] : [])))
        .map(({ element }) => element)
        .sort((a, b) => a.index - b.index),
    );
    if (members[0]?.parent) return { by: 'members', scope, lists: [{ holder: members[0].parent, members }] };
  }
  const own = scope.elements.filter(
    (element) => element.hasOwnText && (inPlace || !isChrome(element) || !isAnyItem(noun)),
  );
  const saysCount = scope.elements.some(
    (element) =>
      (element.text?.length ?? 0) < 200 &&
      (inPlace || !isChrome(element) || !isAnyItem(noun)) &&
      element.parent &&
      matches(anyCountOf(noun), element.text),
  );
  if (saysCount && isPlain(check) && (lists.length === 0 || inPlace)) return { by: 'words', scope };
  if (lists.some(({ members }) => members.length > 0)) return { by: 'members', scope, lists };
  const [notice] = innermost(own.filter((element) => NOTHING.test(element.text ?? '')));
  if (notice && (isAnyItem(noun) || senses(noun).every((sense) => senses(notice.text ?? '').includes(sense))))
    return { by: 'emptiness', scope, notice };
  if (lists.length > 0) return { by: 'members', scope, lists };
  const none = noticeOfNone(scope.elements, noun);
  return none && { by: 'emptiness', scope, notice: none };
}
