import type { Scope } from '../ground/scopes.js';
import { singular } from '../../match/vocabulary.js';
import { isAnyItem, possibleCollections } from '../ground/collections.js';
import { withoutArticle } from '../ground/description.js';
import { find } from '../ground/find.js';
import { FIT } from '../ground/fit.js';
import { listsMeant, readListPhrase } from '../ground/lists.js';
import { type Check, type CheckOf, type Phrase, UnclearStep } from '../read/intent.js';
import { hasQuotation, mask, quote } from '../read/quotes.js';
import { apart } from '../read/several.js';
import { checkAbsent } from './absence.js';
import { assertPage } from './assert.js';
import { checkCount } from './counts.js';
import { checkEach, checkInColumn } from './each.js';
import { checkInList, checkListed, cutAtList } from './listed.js';
import { containing, expectedAddress, expectedText, matches } from './patterns.js';
import { propertiesIn } from './properties.js';
import { subjectsOf, toValue } from './read-value.js';
import { checkComparison, checkOrder, checkSorted } from './relations.js';
import { checkScreen } from './screens.js';
import type { StepContext } from './step-context.js';
import { checkState } from './states.js';
import { checkText } from './texts.js';

/** Finds what a check is about, and asserts it. */
export async function resolveCheck(context: StepContext, check: Check): Promise<void> {
  const several = await checksIn(context, check);
  for (const each of several ?? []) await resolveCheck(context, each);
  if (several) return;
  await refuseUnknownQuality(context, check.kind === 'each' ? check.check : check);
  const { negated } = check;
  switch (check.kind) {
    case 'address':
      return assertPage(context, 'URL', expectedAddress(check.value, check.extent), negated);
    case 'title':
      return assertPage(context, 'Title', expectedText(check.value, check.extent), negated);
    case 'screen':
      return checkScreen(context, check);
    case 'text':
      return checkTextOrEntry(context, check);
    case 'state':
      return checkState(context, check);
    case 'count':
      return checkCount(context, check);
    case 'presence':
      return checkPresence(context, check);
    case 'property':
      return checkProperty(context, check);
    case 'each':
      return checkEach(context, check);
    case 'compare':
      return checkComparison(context, check);
    case 'sorted':
      return checkSorted(context, check);
    case 'order':
      return checkOrder(context, check);
  }
}

/** Whatever "the total is not negative" reads, it is not the word "negative", so the check could never fail. */
async function refuseUnknownQuality(context: StepContext, check: Check): Promise<void> {
  if (check.kind !== 'text' || !check.negated || check.value.quoted) return;
  // Nor is it "Oslo yet" or "21 July 1978": only a name or an amount can stand for itself.
  const doubtful = check.extent === 'whole' ? /(?:^|\s)\p{Ll}|\d\S* \p{L}|\p{L} \d+\S* \d/u : /^\p{Ll}/u;
  if (!doubtful.test(check.value.text)) return;
  // What a text does not contain is a word, unless it is a plural such as "duplicates".
  if (check.extent !== 'whole' && singular(check.value.text) === check.value.text) return;
  const value = expectedText(check.value, check.extent);
  const isSeen = [await lookAtPage(context), ...context.earlier.scopes].some(({ elements }) =>
    elements.some(({ text, value: held, options = [] }) =>
      [text, held, ...options].some((each) => matches(value, each)),
    ),
  );
  if (!isSeen)
    throw new UnclearStep(
      `no page of this test has had the value "${check.value.text}", so denying it would prove nothing. If it is a text, put it in quotes.`,
    );
}

const lookAtPage = async (context: StepContext): Promise<Scope> => (await context.until(() => true)).scope;

