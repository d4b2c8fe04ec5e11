import { diffArrays } from 'diff';

const TOKEN = /"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|`[^`]*`|[\p{L}\p{N}_$]+|[^\s,;]/gu;
const MOST_EDITS = 40;

const isValue = (token: string): boolean => /^["'`\d]/.test(token);

const withoutReceiver = (statement: string): string => statement.replace(/^[\w$]+\./, '');

/**
 * What an edit replaced by what, without the code around it, so that one rename in many statements is one edit.
 * `anyValue` makes a field that comes or goes the same edit whatever it holds.
 */
export function replacementOf(before = '', after = '', anyValue = false): string {
  // Each spec has its own name for the page object whose helper it starts or stops calling.
  if (!(before && after) && !/^\w+:/.test(before + after))
    return JSON.stringify([before, after].map((code) => [...new Set(code.split('\n').map(withoutReceiver))]));
  const parts = diffArrays(before.match(TOKEN) ?? [], after.match(TOKEN) ?? [], { maxEditLength: MOST_EDITS }) ?? [];
  const [removed = [], added = []] = (['removed', 'added'] as const).map((side) =>
    parts.filter((part) => part[side]).flatMap(({ value }) => value),
  );
  if (removed.length + added.length === 0) return JSON.stringify([before, after]);
  const isField = anyValue && (removed.length === 0 || added.length === 0) && [...removed, ...added][1] === ':';
  return JSON.stringify([removed, added].map((tokens) => tokens.filter((token) => !isField || !isValue(token))));
}
