import { isItem } from './items.js';
import {
  hasRole,
  isField,
  isOperable,
  lineOf,
  markupOf,
  under,
  widgetAround,
  type ViewElement,
} from '../../model/view.js';

/** What a word such as "button" or "dialog" says about an element. */
export interface Kind {
  readonly id: string;
  /** A pattern of the words for it. */
  readonly words: string;
  readonly is: (element: ViewElement) => boolean;
  /** People call these by the same word, though the markup does not. */
  readonly passesFor?: (element: ViewElement) => boolean;
  /** It is known by what it holds, as a row is, and not by a name of its own. */
  readonly container?: boolean;
}

const marked = (element: ViewElement, words: string): boolean =>
  element.parent !== undefined &&
  new RegExp(`(?:^|[\\s_-])(?:${words})(?:$|\\s|(?<=[a-z])[_-])`, 'i').test(markupOf(element));
const isPressable = (element: ViewElement): boolean => isOperable(element) && !isField(element);
const isBox = (element: ViewElement): boolean => element.children.length > 0 && !isOperable(element);

export const isMessage = (element: ViewElement): boolean =>
  element.text !== undefined &&
  !isOperable(element) &&
  (hasRole(element, 'alert status') ||
    marked(element, 'toast|snackbar|flash|alert|notice|notification|message|msg|feedback|error|banner'));

