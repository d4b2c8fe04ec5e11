import { link, type Chain, type Pattern } from '../../model/chain.js';
import { descriptionsOf } from '../ground/description.js';
import type { Found, Need } from '../ground/find.js';
import { FIT, namesOf } from '../ground/fit.js';
import { collectionsIn, isInNotice, NOTHING } from '../ground/collections.js';
import { isColumnHeader } from '../ground/cells.js';
import { itemAround } from '../ground/items.js';
import { listsMeant, readListPhrase } from '../ground/lists.js';
import { valueBeside } from '../ground/subjects.js';
import { singular } from '../../match/vocabulary.js';
import { assertShown } from './assert.js';
import { isMessage, isTone, toneMarkup, TONES } from '../ground/kinds.js';
import { less } from '../ground/needs.js';
import { isTitle, titleAround, type Scope } from '../ground/scopes.js';
import {
  innermost,
  isChrome,
  isField,
  isOperable,
  isWidget,
  under,
  widgetAround,
  type ViewElement,
} from '../../model/view.js';
import type { Phrase } from '../read/intent.js';
import { readLocator } from '../read/locator.js';
import { cutsAt, hasQuotation, isQuoted, quotationsIn, shape, unquote } from '../read/quotes.js';
import { NothingFits } from './explain.js';
import { headingLimit, locate, locateAll, locatePath } from './locate.js';
import { containing, expectedText, literal, matches, anyCount, reported, withChosen } from './patterns.js';
import { checkQuotedMessage, toneIn } from './quoted-message.js';
import type { StepContext } from './step-context.js';
import { findAny, some } from './target.js';

export const hasArticle = (phrase: Phrase): boolean => /^(?:the|an?|any|my|your) /.test(phrase);

const textOnly = shape('(?:the )?(?:text|words?|phrase):? (?<text>QUOTE)|(?:the |an? )?(?<bare>QUOTE)(?: text)?');

const isIndefinite = (phrase: Phrase): boolean => /^(?:an?|any|some) /.test(phrase);

/** "an attachment" and "the attachments" are what the word stands for, and not the word. */
const standsForRecords = (phrase: Phrase, name: string): boolean =>
  /^[a-z]/.test(name) && (isIndefinite(phrase) || singular(name) !== name);

/** A heading, a counter or a menu entry merely has the word. An entry, a labelled value or a box with content has the thing. */
function isRecord(element: ViewElement, fit: number): boolean {
  const { text = '' } = element;
  if (isChrome(element) || isInNotice(element) || NOTHING.test(text) || /(?<![\d.,])0(?![\d.,])/.test(text))
    return false;
  if (fit === FIT.markup)
    return (
      !text ||
      under(element).some(
        (part) =>
          part.hasOwnText &&
          !titleAround(part) &&
          widgetAround(part)?.role !== 'button' &&
          !/^(?:no|none)\b/i.test(part.text ?? ''),
      )
    );
  const value =
    /:\s*(\S.*)|\s(\S*\d\S*)$/.exec(text)?.slice(1).find(Boolean) ??
    (isTitle(element) ? undefined : valueBeside(element)?.text);
  if (value !== undefined && !widgetAround(element)) return !/^(?:no|none|n\/a)\b|^\W*0?\W*$/i.test(value);
  // An entry "Versions" leads to them, and is none of them.
  const item = fit >= FIT.decorated && singular(text) !== text ? undefined : itemAround(element);
  return (
    item !== undefined &&
    !isColumnHeader(element) &&
    widgetAround(element)?.role !== 'button' &&
    collectionsIn(element.view.elements, 'entries').some(({ members }) => members.includes(item))
  );
}

