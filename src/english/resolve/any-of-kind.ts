import { link, type Chain, type Link, type Pattern } from '../../model/chain.js';
import { TONES } from '../ground/kinds.js';

const MESSAGES =
  '[role=alert], [role=status], [class*=toast i], [class*=snackbar i], [class*=flash i], [class*=alert i]';
export const css = (selector: string): Link => link('locator', selector);
export const withText = (selector: string, regex = '\\S'): Chain => [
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
export const ANY_OF_KIND: Readonly<Record<string, (name?: Pattern) => Chain[]>> = {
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