/** How a message shows its tone: by a word in its markup, or in its text. */
export const TONES = {
  error: {
    markup: ['error', 'danger', 'invalid'],
    text: /\b(?:errors?|invalid|incorrect|wrong|fail(?:ed|ure)|required|denied|unable|cannot|must|problem|sorry|please (?:check|enter|fill|provide|choose|select|try)|already|too (?:short|long|many)|not)\b|n['’]t\b/i,
  },
  warning: { markup: ['warn'], text: /\b(?:warning|caution)\b/i },
  success: {
    markup: ['success'],
    text: /\b(?:success\w*|saved|thanks?|added|completed?|confirmed|sent|submitted|updated|created|placed|deleted|removed|done)\b/i,
  },
} as const;

export type Tone = keyof typeof TONES;

export const isTone = (id: string | undefined): id is Tone => id !== undefined && Object.hasOwn(TONES, id);

export const toneMarkup = (element: ViewElement, tone: Tone): string | undefined =>
  TONES[tone].markup.find((word) => markupOf(element).toLowerCase().includes(word));

function hasTone(element: ViewElement, tone: Tone): boolean {
  const { text = '' } = element;
  // A field's wrapper or a button takes the same classes as the message does.
  if (
    !/\p{L}{2}/u.test(text) ||
    !element.parent ||
    widgetAround(element) ||
    element.tag === 'label' ||
    under(element).some(isField)
  )
    return false;
  if (tone === 'success' && (TONES.error.text.test(text) || toneMarkup(element, 'error'))) return false;
  const styledOnly = /\b(?:text|bg|border|badge|btn)-[\w-]*(?:success|warn|danger)/.test(markupOf(element));
  if (toneMarkup(element, tone) && (!styledOnly || isMessage(element))) return true;
  return (
    TONES[tone].text.test(text) && (isMessage(element) || styledOnly || (tone === 'error' && element.red === true))
  );
}

const MENU = '(?:menu(?: ?bar)?|nav(?:igation)?(?: ?bar| menu)?)';
const isMenu = (element: ViewElement): boolean => hasRole(element, 'navigation menu menubar');
const looksLikeMenu = (element: ViewElement): boolean => isBox(element) && marked(element, 'nav|navbar|menu|topbar');
const isListOfLinks = (element: ViewElement): boolean =>
  element.role === 'list' &&
  element.children.length > 1 &&
  element.children.every((entry) => under(entry).some((part) => part.role === 'link' && part.text === entry.text));

const MESSAGE = '(?:message|alert|toast|notification|banner|text|notice|summary)';

export const KINDS: readonly Kind[] = [
  { id: 'radio', words: 'radio(?: button| option)?', is: (element) => hasRole(element, 'radio menuitemradio') },
  {
    id: 'checkbox',
    words: 'check ?box|tick ?box|toggle(?: switch)?|switch',
    is: (element) => element.accepts === 'tick' && element.role !== 'radio',
    passesFor: (element) => element.role === 'radio' || element.declares?.includes('pressed') === true,
  },
  {
    id: 'button',
    words: 'button|btn|icon|control|arrow',
    is: (element) => element.role === 'button',
    passesFor: isPressable,
  },
  {
    id: 'link',
    words: '(?:nav |navigation )?link|hyperlink',
    is: (element) => element.role === 'link',
    passesFor: isPressable,
  },
  { id: 'tab', words: 'tab', is: (element) => element.role === 'tab', passesFor: isPressable },
  {
    id: 'option',
    words: '(?:menu|nav|navigation) (?:item|entry|option)|option|choice|filter|suggestion',
    is: (element) => hasRole(element, 'option menuitem radio checkbox'),
    passesFor: isOperable,
  },
  {
    id: 'dropdown',
    words: 'drop[ -]?down(?: menu| list)?|select(?: box| list)?|combo ?box|picker|selector|(?<=\\w )(?:list|menu)',
    is: (element) => element.accepts === 'option' || hasRole(element, 'combobox listbox'),
    // A link that leads to another page opens no list.
    passesFor: (element) =>
      isPressable(element) && (!element.href || element.href.includes('#') || element.expanded !== undefined),
  },
  {
    id: 'field',
    words: '(?:text |input |form )?field|input(?: box)?|text ?box|text ?area|editor|slider',
    is: (element) => isField(element) && element.accepts !== 'tick',
  },
  { id: 'box', words: 'box|bar', is: isField },
  {
    id: 'column',
    words: 'column(?: header| heading)?',
    is: (element) =>
      (element.role === 'columnheader' || element.tag === 'th') && element.parent?.parent?.tag !== 'tfoot',
  },
  {
    id: 'heading',
    words: '(?:main |page )?(?:heading|headline)|title|h1',
    is: (element) => element.level !== undefined,
  },
  { id: 'image', words: 'image|picture|photo|thumbnail', is: (element) => hasRole(element, 'img image') },
  {
    id: 'dialog',
    words: '(?:modal |confirmation )?dialog(?:ue)?(?: box)?|modal(?: window)?|pop[ -]?up|overlay|prompt',
    is: (element) => element.isDialog === true,
    passesFor: (element) => element.floats === true && marked(element, 'popup|overlay|popover'),
    container: true,
  },
  {
    id: 'banner',
    words: 'banner|notice',
    is: (element) => isBox(element) && marked(element, 'banner|notice|consent|cookies?'),
    passesFor: (element) =>
      isMessage(element) ||
      ((element.isDialog ?? element.floats ?? element.role === 'region') &&
        element.text !== undefined &&
        element.tag !== 'header' &&
        element.tag !== 'nav'),
    container: true,
  },
  {
    id: 'error',
    words: `(?:validation )?error(?: ${MESSAGE})?|validation ${MESSAGE}`,
    is: (element) => hasTone(element, 'error'),
    container: true,
  },
  { id: 'warning', words: `warning(?: ${MESSAGE})?`, is: (element) => hasTone(element, 'warning'), container: true },
  {
    id: 'success',
    words: `(?:success|confirmation) ${MESSAGE}|confirmation`,
    is: (element) => hasTone(element, 'success'),
    container: true,
  },
  {
    id: 'message',
    words: '(?:status |toast |flash )?message|toast|notification|alert|snackbar',
    is: isMessage,
    container: true,
  },
  {
    id: 'tooltip',
    words: 'tool ?tip',
    is: (element) => element.role === 'tooltip' || marked(element, 'tooltip'),
    container: true,
  },
  {
    id: 'spinner',
    words: '(?:loading )?(?:spinner|loader)|(?:loading|progress) (?:indicator|bar)',
    is: (element) => element.role === 'progressbar' || marked(element, 'spinner|loader|loading'),
  },
  {
    id: 'table',
    words: '(?:data )?(?:table|grid)',
    is: (element) => hasRole(element, 'table grid treegrid'),
    container: true,
  },
  {
    id: 'list',
    words: 'list',
    is: (element) => hasRole(element, 'list listbox'),
    passesFor: (element) => hasRole(element, 'table grid') || element.children.filter(isItem).length > 1,
    container: true,
  },
  {
    id: 'row',
    words: '(?:table )?row|line|record',
    is: (element) => element.role === 'row',
    passesFor: isItem,
    container: true,
  },
  {
    id: 'card',
    words: 'card|tile|(?:list )?item|entry|result|product',
    is: (element) => isItem(element) || marked(element, 'card|tile'),
    container: true,
  },
  { id: 'form', words: 'form', is: (element) => element.tag === 'form' || element.role === 'form', container: true },
  {
    id: 'menu',
    words: `(?:top |side )?${MENU}|top ?bar`,
    is: isMenu,
    passesFor: (element) =>
      looksLikeMenu(element) ||
      (isListOfLinks(element) &&
        !lineOf(element)
          .slice(1)
          .some((outer) => isMenu(outer) || looksLikeMenu(outer))),
    container: true,
  },
  {
    id: 'menu',
    words: `main ${MENU}`,
    is: (element) =>
      (isMenu(element) || looksLikeMenu(element)) && /main|primary/i.test(`${markupOf(element)} ${element.name}`),
    passesFor: (element) => isMenu(element) || looksLikeMenu(element),
    container: true,
  },
  {
    id: 'sidebar',
    words: 'side ?(?:bar|panel)',
    is: (element) =>
      element.role === 'complementary' ||
      (isBox(element) && /(?:^|\s)(?:\w+-)?sidebar(?:\s|$)/.test(markupOf(element)) && element.parent !== undefined),
    container: true,
  },
  {
    id: 'header',
    words: '(?:page |site )?header',
    is: (element) => element.tag === 'header' || element.role === 'banner',
    passesFor: (element) => marked(element, 'header|topbar|navbar|masthead'),
    container: true,
  },
  {
    id: 'footer',
    words: '(?:page |site )?footer',
    is: (element) => element.tag === 'footer' || element.role === 'contentinfo',
    passesFor: (element) => marked(element, 'footer'),
    container: true,
  },
  {
    id: 'section',
    words: 'section|panel|area|group|block|widget|pane|box|drawer|accordion|region',
    is: isBox,
    container: true,
  },
  { id: 'text', words: 'text|label|words?|cell', is: (element) => element.hasOwnText === true },
];
