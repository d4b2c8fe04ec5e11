import { type Chain, link } from '../../model/chain.js';
import { descriptionsOf, withoutArticle } from '../ground/description.js';
import { placesOf, type Found, type Need } from '../ground/find.js';
import { fieldOf, shownIn } from '../ground/cells.js';
import { titleOf } from '../ground/items.js';
import { judge, subjectsOf, valueIn } from './read-value.js';
import { assertWithin, holdsValues, showsWithin } from './within.js';
import type { Scope } from '../ground/scopes.js';
import { labelIn, toCounter, toRead } from '../ground/subjects.js';
import {
  holds,
  isChrome,
  isField,
  isOperable,
  mainHeading,
  outermost,
  under,
  type ViewElement,
} from '../../model/view.js';
import { type CheckOf, type Phrase, UnclearStep } from '../read/intent.js';
import { readLocator } from '../read/locator.js';
import { unquote } from '../read/quotes.js';
import { checkCount } from './counts.js';
import { NothingFits } from './explain.js';
import { checkFlag } from './flags.js';
import { locate, locatePath, withVisible } from './locate.js';
import { expectedText, matches } from './patterns.js';
import { assert, assertNone, assertPage, assertShown } from './assert.js';
import { checkQuotedMessage, toneIn } from './quoted-message.js';
import type { StepContext } from './step-context.js';
import { findAny, only, some } from './target.js';

const MAX_READINGS = 8;

const isMessageWord = (phrase: Phrase): boolean =>
  descriptionsOf(phrase).some(({ kind }) => /^(?:message|error|success|warning|banner)$/.test(kind?.id ?? ''));

export async function checkText(context: StepContext, check: CheckOf<'text'>): Promise<void> {
  const { target, extent, negated } = check;
  const value =
    check.value.quoted || extent !== 'whole'
      ? check.value
      : { ...check.value, text: check.value.text.replace(/^the /, '') };
  const given = readLocator(target);
  if (given) {
    const isInput =
      /^(?:input|textarea)\b|getBy(?:Label|Placeholder)|'(?:textbox|searchbox|spinbutton)'/.test(
        unquote(withoutArticle(target)).replace(/^page\./, ''),
      ) || / (?:field|input)$/.test(target);
    return assertText(context, withVisible(given), isInput, { ...check, value });
  }
  if (/^(?:the )?(?:title|header)$/i.test(target) && !negated) {
    const { scope } = await context.until(() => true);
    const says = (text?: string): boolean => matches(expectedText(value, extent), text);
    if (says(mainHeading(scope.elements)?.text)) return checkText(context, { ...check, target: 'the heading' });
    if (/title/i.test(target) && says(scope.elements[0]?.view.title))
      return assertPage(context, 'Title', expectedText(value, extent));
  }
  // A link to the cart lacks everything that is in the cart, so only the element itself can show what it lacks.
  const need: Need = Object.assign(
    (...[found, by]: Parameters<Need>) =>
      toRead(extent)(found, by).filter(
        ({ element }) => !negated || by.kind || found.among || isField(element) || !isOperable(element),
      ),
    { readsColumns: true },
  );
  // "The cart count" is shown by the cart, but "the record count" by no record.
  const owner = target.replace(/ (?:count(?:er)?|badge|amount|value|label|number|page)$/i, '');
  const isAnyEntry = descriptionsOf(owner).some(
    ({ name, kind, position }) => !name && position === undefined && /^(?:row|card)$/.test(kind?.id ?? ''),
  );
  const read = (scope: Scope): readonly Found[] | undefined => {
    const found =
      some(subjectsOf(context, target, scope, need)) ??
      (isAnyEntry ? undefined : some(findAny(context, owner, scope, need)));
    // A filter or a form has a field by the same name as the value that the page shows.
    const shown: Need = Object.assign(
      (...args: Parameters<Need>) =>
        need(...args).filter(
          ({ element, namedBy }) =>
            !args[1].kind && !holdsValues(element) && !isField(element) && (namedBy ?? element.column),
        ),
      { readsColumns: true },
    );
    const [first] = found ?? [];
    const rivals =
      first && isField(first.element)
        ? findAny(context, target, scope, shown).filter(({ score, rival }) => !rival && score >= first.score - 1)
        : [];
    return found && [...found, ...rivals];
  };
  // "the cart shows 2" is about its counter, and not about any 2 in it.
  const isNumber = !value.quoted && /^\d+$/.test(value.text) && extent === 'part';
  if (
    isNumber &&
    (await context.until((scope) => some(findAny(context, target, scope, toCounter)), 0)).found?.length === 1
  )
    return checkCount(context, { target, noun: 'items', count: Number(value.text), bound: 'exactly', negated });
  if (extent === 'whole' && (await checkRowHas(context, { ...check, value }))) return;
  const isMessage = isMessageWord(target) && !negated;
  const mentions = ({ text }: ViewElement): boolean => matches(expectedText(value, 'part'), text);
  const { found, scope } = await context.until(
    (now) => read(now) ?? (isMessage && value.quoted && now.elements.some(mentions) ? [] : undefined),
  );
  if (!found)
    throw new NothingFits(target, scope, (each) => (each.element.hasOwnText || isField(each.element) ? [each] : []));
  const tone = toneIn(target);
  if (found.length === 0 && tone) return checkQuotedMessage(context, tone, value, extent);
  if (found.length === 0) return assertShown(context, [link('getByText', expectedText(value, extent))]);
  // Of several messages, "the message says" is about any.
  const speaking = isMessage ? (some(found.filter(({ element }) => mentions(element))) ?? found).slice(0, 1) : found;
  const holdsOf = (each: Found): boolean =>
    !each.rival && matches(expectedText(value, extent, { ignoreCase: negated }), valueIn(each)) !== negated;
  // Where the words have several readings, the check has to hold under each.
  const subjects =
    speaking.length <= MAX_READINGS && speaking.every(holdsOf) ? speaking : [only(speaking, target, scope, need)];
  context.mention(target);
  for (const subject of subjects)
    await checkSubject(context, extent === 'whole' ? cellMeant(subject, check) : subject, { ...check, value });
}

