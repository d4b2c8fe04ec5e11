import { link, type Chain, type Pattern } from '../../model/chain.js';
import { descriptionsOf, withoutArticle } from '../ground/description.js';
import type { Found, Need } from '../ground/find.js';
import { FIT, namesOf } from '../ground/fit.js';
import { collectionsIn, isAnyItem } from '../ground/items.js';
import { isTone, toneMarkup, TONES } from '../ground/kinds.js';
import { less } from '../ground/needs.js';
import { isTitle, type Scope } from '../ground/scopes.js';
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
import { cutsAt, isQuoted, quotationsIn, shape, unquote } from '../read/quotes.js';
import type { ResolvedCheck } from '../../model/resolved-step.js';
import { NothingFits } from './explain.js';
import { headingLimit, locate, locateAll, locatePath, withVisible } from './locate.js';
import { containing, expectedText, literal, matches, anyCount } from './patterns.js';
import type { StepContext } from './step-context.js';
import { findAny, some } from './target.js';

export const assert = (
  context: StepContext,
  matcher: ResolvedCheck['matcher'],
  locator: Chain | undefined,
  args: ResolvedCheck['args'] = [],
  negated?: boolean,
): Promise<void> => context.perform({ kind: 'check', matcher, locator, args, negated: negated || undefined });

export const assertShown = (context: StepContext, chain: Chain): Promise<void> =>
  assert(context, 'toBeVisible', [...withVisible(chain), link('first')]);

export const assertNone = (context: StepContext, chain: Chain): Promise<void> =>
  assert(context, 'toHaveCount', chain, [0]);

/** Of the page's address or title. */
export const assertPage = (
  context: StepContext,
  part: 'URL' | 'Title',
  expected: Pattern,
  negated?: boolean,
): Promise<void> => assert(context, `toHave${part}`, undefined, [expected], negated);

export const hasArticle = (phrase: Phrase): boolean => /^(?:the|an?|any|my|your) /.test(phrase);

const textOnly = shape('(?:the )?(?:text|words?|phrase):? (?<text>QUOTE)|(?:the |an? )?(?<bare>QUOTE)(?: text)?');

/** "the cart is shown" is not about a link to the cart, and loose words do not make a sentence true. */
const toSee =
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

export async function checkPresent(context: StepContext, phrase: Phrase): Promise<void> {
  const given = readLocator(phrase);
  if (given) return assertShown(context, given);
  const [spelled = phrase] = context.spellOut(phrase);
  const { text, bare } = textOnly(spelled) ?? {};
  const { before, after } = saying(spelled) ?? {};
  const quoted = text ?? bare ?? before ?? after;
  if (quoted) return checkQuoted(context, unquote(quoted));
  const need = toSee(spelled);
  const noun = withoutArticle(spelled);
  const isPlural = isAnyItem(noun) && /s$/i.test(noun);
  const read = (scope: Scope): readonly Found[] | undefined =>
    isPlural
      ? some(
          collectionsIn(scope.elements, noun).flatMap(({ members }) =>
            members[0] ? [{ element: members[0], among: members, position: 0, score: FIT.exact, path: [] }] : [],
          ),
        )
      : (some(findAny(context, phrase, scope, need).filter(({ rival }) => !rival)) ??
        some(/^[^a-z]/.test(spelled) ? literally(spelled, scope) : []));
  const { found: [found] = [], scope } = await context.until(read);
  if (!found) throw new NothingFits(phrase, scope, need);
  context.mention(spelled);
  await assertShown(context, [
    ...(await evidenceOf(context, found, spelled)),
    ...(found.among ? [] : headingLimit(found.path)),
  ]);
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
  const by =
    element && !shows(element)
      ? link('getByRole', element.role ?? '', { name: asWritten })
      : link('getByText', element?.recased ? containing(text) : asWritten);
  context.mention(`"${text}"`);
  await assertShown(context, [...(element?.view.frame ?? []), by]);
}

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
      ? anyCount(element.name)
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
