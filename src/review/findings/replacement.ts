import { diffArrays } from 'diff';
import type { ChangeKind } from '../../policy/decide.js';

const TOKEN = /"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|`[^`]*`|[\p{L}\p{N}_$]+|[^\s,;]/gu;
const WORD = /[\p{L}\p{N}_$]+|[^\s,;]/gu;
const MOST_EDITS = 40;

const isValue = (token: string): boolean => /^["'`\d]/.test(token);

const withoutReceiver = (statement: string): string => statement.replace(/^[\w$]+\./, '');

/**
 * What an edit replaced by what, without the code around it, so that one rename in many statements is one edit.
 * In data, a field that comes or goes is the same edit whatever it holds. In a locator, a text counts word by word.
 */
export function replacementOf(before = '', after = '', kind?: ChangeKind): string {
  // Each spec has its own name for the page object whose helper it starts or stops calling.
  if (!(before && after) && !/^\w+:/.test(before + after))
    return JSON.stringify([before, after].map((code) => [...new Set(code.split('\n').map(withoutReceiver))]));
  const token = kind === 'locator' ? WORD : TOKEN;
  const parts = diffArrays(before.match(token) ?? [], after.match(token) ?? [], { maxEditLength: MOST_EDITS }) ?? [];
  const [removed = [], added = []] = (['removed', 'added'] as const).map((side) =>
    parts.filter((part) => part[side]).flatMap(({ value }) => value),
  );
  if (removed.length + added.length === 0) return JSON.stringify([before, after]);
  const isField = kind === 'data' && (removed.length === 0 || added.length === 0) && [...removed, ...added][1] === ':';
  return JSON.stringify([removed, added].map((tokens) => tokens.filter((each) => !isField || !isValue(each))));
}