/** "the first row is Pizza" is about the row's title, unless another column has that value and no title does. */
function cellMeant(subject: Found, { value }: CheckOf<'text'>): Found {
  const row = subject.path.at(-1);
  if (!row?.among || row.element.role !== 'row' || titleOf(row.element) !== subject.element || subject.said)
    return subject;
  const says = (element?: ViewElement): boolean => !!element && matches(expectedText(value, 'whole'), shownIn(element));
  const column = row.among.some((each) => says(titleOf(each)))
    ? undefined
    : row.among.flatMap(({ children }) => children).find(says)?.column;
  const cell = row.element.children.find((each) => column && each.column === column);
  return cell ? { ...subject, element: fieldOf(cell) ?? cell } : subject;
}

/** A value that is drawn as a picture is known by the picture's own text, or not at all. */
const checkPicture = (
  context: StepContext,
  element: ViewElement,
  { value, extent, negated }: CheckOf<'text'>,
): Promise<void> =>
  judge(context, () => {
    const text = shownIn(element);
    if (!text) throw new UnclearStep('its value is a picture without a text, which cannot be read.');
    return {
      holds: matches(expectedText(value, extent, { ignoreCase: negated }), text) !== negated,
      account: `looked at a picture, and found "${text}"`,
    };
  });

async function checkSubject(context: StepContext, subject: Found, check: CheckOf<'text'>): Promise<void> {
  const { negated } = check;
  const { element } = subject;
  // "5 items" and "5.00" are 5, so neither can also be "not 5".
  const deniesAmount = negated && /^\D?[\d.,]+$/.test(check.value.text);
  const value = deniesAmount ? { ...check.value, quoted: false } : check.value;
  const extent = deniesAmount ? 'part' : check.extent;
  if (
    !context.wantsSubject &&
    !element.text &&
    !isField(element) &&
    under(element).some(({ tag }) => /^(?:img|svg|i)$/.test(tag))
  )
    return checkPicture(context, element, check);
  if (isField(element) && element.tag !== 'div') return checkValue(context, subject, { ...check, value });
  const label = subject.namedBy === element ? labelIn(element.text) : undefined;
  const ignoreCase = negated || under(element).some(({ recased }) => recased);
  // A box of many texts never equals one word, so "the ticket is not closed" has to be true of each.
  const isBox = under(element).filter(({ hasOwnText }) => hasOwnText).length > 1 && !label;
  const expected = expectedText(value, negated && isBox ? 'part' : extent, {
    label,
    ignoreCase,
  });
  for (const part of partsToRead(subject, (each) => showsWithin(each, expected), negated)) {
    const locator = withVisible(await locate(context.page, part, true));
    // To Playwright, the text of a box has every option of its lists, and no value of its fields.
    // Entries that stand side by side run together in it too.
    const isByParts =
      extent === 'part' && isBox && (negated || isChrome(part.element)) && showsWithin(part.element, expected);
    if ((holdsValues(part.element) || isByParts) && !context.wantsSubject)
      await assertWithin(context, part.element, locator, { text: expected, said: value.text, negated });
    else
      await assert(
        context,
        'toHaveText',
        locator,
        part.element.host === undefined ? [expected, { useInnerText: true }] : [expected],
        negated,
      );
  }
}

