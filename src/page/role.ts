import { computeAccessibleName, getRole } from 'dom-accessibility-api';
import type { Input } from '../model/fingerprint.js';
import { tidy } from './text.js';
import { ancestorsOf, isRendered, lineOf, perLook, is } from './tree.js';

const MEANINGLESS_ROLES = new Set(['none', 'presentation', 'generic', 'paragraph', 'strong', 'emphasis']);
const CONTROL_ROLES = new Set([
  'button',
  'link',
  'tab',
  'menuitem',
  'menuitemcheckbox',
  'menuitemradio',
  'option',
  'checkbox',
  'radio',
  'switch',
]);
const PLAIN_TAGS = new Set(['div', 'span', 'p', 'b', 'i', 'strong', 'em', 'small']);
const UNTYPED_INPUTS = new Set(['button', 'submit', 'reset', 'image', 'hidden']);

export const roleOf = perLook((element: Element): string | undefined => {
  if (PLAIN_TAGS.has(element.localName) && !element.hasAttribute('role')) return undefined;
  const role = getRole(element) ?? inputRole(element);
  return role && !MEANINGLESS_ROLES.has(role) ? role : undefined;
});

/** ARIA gives password, date and file fields no role; Playwright does. */
function inputRole(element: Element): string | undefined {
  if (!(element instanceof HTMLInputElement) || element.type === 'hidden') return undefined;
  return element.type === 'file' ? 'button' : 'textbox';
}

export const isControl = (element: Element): boolean => CONTROL_ROLES.has(roleOf(element) ?? '');

export const isHeading = (element: Element): boolean =>
  element.hasAttribute('role') ? element.getAttribute('role') === 'heading' : /^h[1-6]$/.test(element.localName);

/** The control that an element without a role of its own lies in. */
export function hostOf(element: Element): Element | undefined {
  const role = roleOf(element);
  return role && role !== 'img' ? undefined : ancestorsOf(element).slice(0, 4).find(isControl);
}

export const nameOf = perLook((element: Element): string => {
  // An element that has left the page has no tree in which to look up its labels.
  if (!roleOf(element) || !element.isConnected) return tidy(element.getAttribute('aria-label') ?? '');
  const name = computeAccessibleName(element, { hidden: !isRendered(element) });
  return tidy(name || (element.getAttribute('placeholder') ?? ''));
});

export function inputOf(element: Element): Input | undefined {
  const field = element instanceof HTMLLabelElement ? (element.control ?? element) : element;
  if (field instanceof HTMLSelectElement) return 'option';
  if (field instanceof HTMLTextAreaElement || (field as HTMLElement).isContentEditable) return 'text';
  if (field instanceof HTMLInputElement) {
    if (field.type === 'file') return 'file';
    if (field.type === 'checkbox' || field.type === 'radio') return 'tick';
    return UNTYPED_INPUTS.has(field.type) ? undefined : 'text';
  }
  return field.hasAttribute('aria-checked') ? 'tick' : undefined;
}

export const isDisabled = (element: Element): boolean =>
  is(hostOf(element) ?? element, ':disabled') || lineOf(element).some((node) => node.ariaDisabled === 'true');

export const isDialog = perLook(
  (element: Element): boolean =>
    is(element, 'dialog, [role=dialog], [role=alertdialog], [aria-modal=true]') ||
    (/(?:^|[\s_-])(?:modal|dialog)(?:$|[\s_-])/i.test(element.getAttribute('class') ?? '') &&
      getComputedStyle(element).position === 'fixed'),
);
