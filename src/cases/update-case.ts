import { escapePattern } from '../model/escape-pattern.js';
import type { Edit } from '../model/patch.js';
import { plainText } from '../model/plain-text.js';
import type { Case } from './case.js';

interface Line {
  readonly start: number;
  readonly text: string;
}

const linesOf = (text: string): Line[] =>
  Array.from(text.matchAll(/^.*$/gm), (line) => ({ start: line.index, text: line[0] })).filter(
    ({ start }) => text[start - 1] !== '\r' || text[start] !== '\n',
  );

function mentions({ text }: Line, name: string): RegExpExecArray | null {
  const pattern = escapePattern(name);
  return (
    new RegExp(`(?<=["“'\`*])${pattern}(?=["”'\`*])`, 'iu').exec(text) ??
    new RegExp(`(?<![\\p{L}\\p{N}])${pattern}(?![\\p{L}\\p{N}])`, 'iu').exec(text)
  );
}

function replacedInOne(file: string, lines: readonly Line[], before: string, after: string): Edit[] {
  const [line, ...others] = lines.filter((each) => mentions(each, before));
  const found = line && others.length === 0 && mentions(line, before);
  if (!found) return [];
  const start = line.start + found.index;
  return [{ file, start, end: start + found[0].length, text: plainText(after) }];
}

/** Only a step that names the element follows its new name. Expected results are for a person to change. */
export function renameInCase(text: string, { file, steps }: Case, before: string, after: string): Edit[] {
  const lines = linesOf(text);
  return replacedInOne(
    file,
    steps.flatMap((step) => lines[step.line - 1] ?? []),
    before,
    after,
  );
}

/** The expected result that spells the old value gets the new one. Where several do, nothing says which is meant. */
export function changeExpectedInCase(text: string, { file, steps }: Case, before: string, after: string): Edit[] {
  const lines = linesOf(text);
  const expected = new Set(steps.flatMap((step) => step.expected.flatMap(({ line }) => lines[line - 1] ?? [])));
  // A list's number and a label are not what the case expects.
  const bodies = [...expected].map(({ start, text: line }) => {
    const lead = /^\s*(?:\d+[.)]\s+)?(?:\*\*[^*]+:\*\*)?/.exec(line)?.[0].length ?? 0;
    return { start: start + lead, text: line.slice(lead) };
  });
  return replacedInOne(file, bodies, before, after);
}

/** Adds a step before the one that names `element`, and numbers the later ones anew. */
export function addStepToCase(text: string, { file, steps }: Case, element: string, step: string): Edit[] {
  const lines = steps.flatMap(({ line }) => linesOf(text)[line - 1] ?? []);
  const index = lines.findIndex((line) => mentions(line, element));
  const [marker] = /^\s*(?:\d+[.)]|[-*+]|When|And|Given)\s+/.exec(lines[index]?.text ?? '') ?? [];
  const start = lines[index]?.start;
  if (!marker || start === undefined) return [];
  const renumbered = lines.slice(index).flatMap((line) => {
    const [, indent = '', number] = /^(\s*)(\d+)[.)]/.exec(line.text) ?? [];
    const from = line.start + indent.length;
    return number ? { file, start: from, end: from + number.length, text: String(Number(number) + 1) } : [];
  });
  return [{ file, start, end: start, text: marker + step + (text.includes('\r\n') ? '\r\n' : '\n') }, ...renumbered];
}