/** "order 1001 is Paid": one of the row's cells says just that. */
async function checkRowHas(context: StepContext, { target, value, negated }: CheckOf<'text'>): Promise<boolean> {
  const { scope } = await context.until(() => true);
  const [row, ...others] = placesOf(context.spellOut(target)[0] ?? target, scope);
  const path = row?.scopes[0]?.path ?? [];
  const isRow =
    row?.item?.role === 'row' && row.item.children.filter(({ text }) => text).length > 2 && path.at(-1)?.anchor;
  if (
    !row?.item ||
    !isRow ||
    others.length > 0 ||
    findAny(context, target, scope, toRead('whole')).some(
      ({ element, namedBy }) => !holds(row.item as ViewElement, element) || element.column || namedBy,
    )
  )
    return false;
  if (await checkFlag(context, row.item, path, { value, negated })) return true;
  const base = await locatePath(context.page, path, row.item);
  const text = expectedText(value, 'whole', { ignoreCase: negated });
  await assertWithin(context, row.item, base, { text, said: value.text, negated });
  return true;
}

/** A section that is only a run of siblings has no element of its own to assert on. */
function partsToRead(subject: Found, says: (element: ViewElement) => boolean, negated: boolean): Found[] {
  const { element, elements, path } = subject;
  if (!elements || elements.length === element.end - element.index) return [subject];
  const within = new Set(elements);
  const parts = outermost(elements.filter((each) => each.text && under(each).every((part) => within.has(part))));
  return (negated ? parts : [parts.find(says) ?? parts.at(-1) ?? element]).map((part) => ({
    element: part,
    path: [...path, subject],
    score: subject.score,
  }));
}

export async function checkValue(context: StepContext, field: Found, check: CheckOf<'text'>): Promise<void> {
  const locator = await locate(context.page, field);
  const { tag, options } = field.element;
  if (!options) return assertText(context, locator, /^(?:input|textarea)$/.test(tag), check);
  if (check.negated && check.extent === 'part')
    return assertNone(context, [
      ...locator,
      link('locator', 'option'),
      link('filter', { hasText: expectedText(check.value, 'part') }),
    ]);
  return assertText(context, [...locator, link('locator', 'option:checked')], false, { ...check, extent: 'whole' });
}

const assertText = (context: StepContext, chain: Chain, isInput: boolean, check: CheckOf<'text'>): Promise<void> =>
  assert(
    context,
    isInput ? 'toHaveValue' : 'toHaveText',
    chain,
    [expectedText(check.value, check.extent, { ignoreCase: check.negated && !isInput })],
    check.negated,
  );
