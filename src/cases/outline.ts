import type { Passage } from './case.js';

export type Block = Passage &
  (
    | { readonly kind: 'heading'; readonly depth: number }
    | { readonly kind: 'label'; readonly label: Label; readonly name: string; readonly isListed?: boolean }
    | { readonly kind: 'row'; readonly cells: readonly string[] }
    | { readonly kind: 'item' | 'text' | 'note' }
  );

const LABELS = {
  steps: /^(?:test )?(?:steps?|actions?|procedure|steps to reproduce)$/i,
  expected:
    /^(?:expect(?:ed|s|ations?)?(?: (?:results?|outcomes?|behaviou?r))?|(?:success|acceptance) criteria|post[ -]?conditions?)$/i,
  status: /^status$/i,
  seed: /^seed(?: file| test)?$/i,
  testFile: /^(?:test )?file$/i,
  note: /^(?:notes?|description|purpose|objective|goal|priority|tags?|author|owner|id|assumptions?|pre-?conditions?|prerequisites?|starting state|failure conditions?|covered by|not explored)$/i,
} as const;

export type Label = keyof typeof LABELS;

const HEADING = /^(#{1,6})(?:\s+|(?=\p{L}))(.*?)(?:\s+#+)?$/u;
const GHERKIN_HEADING = /^(feature|rule|scenario(?: outline)?|background|test(?: case)?(?: \d+)?)\s*:\s*(.*)$/i;
const MARKER =
  /^(?:[-*+–—](?:\s+|$)|[•◦▪‣·]\s*|(?:step\s+)?\(?\d{1,3}(?:\.\d+)*[.):](?:\s+|$|(?=\p{L}))|[a-z]\)\s+)(?:\[[ xX]\]\s+)?/iu;
const LABELLED = /^([*_]{0,2})([\p{L} -]{2,24}?)(?::\1|\1:|\1$)\s*(.*)$/u;
const RULE = /^(?:[-*_=]\s*){3,}$|^(?:`{3,}|~{3,}) ?[\w-]*$|^\|?(?:\s*:?-+:?\s*\|)+\s*:?-*:?$/;
// A line that ends with one of these was wrapped in the middle of a sentence.
const OPEN_END = /\s(?:the|a|an|to|into|of|for|with|that|is|are|shows|contains|should)$/i;

/**
 * A file as a flat list of headings, labels, items and lines. It reads by line rather than as Markdown, because
 * the same files come as plain text and as Gherkin, where an indent is not code and each line stands alone.
 */
export function outline(source: string, isGherkin: boolean): Block[] {
  const lines = source
    .replace(/<!--[^]*?-->/g, (comment) => comment.replace(/[^\r\n]/g, ''))
    .split(/\r\n|[\r\n\u2028\u2029]/)
    .map((line) => line.replace(/[\u200b\u2060\ufeff]/g, '').replace(/[^\S\t]/g, ' '));
  const frontMatterEnd =
    lines[0]?.trim() === '---' ? lines.findIndex((text, at) => at > 0 && text.trim() === '---') : -1;
  const blocks: Block[] = [];
  let itemIndent = Infinity;
  lines.forEach((raw, index) => {
    const text = raw.trim();
    const indent = raw.search(/\S/);
    const last = blocks.at(-1);
    const follows = last !== undefined && Boolean(lines[index - 1]?.trim());
    if (
      follows &&
      last.kind === 'text' &&
      index > frontMatterEnd &&
      /^(?:={3,}|-{3,})$/.test(text) &&
      !lines[index - 2]?.trim()
    ) {
      blocks.splice(-1, 1, heading(last.text, text.startsWith('=') ? 1 : 2, last.line));
      return;
    }
    if (!text || RULE.test(text)) return;
    const isComment = isGherkin && text.startsWith('#');
    const block: Block = isComment ? { kind: 'note', text, line: index + 1 } : readLine(text, index + 1);
    const wraps = follows && (last.kind === 'item' || last.kind === 'text') && block.kind === 'text';
    if (index < frontMatterEnd && block.kind !== 'label') blocks.push({ kind: 'note', text, line: index + 1 });
    else if (wraps && (OPEN_END.test(last.text) || (last.kind === 'item' && indent > itemIndent)))
      blocks.splice(-1, 1, { ...last, text: `${last.text}\n${text}` });
    else {
      blocks.push(block);
      itemIndent = indent;
    }
  });
  return blocks;
}

function readLine(text: string, line: number): Block {
  const [, hashes, title = ''] = HEADING.exec(text) ?? [];
  if (hashes)
    return sectionLabel(title, line) ?? heading(GHERKIN_HEADING.exec(title)?.[2] || title, hashes.length, line);
  const [, keyword, name] = GHERKIN_HEADING.exec(text) ?? [];
  if (keyword) return heading(name || keyword, /^feature/i.test(keyword) ? 1 : /^rule/i.test(keyword) ? 2 : 7, line);
  if (/^(?:\/\/|>|@[\w-]+(?:\s+@[\w-]+)*$)/.test(text)) return { kind: 'note', text, line };
  if (text.startsWith('|')) return { kind: 'row', text, line, cells: cellsOf(text) };
  const marker = MARKER.exec(text)?.[0] ?? '';
  const rest = text.slice(marker.length);
  const labelled = label(rest, line);
  return labelled ? { ...labelled, isListed: marker !== '' } : { kind: marker ? 'item' : 'text', text: rest, line };
}

const cellsOf = (row: string): string[] =>
  row
    .replace(/^\||\|$/g, '')
    .split(/(?<!\\)\|/)
    .map((cell) => cell.trim().replaceAll('\\|', '|'));

export const labelNamed = (name: string): Label | undefined =>
  (Object.keys(LABELS) as Label[]).find((key) => LABELS[key].test(name.replace(/[*_]/g, '').trim()));

function label(text: string, line: number): Extract<Block, { kind: 'label' }> | undefined {
  const [, , name = '', value = ''] = LABELLED.exec(text) ?? [];
  const known = labelNamed(name);
  return known && { kind: 'label', label: known, name, text: value, line };
}

/** "### Steps" divides a case; it does not start one. */
function sectionLabel(title: string, line: number): Block | undefined {
  const block = label(title, line);
  return block?.label === 'steps' || block?.label === 'expected' ? block : undefined;
}

const heading = (title: string, depth: number, line: number): Block => ({
  kind: 'heading',
  depth,
  line,
  text: title.replace(/^\*\*(.*)\*\*$/, '$1').replace(/^(?:\d+(?:\.\d+)+\.?|\d+[.)])\s+/, ''),
});