/** "the cart is shown" is not about a link to the cart, and loose words do not make a sentence true. */
export const toSee =
  (phrase: Phrase): Need =>
  (found, { fit, kind, name }) => {
    const { element } = found;
    const isEmpty =
      !element.text &&
      !under(element).some((part) => isWidget(part) || /^(?:img|svg|canvas|video|iframe)$/.test(part.tag));
    if (!element.parent || (isEmpty && !/^(?:spinner|image)$/.test(kind?.id ?? ''))) return [];
    const inOrder =
      !name || [...namesOf(element), found.anchor?.text].some((text) => matches(containing(unquote(name)), text));
    if (isQuoted(name) && !inOrder) return [];
    if (kind?.id === 'section' && !name) return [];
    if (kind && !name && /^(?:row|card|list|table)$/.test(kind.id) && found.path.length === 0 && isChrome(element))
      return [];
    if (!kind && !found.among && standsForRecords(phrase, name) && !isRecord(element, fit)) return [];
    if (kind || found.among) return fit === FIT.part && !inOrder && !kind?.container ? [] : [found];
    if (fit === FIT.markup) return hasArticle(phrase) && !widgetAround(element) && !isChrome(element) ? [found] : [];
    if (fit === FIT.part && !inOrder) return [];
    const leadsThere =
      hasArticle(phrase) &&
      !isQuoted(name) &&
      found.path.length === 0 &&
      (isChrome(element) ||
        widgetAround(element)?.role === 'button' ||
        (widgetAround(element) && fit === FIT.part && /^(?:go|view|open|show|see)\b/i.test(element.text ?? '')));
    return leadsThere ? [] : [less({ ...found, said: unquote(name) }, element.hasOwnText ? 0 : 0.25)];
  };

/** A message that nothing marks as one is known by its words alone. */
const saying = shape(
  '(?:the |an? )?(?:(?:\\w+ )?(?:message|text|notice|notification|error|warning|confirmation):? (?:saying |reading |that says |containing )?(?<after>QUOTE)|(?<before>QUOTE) (?:\\w+ )?(?:message|notice|notification|error|warning|confirmation))',
);

const reporting = shape(
  '(?:the |an? )?(?:\\w+ )?(?:message|notice|notification|error|warning|confirmation|alert|toast),? (?:(?:saying|stating|confirming|telling me|that says)(?: that)?|that) (?<words>[^"]+)',
);

export async function checkPresent(context: StepContext, phrase: Phrase): Promise<void> {
  const given = readLocator(phrase);
  if (given) return assertShown(context, given);
  const [spelled = phrase] = context.spellOut(phrase);
  const { text, bare } = textOnly(spelled) ?? {};
  const { before, after } = saying(spelled) ?? {};
  const quoted = text ?? bare ?? before ?? after;
  const tone = toneIn(spelled);
  if (quoted && tone) return checkQuotedMessage(context, tone, { text: unquote(quoted), quoted: true }, 'part');
  if (quoted) return checkQuoted(context, unquote(quoted));
  const { words } = reporting(spelled) ?? {};
  if (words) return checkReported(context, spelled, words);
  const need = toSee(spelled);
  const list =
    readListPhrase(spelled) ??
    (isIndefinite(spelled) && !hasQuotation(spelled) ? readListPhrase(`${spelled}s`) : undefined);
  const read = (scope: Scope): readonly Found[] | undefined => {
    const lists = list ? listsMeant(list, scope.elements) : [];
    if (lists.length === 0 && !list?.isVague)
      return (
        some(findAny(context, phrase, scope, need).filter(({ rival }) => !rival)) ??
        some(/^[^a-z]/.test(spelled) && !list ? literally(spelled, scope) : [])
      );
    const firsts = lists.flatMap(({ members }) =>
      members[0] ? { element: members[0], among: members, position: 0, score: FIT.exact, path: [] } : [],
    );
    return firsts.length === lists.length ? some(firsts) : undefined;
  };
  const { found: [found] = [], scope } = await context.until(read);
  if (!found) throw new NothingFits(phrase, scope, need);
  context.mention(spelled);
  await assertShown(context, [
    ...(await evidenceOf(context, found, spelled)),
    ...(found.among ? [] : headingLimit(found.path)),
  ]);
}

/** "a message that the product was added": a message has these words in this order, and nothing that denies them. */
async function checkReported(context: StepContext, phrase: Phrase, words: string): Promise<void> {
  const pattern = reported(words);
  const { found: [message] = [], scope } = await context.until(({ elements }) =>
    some(
      innermost(
        elements.filter((element) => (isInNotice(element) || isMessage(element)) && matches(pattern, element.text)),
      ),
    ),
  );
  if (!message)
    throw new NothingFits(phrase, scope, (each) => (each.element.hasOwnText && isInNotice(each.element) ? [each] : []));
  await assertShown(context, [...message.view.frame, link('getByText', pattern)]);
}

const literally = (text: string, { elements }: Scope): Found[] =>
  innermost(elements.filter((element) => element.hasOwnText && matches(containing(text), element.text))).map(
    (element) => ({
      element,
      said: text,
      score: FIT.part,
      path: [],
    }),
  );

