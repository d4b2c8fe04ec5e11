import { holdsAuthorsValue, isNamingAttribute } from '../match/chain/segment.js';
import type { Contents } from '../model/contents.js';
import type { Hook } from '../model/hook.js';
import { isControl, nameOf, roleOf } from './role.js';
import { is } from './tree.js';
import { unreadElements } from './unread-elements.js';

const MAX_ELEMENTS = 5_000;
const MAX_LENGTH = 300;
/** A computed name reads styles, which is slow. */
const MAX_COMPUTED_NAMES = 200;
const NAMED_BY_CONTENT = /^(?:heading|row|cell|gridcell|columnheader|rowheader|treeitem|tooltip)$/;
const HAS_NO_NAME = /^(?:list|listitem|rowgroup)$/;

/** It runs before each action that is learnt, so it leaves layout alone, and gives each reader only what is new to it. */
export function contents(_: readonly Element[], reader: string): Contents {
  const [pieces, names, tags] = [[] as string[], new Set<string>(), new Set<string>()];
  const [roles, values] = [new Map<string, Contents['roles'][number]>(), new Map<string, Hook>()];
  let computed = 0;
  const roughName = (element: Element, role: string): string => {
    const isLabelled = is(element, '[aria-label], [aria-labelledby]');
    const text = !isLabelled && (isControl(element) || NAMED_BY_CONTENT.test(role)) ? element.textContent.trim() : '';
    if (text || (!isLabelled && HAS_NO_NAME.test(role))) return text.slice(0, MAX_LENGTH);
    return computed++ < MAX_COMPUTED_NAMES ? nameOf(element) : (element.getAttribute('aria-label') ?? '');
  };
  for (const element of unreadElements(reader).slice(0, MAX_ELEMENTS)) {
    if (is(element, 'head, head *, script, style, noscript, svg *')) continue;
    tags.add(element.localName);
    const role = roleOf(element);
    const name = role ? roughName(element, role) : '';
    if (role) roles.set(`${role} ${name}`, { role, name });
    for (const { name: attribute, value } of Array.from(element.attributes)) {
      if (isNamingAttribute(attribute)) names.add(value);
      if (holdsAuthorsValue(attribute) && value.length <= MAX_LENGTH)
        values.set(`${attribute} ${value}`, { attribute, value });
    }
    const hasOwnText = Array.from(element.childNodes).some((node) => node instanceof Text && node.data.trim());
    if (hasOwnText) pieces.push(element.textContent.trim().slice(0, MAX_LENGTH));
  }
  return {
    texts: [...new Set([...pieces, ...names, pieces.join(' ')])],
    roles: [...roles.values()],
    tags: [...tags],
    values: [...values.values()],
  };
}
