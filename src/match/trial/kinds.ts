// The words by which people and markup call a kind of element, whatever library draws it.
import type { WideCandidate } from '../../model/wide-search.js';

/** Roles, then the words for them. A word that is missing here only costs its candidate some rank. */
const KINDS = `
  button|button btn
  link|link anchor button btn
  textbox searchbox spinbutton|input field textbox textarea picker
  searchbox|search
  combobox|select dropdown combobox picker input field
  listbox|select dropdown list menu
  option|option item
  menu|menu dropdown
  menuitem menuitemcheckbox menuitemradio|item option menuitem
  listitem treeitem|item
  list|list
  checkbox switch|checkbox switch toggle input
  radio|radio input option
  tab|tab
  tablist|tab nav
  navigation|nav menu pagination pager
  table grid treegrid|table grid
  row|row
  cell gridcell|cell col column
  columnheader|header col column
  dialog alertdialog|dialog modal popup
  alert status|alert message toast notice notification snackbar
  heading|title heading header
  img|icon image img
  form|form`
  .trim()
  .split('\n')
  .map((row) =>
    row
      .trim()
      .split('|')
      .map((side) => side.split(' ')),
  );

/** Words that say how markup is built, and nothing about what an element is for. */
const SCAFFOLDING = 'root container wrapper wrap inner outer content body el element control component js ui'.split(
  ' ',
);

const KIND_WORDS = new Set([...KINDS.flatMap(([, words = []]) => words), ...SCAFFOLDING]);

/** Roles that one widget takes in one library or another. */
const FAMILIES = [
  'button link menuitem tab option treeitem listitem',
  'checkbox switch radio menuitemcheckbox menuitemradio',
  'textbox searchbox spinbutton combobox',
  'combobox listbox button',
  'alert status',
  'dialog alertdialog',
  'cell gridcell rowheader',
  'table grid treegrid',
].map((family) => family.split(' '));

/** For a state in a class, the ARIA states that may say the same. */
const SAID_BY: Readonly<Record<string, RegExp>> = {
  active: /selected|current|pressed|"active"/,
  selected: /selected|current|checked|pressed/,
  current: /selected|current/,
  checked: /aria-checked|"checked"/,
  open: /expanded|"open"/,
  expanded: /expanded|"open"/,
  invalid: /invalid/,
};

export const isKindWord = (word: string): boolean => KIND_WORDS.has(word);

export const wordsForRole = (role: string | undefined): string[] =>
  KINDS.flatMap(([roles = [], words = []]) => (role && roles.includes(role) ? words : []));

/** Its own role, or that of the control which it wraps, labels or is part of. */
export const widgetRoleOf = ({
  role,
  control,
  hostRole,
}: Pick<WideCandidate, 'role' | 'control' | 'hostRole'>): string | undefined => role ?? control?.role ?? hostRole;

/** One of these is never a stand-in for another. */
export const isChoice = (candidate: WideCandidate): boolean =>
  /^(?:option|menuitem\w*|tab|radio|checkbox|switch|treeitem)$/.test(widgetRoleOf(candidate) ?? '');

/** A row's menu is often drawn far from the row. The click that opened it says whose it is. */
export const isInOpenedPopup = ({ isNew, item, rolesAbove = [] }: WideCandidate): boolean =>
  !!isNew &&
  !/^(?:tr|article)\b/.test(item?.outline ?? '') &&
  rolesAbove.some((role) => /^(?:menu|listbox)$/.test(role));

export const kindWordsOf = (candidate: WideCandidate): string[] => [
  ...(candidate.role ? [candidate.role] : []),
  ...wordsForRole(candidate.role),
  ...wordsForRole(widgetRoleOf(candidate)),
  ...(candidate.announced && !candidate.isClickable ? wordsForRole('alert') : []),
  ...(candidate.submitsForm ? ['submit'] : []),
  ...(candidate.opensPopup ? ['menu', 'dropdown', 'trigger'] : []),
];

export const areOfOneFamily = (role: string | undefined, other: string | undefined): boolean =>
  FAMILIES.some((family) => family.includes(role ?? '') && family.includes(other ?? ''));

/** The selector of the declared state that says what the word does. */
export const declaredStateFor = (word: string, { declaredStates = [] }: WideCandidate): string | undefined =>
  declaredStates.find((selector) => Object.hasOwn(SAID_BY, word) && SAID_BY[word]?.test(selector));