async function checkQuoted(context: StepContext, text: string): Promise<void> {
  const asWritten = expectedText({ text, quoted: true }, 'part');
  const shows = (element: ViewElement): boolean =>
    matches(element.recased ? containing(text) : asWritten, element.text);
  const isLabelled = (element: ViewElement): boolean =>
    isWidget(element) && element.role !== undefined && !element.text && matches(asWritten, element.name);
  const { scope } = await context.until(() => true);
  const element = scope.elements.findLast(shows) ?? scope.elements.find(isLabelled);
  const chosenIn = element
    ? undefined
    : scope.elements.find(({ options, value }) => options && matches(asWritten, value));
  if (chosenIn) return assertShown(context, [...chosenIn.view.frame, ...withChosen(asWritten)]);
  const by =
    element && !shows(element)
      ? link('getByRole', element.role ?? '', { name: asWritten })
      : link('getByText', element?.recased ? containing(text) : asWritten);
  context.mention(`"${text}"`);
  await assertShown(context, [...(element?.view.frame ?? []), by]);
}

/** To Playwright, the glyph of an icon font is part of a name. */
const besideIcons = (name: Pattern, { icon }: ViewElement): Pattern =>
  icon?.length ? { ...name, regex: name.regex.replace(/^\^(.*)\$$/s, '^\\W*$1\\W*$$') } : name;

/** A locator that holds only as long as the sentence is true, so that a replay checks the same thing. */
async function evidenceOf(context: StepContext, found: Found, phrase: Phrase): Promise<Chain> {
  const { element, said = '', anchor } = found;
  if (found.among) {
    const base = await locatePath(context.page, found.path, element);
    const all = await locateAll(context.page, base, found.path.at(-1)?.element, found.among);
    return [...all, link('nth', found.position ?? 0)];
  }
  const isQuote = quotationsIn(phrase).includes(said);
  const patternFor = (text: string | undefined, recased?: boolean): Pattern | '' | undefined =>
    said && matches(containing(said), text)
      ? expectedText({ text: said, quoted: isQuote }, 'part', { ignoreCase: recased })
      : text && {
          regex: `^\\s*${literal(text)
            .replaceAll('\\s+', '\\s*')
            .replace(/\d+/g, /\d/.test(said) ? '$&' : '\\d+')}`.replace(anchor ? '^\\s*' : /^$/, ''),
          flags: 'i',
        };
  const path = found.path.filter((each) => each.element !== element || isTitle(each.anchor ?? element) || each.among);
  const base = await locatePath(context.page, path, element);
  const tone = descriptionsOf(cutsAt(phrase, /\s(?:in|for|under|on|next to|containing|with)\s/g)[0]?.before ?? phrase)
    .map(({ kind }) => kind?.id)
    .find(isTone);
  const byMarkup = tone && toneMarkup(element, tone);
  const loose = patternFor(element.name, element.recased);
  // "Save" must not come to mean "Save as draft".
  const name =
    loose && isWidget(element) && element.name && !/\d/.test(said) && matches(loose, element.name)
      ? besideIcons(anyCount(element.name), element)
      : loose;
  const namedByText =
    said && element.text && namesOf(element).includes(element.text) && !isField(element) && found.score > FIT.markup;
  const words =
    (anchor ? patternFor(anchor.text, anchor.recased) : namedByText && patternFor(element.text, element.recased)) ||
    undefined;
  if (
    element.role &&
    name &&
    !anchor &&
    (isOperable(element) || element.level || element.role === 'img') &&
    said &&
    !tone
  )
    return [...base, link('getByRole', element.role, { name })];
  const isPlainText =
    !tone &&
    words &&
    element.hasOwnText &&
    !anchor &&
    !element.role &&
    !/\b(?:message|banner|toast|alert)\b/i.test(phrase);
  if (isPlainText) return [...base, link('getByText', words)];
  const own =
    byMarkup && element.classes?.join().toLowerCase().includes(byMarkup)
      ? [...base, link('locator', `[class*=${byMarkup} i]`)]
      : await locate(context.page, found, true);
  const hasText =
    words ??
    (tone && !byMarkup
      ? { regex: TONES[tone].text.source, flags: 'i' }
      : element.text
        ? { regex: '\\S', flags: '' }
        : undefined);
  const notError =
    tone === 'success' ? [link('filter', { hasNotText: { regex: TONES.error.text.source, flags: 'i' } })] : [];
  return [...own, ...(hasText ? [link('filter', { hasText })] : []), ...notError];
}
