import { holds, isChrome, type ViewElement } from '../../model/view.js';
import { senses } from '../../match/vocabulary.js';
import { amountOf, areComparable, stepsBetween } from '../ground/amounts.js';
import { type Collection, collectionsIn, isInNotice } from '../ground/collections.js';
import type { Need } from '../ground/find.js';
import { titleOf } from '../ground/items.js';
import { listsMeant, readListPhrase } from '../ground/lists.js';
import type { Scope } from '../ground/scopes.js';
import { type CheckOf, type Phrase, type Relation, UnclearStep } from '../read/intent.js';
import { isQuoted, quote, unquote } from '../read/quotes.js';
import { assert } from './assert.js';
import { describe, describeList, NothingFits, short } from './explain.js';
import { isComment } from './listed.js';
import { locate } from './locate.js';
import { literal } from './patterns.js';
import { judge, listsCalled, readValue, valueOfEntry } from './read-value.js';
import type { StepContext } from './step-context.js';
import { findAny } from './target.js';

/** Sums of decimal fractions are not exact. */
const ROUNDING = 1e-9;
const MAX_QUOTED = 8;

export const quoteAll = (texts: readonly string[]): string =>
  texts
    .slice(0, MAX_QUOTED)
    .map((text) => quote(short(text)))
    .join(', ') + (texts.length > MAX_QUOTED ? ', …' : '');

export const note = (context: StepContext, target: Phrase, name: string): Promise<void> =>
  judge(context, (scope) => {
    const { text, account } = readValue(context, target, scope);
    if (!text) throw new UnclearStep(`${target} is empty, so there is nothing to remember.`);
    context.notes.set(name, { target, text });
    return { holds: true, account };
  });

/** Throws where the two cannot be compared, since neither answer would then be true. */
export function relates(
  text: string,
  { relation, by }: { relation: Relation; by?: Phrase | undefined },
  other: string,
): boolean {
  const [own, theirs, step] = [amountOf(text), amountOf(other), by === undefined ? undefined : amountOf(unquote(by))];
  if (relation === 'the same as' && !(own && theirs) && by === undefined) return text === other;
  if (
    !own ||
    !theirs ||
    !areComparable(own, theirs) ||
    (by !== undefined && !(step && areComparable(own, step) && step.unit !== '%'))
  )
    throw new UnclearStep(
      `${quoteAll([text])} and ${quoteAll([other])} cannot be compared. Each has to be one number, in one unit, or a date.`,
    );
  const lead = own.value - theirs.value;
  if (step) return Math.abs((relation === 'less than' ? -lead : lead) - step.value) < ROUNDING;
  return {
    'more than': lead > 0,
    'less than': lead < 0,
    'at least': lead >= 0,
    'at most': lead <= 0,
    'the same as': lead === 0,
  }[relation];
}

export const literalIn = (phrase: Phrase): string | undefined =>
  isQuoted(phrase) || amountOf(phrase) ? unquote(phrase) : undefined;

export function checkComparison(context: StepContext, check: CheckOf<'compare'>): Promise<void> {
  const { target, to, negated } = check;
  const earlier = [...context.notes.values()].findLast((each) => senses(each.target).join() === senses(target).join());
  if (to === undefined && !earlier)
    throw new UnclearStep(`it has no earlier value to compare with. Add a step before the change: remember ${target}.`);
  const given = to === undefined ? earlier?.text : literalIn(to);
  return judge(context, (scope) => {
    const own = readValue(context, target, scope);
    const other =
      given === undefined
        ? readValue(context, to ?? '', scope)
        : { text: given, account: `held it against ${quote(short(given))}` };
    if (given === undefined && own.account === other.account)
      throw new UnclearStep('both sides are read from one element.');
    return { holds: relates(own.text, check, other.text) !== negated, account: `${own.account}, and ${other.account}` };
  });
}