/** "Ada and Bob are gone" is two checks, unless the page has one thing by that name, such as "Salt and pepper". */
async function checksIn(context: StepContext, check: Check): Promise<Check[] | undefined> {
  if (check.kind !== 'presence' && check.kind !== 'state' && check.kind !== 'text') return undefined;
  const isOneName = async (phrase: Phrase, isValue = false): Promise<boolean> => {
    const scope = await lookAtPage(context);
    const name = withoutArticle(cutAtList(phrase)?.what ?? phrase).toLowerCase();
    if (check.negated && check.kind !== 'state')
      return [scope, ...context.earlier.scopes].some(({ elements }) =>
        elements.some(({ text }) => text && [name, name.replace(/ \w+$/, '')].includes(text.toLowerCase())),
      );
    const isText = scope.elements.some(({ text }) => matches(containing(name), text));
    if (isValue || (isText && check.kind === 'presence')) return isText;
    return (
      find(phrase, scope, (found, { fit }) => (fit >= FIT.decorated && !found.element.column ? [found] : [])).length > 0
    );
  };
  const subjects =
    /\b(?:that|saying|with) /.test(check.target) || !/ and /i.test(check.target) ? undefined : apart(check.target);
  if (subjects && !(await isOneName(check.target))) return subjects.map((target) => ({ ...check, target }));
  if (check.kind !== 'text' || check.extent !== 'part' || check.value.quoted || !/ and /i.test(check.value.text))
    return undefined;
  const values = apart(check.value.text);
  return values && !(await isOneName(check.value.text, true))
    ? values.map((text) => ({ ...check, value: { text, quoted: false } }))
    : undefined;
}

async function checkPresence(context: StepContext, { target, negated, listed }: CheckOf<'presence'>): Promise<void> {
  if (/^(?:all|every|each|only|just|most|none)\b/i.test(target))
    throw new UnclearStep(
      'the page cannot say what all of them are. Count them, as in: there are 3 rows. If the words are a text, put them in quotes.',
    );
  const [noun = '', place] = target.replace(/^any /, '').split(/ in (.*)/);
  if (await checkInColumn(context, target, negated)) return;
  const isNoneListed =
    negated &&
    /^any [a-z ]+s(?: in |$)/.test(target) &&
    possibleCollections((await lookAtPage(context)).elements, noun).length > 0;
  const isAboutAny =
    isAnyItem(withoutArticle(noun)) && (negated ? !/^the .*[^s]$/i.test(target) : /^(?:an?|any|some) /.test(target));
  if (isAboutAny || isNoneListed)
    return checkCount(context, {
      noun: withoutArticle(noun),
      target: place,
      count: Number(!negated),
      bound: negated ? 'exactly' : 'at least',
      negated: false,
    });
  if (negated) return checkAbsent(context, target, listed);
  return listed && !cutAtList(target) ? checkListed(context, target) : checkInList(context, target);
}

/** "the list contains Ada" says what "Ada is in the list" says. */
async function checkTextOrEntry(context: StepContext, check: CheckOf<'text'>): Promise<void> {
  const { target, value, extent, negated } = check;
  if (context.wantsSubject) return checkText(context, check);
  const list = extent === 'part' ? readListPhrase(target) : undefined;
  if (
    extent === 'part' &&
    /^the \S+(?: \S+)? column$/i.test(mask(target)) &&
    (await checkInColumn(context, `${value.quoted ? quote(value.text) : value.text} in ${target}`, negated))
  )
    return;
  if (!list || !(list.isVague || (list.form && listsMeant(list, (await lookAtPage(context)).elements).length > 0)))
    return checkText(context, check);
  // A text that the list lacks need not have been seen, so it counts as quoted.
  const what =
    value.quoted || (negated && !hasQuotation(value.text) && !value.text.includes(' '))
      ? quote(value.text)
      : value.text;
  return (negated ? checkAbsent : checkInList)(context, `${what} in ${target}`);
}

/** "Order 1 has the status New" is about the Status of Order 1, and not about any "New" in its row. */
async function checkProperty(
  context: StepContext,
  { target, pair, otherwise, negated }: CheckOf<'property'>,
): Promise<void> {
  const { found } = await context.until((scope) => {
    const properties = readListPhrase(target)?.isVague ? [] : propertiesIn(pair, scope);
    const checks = properties.map(({ name, value, extent }): CheckOf<'text'> => ({
      kind: 'text',
      target: `the ${name} of ${target}`,
      value,
      extent,
      negated,
    }));
    const isOneText = scope.elements.some(({ text }) => text?.toLowerCase() === pair.toLowerCase());
    if (checks.length === 0 || isOneText) return otherwise.length > 0 ? [] : undefined;
    const check = checks.find((each) => subjectsOf(context, each.target, scope, toValue).length > 0);
    // Denied, the plain words would be missing from any row.
    return check ? [check] : negated ? undefined : [];
  });
  if (!found) throw new UnclearStep(`"${target}" has no one value for "${pair}" on this page.`);
  for (const check of found.length > 0 ? found : otherwise) await resolveCheck(context, check);
}
