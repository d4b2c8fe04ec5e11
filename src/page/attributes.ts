import { isLastingData, isStableId, isTestHook, stableClass } from '../match/tokens.js';
import { tidy } from './text.js';
import { perLook, is } from './tree.js';

const NAMING_ATTRIBUTES = new Set(['name', 'type', 'placeholder', 'title', 'alt']);
const MAX_DATA_ATTRIBUTES = 4;
const MAX_CLASSES = 16;

export const classesOf = perLook((element: Element): string[] =>
  [...new Set(Array.from(element.classList).flatMap((name) => stableClass(name) ?? []))].slice(0, MAX_CLASSES),
);

/** The project's test id is kept as `testId`, whichever attribute holds it. */
export function attributesOf(element: Element, testIdAttribute: string): Record<string, string> {
  const kept: [string, string][] = [];
  const data: [string, string][] = [];
  for (const { name, value } of Array.from(element.attributes)) {
    if (!value) continue;
    if (name === testIdAttribute) kept.push(['testId', tidy(value)]);
    else if (name === 'href' && element instanceof HTMLAnchorElement) kept.push([name, linkTarget(element)]);
    else if (name === 'id' ? isStableId(value) : NAMING_ATTRIBUTES.has(name) || isTestHook(name))
      kept.push([name, tidy(value)]);
    else if (isLastingData(name) && /^[#.]?[\w -]{1,40}$/.test(value)) data.push([name, value]);
  }
  const entries = [...kept, ...data.slice(0, MAX_DATA_ATTRIBUTES)].filter(([, value]) => value);
  return Object.fromEntries(entries.sort(([a], [b]) => (a < b ? -1 : 1)));
}

/** Without host and query: one differs between machines, and the other may hold a secret. */
function linkTarget(anchor: HTMLAnchorElement): string {
  const written = anchor.getAttribute('href') ?? '';
  if (written.startsWith('#')) return written.length > 1 ? written.replace(/[?=&].*/, '') : '';
  return /^https?:$/.test(anchor.protocol) ? anchor.pathname : '';
}

/** An ancestor in short, as `tag#id.class`. */
export function outlineOf(element: Element): string {
  const id = element.getAttribute('id');
  return (
    element.localName +
    (id && isStableId(id) ? `#${id}` : '') +
    classesOf(element)
      .slice(0, 3)
      .map((name) => `.${name}`)
      .join('')
  );
}

const ARIA_STATES = ['selected', 'checked', 'pressed', 'expanded', 'current', 'disabled', 'invalid', 'busy'];

/** The states that an element declares other than by class. */
export function statesOf(element: Element): string[] {
  const states = ARIA_STATES.filter((state) => (element.getAttribute(`aria-${state}`) ?? 'false') !== 'false');
  for (const name of ['data-state', 'data-status'])
    states.push(...(element.getAttribute(name)?.match(/^[a-z-]+$/i) ?? []));
  if (is(element, ':checked')) states.push('checked');
  if (is(element, ':disabled')) states.push('disabled');
  if (element.hasAttribute('open')) states.push('open');
  return states;
}
