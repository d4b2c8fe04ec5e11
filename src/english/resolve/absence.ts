import { byRoleAndName, cssSelectors } from '../../locators/element-locators.js';
import { link, type Chain, type Link, type Pattern } from '../../model/chain.js';
import { descriptionsOf, withoutArticle, type Description } from '../ground/description.js';
import { find, regionsOf, type Found, type Need } from '../ground/find.js';
import { FIT } from '../ground/fit.js';
import { TONES, type Kind } from '../ground/kinds.js';
import { isChrome, isWidget, type ViewElement } from '../../model/view.js';
import { plainWords } from '../../match/vocabulary.js';
import { UnclearStep, type Phrase } from '../read/intent.js';
import { readLocator } from '../read/locator.js';
import { cutsAt, isQuoted, shape, unquote } from '../read/quotes.js';
import { locatePath, withVisible } from './locate.js';
import { VISIBLE } from '../../locators/generate.js';
import { acrossLines, anyCase, anyWording, containing, matches } from './patterns.js';
import { assert, assertNone, hasArticle } from './presence.js';
import type { StepContext } from './step-context.js';

const MESSAGES =
  '[role=alert], [role=status], [class*=toast i], [class*=snackbar i], [class*=flash i], [class*=alert i]';
const css = (selector: string): Link => link('locator', selector);
const withText = (selector: string, regex = '\\S'): Chain => [
  css(selector),
  link('filter', { hasText: { regex, flags: 'i' } }),
];
const roles =
  (...names: string[]) =>
  (name?: Pattern): Chain[] =>
    names.map((role) => [name ? link('getByRole', role, { name }) : link('getByRole', role)]);
const holding =
  (...chains: Chain[]) =>
  (name?: Pattern): Chain[] =>
    name ? [[link('getByText', name)]] : chains;
const CONTROLS = roles('button', 'link', 'tab', 'menuitem', 'option');
const FIELDS = (name?: Pattern): Chain[] =>
  name ? [[link('getByLabel', name)], [link('getByPlaceholder', name)]] : [[css('input, select, textarea')]];

/** Everything that could be an element of each kind, whatever the page. */
const ANY_OF_KIND: Readonly<Record<string, (name?: Pattern) => Chain[]>> = {
  button: CONTROLS,
  link: CONTROLS,
  tab: CONTROLS,
  option: (name) => [...CONTROLS(name), ...FIELDS(name)],
  checkbox: (name) => [...roles('checkbox', 'switch')(name), ...(name ? FIELDS(name) : [])],
  radio: roles('radio'),
  field: FIELDS,
  box: FIELDS,
  dropdown: (name) => [...roles('combobox', 'listbox')(name), ...(name ? FIELDS(name) : [])],
  heading: roles('heading'),
  image: roles('img'),
  column: roles('columnheader'),
  table: holding([link('getByRole', 'table')], [link('getByRole', 'grid')]),
  dialog: holding([css('dialog, [role=dialog], [role=alertdialog], [aria-modal=true], .modal, .popup')]),
  tooltip: holding([css('[role=tooltip], .tooltip')]),
  spinner: holding([css('[role=progressbar], [aria-busy=true], [class*=spinner i], [class*=loader i], .loading')]),
  message: holding(withText(`${MESSAGES}, [class*=message i], [class*=notification i]`)),
  error: holding(
    withText(
      '[class*=error i], [id*=error i], [class*=alert-danger], [class*=text-danger], [class*=invalid i]',
      '[a-z]{2}',
    ),
    withText('[role=alert]:not([class*=success], [class*=info])'),
    withText(MESSAGES, TONES.error.text.source),
    [
      link('getByText', {
        regex: '^(?=(?:\\s*\\S+\\s){2})[^]{0,80}\\b(?:error|failed|invalid|incorrect|went wrong)\\b',
        flags: 'i',
      }),
    ],
  ),
  warning: holding(withText('[class*=warn i]:not(button, a)'), withText(MESSAGES, TONES.warning.text.source)),
  success: holding(
    withText('[class*=success i]:not(button, a)'),
    [link('getByText', { regex: 'success|thank you', flags: 'i' })],
    withText(MESSAGES, TONES.success.text.source),
  ),
};

const PLACED = /\s(?:in|inside|within|on|under|among|from|for|of|next to|beside)\s/gi;
const rowFor = shape(
  "(?:the |an? |any )?(?:row|item|card|entry|line|result|record)s? (?:for|with|containing|of|named|called) (?<name>.+)|(?<owner>.+)'s? (?:row|card|entry)",
);
const anything: Need = (found) => (found.element.parent ? [found] : []);

/**
 * Not finding an element proves nothing if it was never understood. So an absence is sought as widely as the words allow,
 * and an element that is only described has to have been seen, or to be of a kind that pages mark alike.
 */
export async function checkAbsent(context: StepContext, phrase: Phrase): Promise<void> {
  const given = readLocator(phrase);
  if (given) return assertNone(context, withVisible(given));
  const [spelled = phrase] = context.spellOut(phrase);
  const { scope } = await context.until(() => true);
  const cut = cutsAt(spelled, PLACED).findLast(
    ({ before, after }) =>
      (/^(?:the|my|your) |^["“'‘]|'s /i.test(after) && !rowFor(`${before} for x`)?.name?.match(/^x$/)) ||
      (!rowFor(spelled) && descriptionsOf(before).some(({ kind }) => kind)),
  );
  const what = cut?.before ?? spelled;
  const places = cut ? regionsOf(cut.after, scope) : [];
  if (cut && places.length === 0 && !/^the (?:list|results?|table)$/i.test(cut.after))
    throw new UnclearStep(
      `nothing on the page fits "${unquote(cut.after)}", so what it lacks cannot be checked. Go to where it is shown first.`,
    );
  const { name, owner } = rowFor(what) ?? {};
  const description: Description =
    (name ?? owner)
      ? { name: withoutArticle(name ?? owner ?? '') }
      : (descriptionsOf(what).find(({ kind, position }) => kind && position === undefined) ?? {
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
    (seen.length === 0 && !isLiteral && !isKnownKind && !typedEarlier) ||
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
  const views = [...new Set(scope.elements.map(({ view }) => view))];
  const bases =
    places.length > 0
      ? await Promise.all(
          places.map(({ scopes }) =>
            locatePath(context.page, scopes.at(-1)?.path ?? [], scopes.at(-1)?.elements[0] as ViewElement),
          ),
        )
      : views.map(({ frame }) => frame);
  const distinct = [...new Map(options.map((option) => [JSON.stringify(option), option])).values()];
  for (const base of bases) {
    // A place that is gone lacks everything.
    if (places.length > 0 && base.length > 0) await assert(context, 'toBeAttached', base);
    const union = distinct.reduce((all, chain) => [...all, link('or', { chain })]);
    const within = base.length > 0 && distinct.length > 1 ? [link('locator', { chain: union })] : union;
    await assertNone(context, [...base, ...within, VISIBLE]);
  }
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
