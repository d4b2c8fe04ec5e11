import { namesElement } from '../match/chain/segment.js';
import { hooksSpeltBy } from '../match/hooks/written-hooks.js';
import type { WrittenHook } from '../model/hook.js';

const ATTRIBUTES: Readonly<Record<string, string>> = {
  'to.have.class': 'class',
  'to.have.class.array': 'class',
  'to.contain.class': 'class',
  'to.contain.class.array': 'class',
  'to.have.id': 'id',
};

/** The hooks that a negated matcher says an element lacks. A pattern names those that it spells out. */
export function deniedHooks(
  expression: string,
  argument: unknown,
  texts: readonly { readonly string?: string; readonly regexSource?: string }[],
): WrittenHook[] {
  const attribute = ATTRIBUTES[expression] ?? (expression.startsWith('to.have.attribute') ? String(argument) : '');
  if (!namesElement(attribute)) return [];
  if (texts.length === 0) return [{ attribute, value: '' }];
  return texts.flatMap(({ string, regexSource = '' }): WrittenHook[] => {
    if (string !== undefined)
      return (attribute === 'class' ? (string.match(/\S+/g) ?? []) : [string]).map((value) => ({ attribute, value }));
    return hooksSpeltBy(attribute, regexSource);
  });
}