export const checkSorted = (
  context: StepContext,
  { target, by, descending, negated }: CheckOf<'sorted'>,
): Promise<void> =>
  judge(context, (scope) => {
    const phrase = readListPhrase(target ?? by);
    const named = phrase ? listsMeant(phrase, scope.elements) : listsCalled(target ?? by, scope);
    const withValues = (target ? named : collectionsIn(scope.elements, 'entries')).flatMap((list) => {
      const values = list.members.map((member) => valueOfEntry(member, by));
      return values.every((value) => value !== undefined) ? { list, values } : [];
    });
    const goesByTitle = withValues.length === 0 && (!target || /^(?:name|title)$/i.test(by));
    const readings = goesByTitle
      ? named.map((list) => ({ list, values: list.members.map((member) => titleOf(member)?.text ?? '') }))
      : withValues;
    if (readings.length === 0)
      throw new UnclearStep(
        `no list on the page has a value for "${unquote(by)}" in each entry. Use the words of its column.`,
      );
    const verdicts = readings.map(({ list, values }) => {
      const steps = stepsBetween(values);
      if (!steps)
        throw new UnclearStep(`${quoteAll(values)} have no plain order. They have to be numbers, dates or words.`);
      if (!steps.some(Boolean))
        throw new UnclearStep(`${describeList(list)} has no two different values, so any order would do.`);
      return {
        holds: !steps.includes(descending ? 1 : -1) !== negated,
        account: `read ${quoteAll(values)} from ${describeList(list)}`,
      };
    });
    return (
      verdicts.find(({ holds }) => !holds) ?? {
        holds: true,
        account: verdicts.map(({ account }) => account).join(', and '),
      }
    );
  });

const toPlace: Need = (found, { kind }) =>
  (kind ?? found.among ?? found.element.hasOwnText) &&
  !isChrome(found.element) &&
  !isInNotice(found.element) &&
  !isComment(found.element)
    ? [found]
    : [];

/** In reading order, whatever the order of the markup. */
function standsBefore(
  { middle: [x, y] = [0, 0] }: ViewElement,
  { middle: [otherX, otherY] = [0, 0] }: ViewElement,
): boolean {
  return Math.abs(y - otherY) > 8 ? y < otherY : x < otherX;
}

/** The list that has both texts, once each and in this order, on the screen as in its markup. */
function listInOrder(early: string, late: string, { elements }: Scope): Collection | undefined {
  const [one, other] = [early, late].map((text) => {
    const [only, ...others] = elements.filter((each) => each.hasOwnText && each.text?.includes(text));
    return only?.text === text && others.every(isChrome) ? only : undefined;
  });
  if (!one || !other || one.index > other.index || !standsBefore(one, other)) return undefined;
  return collectionsIn(elements, 'entries').find(({ holder }) => holds(holder, one) && holds(holder, other));
}

/** Two quoted entries of one list make an assertion, which a generated test can hold. Any other order is judged. */
export async function checkOrder(context: StepContext, check: CheckOf<'order'>): Promise<void> {
  const [early, late] = [unquote(check.target), unquote(check.before)];
  const isPlain = !check.negated && isQuoted(check.target) && isQuoted(check.before);
  const list = isPlain ? (await context.until((scope) => listInOrder(early, late, scope), 0)).found : undefined;
  if (!list) return judgeOrder(context, check);
  // On another day, a style could show the entries in another order than the markup has.
  context.doAfresh('reading');
  context.tell(`found ${quote(early)} before ${quote(late)} in ${describeList(list)}`);
  const regex = `^(?:(?!${literal(late)})[^])*${literal(early)}[^]*${literal(late)}`;
  const holder = await locate(context.page, { element: list.holder, path: [] }, true);
  await assert(context, 'toHaveText', holder, [{ regex, flags: '' }]);
}

const judgeOrder = (context: StepContext, { target, before, negated }: CheckOf<'order'>): Promise<void> =>
  judge(context, (scope) => {
    const [early = [], late = []] = [target, before].map((phrase) => {
      const found = findAny(context, phrase, scope, toPlace).filter(({ rival }) => !rival);
      if (found.length === 0) throw new NothingFits(phrase, scope, toPlace);
      return found.map(({ element }) => element);
    });
    const pairs = early.flatMap((one) => late.map((other) => ({ one, other, isBefore: standsBefore(one, other) })));
    if (pairs.some(({ one, other }) => one.view !== other.view))
      throw new UnclearStep('the two stand in different frames.');
    const { one, other, isBefore } =
      pairs.find((pair) => pair.isBefore === negated) ?? (pairs[0] as (typeof pairs)[number]);
    return {
      holds: isBefore !== negated,
      account: `found ${describe(one)} ${isBefore ? 'before' : 'after'} ${describe(other)}`,
    };
  });
