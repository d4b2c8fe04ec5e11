import { parse } from 'node:path';
import type { Case, CaseFile, CaseStep, Note, Passage } from './case.js';
import { featureCases } from './feature-cases.js';
import { outline, type Block } from './outline.js';
import { readSection, type Fields } from './read-section.js';

interface Section extends Passage {
  readonly depth: number;
  readonly parent?: Section | undefined;
  readonly blocks: Block[];
  hasChildren: boolean;
}

const BACKGROUND = /^(?:background|before each(?: test)?)$/i;
const DESCRIPTIVE =
  /^(?:(?:application |app )?overview|introduction|about|(?:executive )?summary|scope|notes?|assumptions|pre-?conditions|prerequisites|references|not explored|(?:already )?covered(?: by .*)?)$/i;
const MERE_CONTAINER = /^(?:test )?(?:scenarios|cases|tests)$/i;

/** Reads scenarios from Markdown, Gherkin or plain text. Every line ends up in a case or among the notes. */
export function parseCases(source: string, file: string): CaseFile {
  const feature = featureCases(source, file);
  if (feature) return feature;
  const cases: Case[] = [];
  const notes: Note[] = [];
  const emptyHeadings: Passage[] = [];
  const inherited = new Map<Section | undefined, Fields>();
  const backgrounds = new Map<Section | undefined, readonly CaseStep[]>();
  const { name, ext } = parse(file);
  for (const section of sectionsOf(
    outline(source, ext.toLowerCase() === '.feature'),
    name.replace(/\.(?:test|spec|plan)$/, ''),
  )) {
    const descriptive = section.hasChildren || (section.depth > 0 && DESCRIPTIVE.test(section.text));
    const content = readSection(section.blocks, file, descriptive);
    const fields = { ...inherited.get(section.parent), ...content.fields };
    inherited.set(section, fields);
    notes.push(...content.notes);
    const before = backgrounds.get(section.parent) ?? [];
    backgrounds.set(section, before);
    if (section.depth > 0 && BACKGROUND.test(section.text))
      backgrounds.set(section.parent, [...before, ...content.steps]);
    else if (content.steps.length > 0) {
      const last = section.blocks.at(-1) ?? section;
      cases.push({
        file,
        line: section.line,
        endLine: last.line + last.text.split('\n').length - 1,
        title: section.text,
        group: groupOf(section),
        status: 'approved',
        ...fields,
        steps: [...before, ...content.steps],
      });
    } else if (!descriptive && section.depth > 0) emptyHeadings.push({ text: section.text, line: section.line });
  }
  return { file, cases, notes, emptyHeadings };
}

function sectionsOf(blocks: readonly Block[], fileTitle: string): Section[] {
  let current: Section = { text: fileTitle, line: 1, depth: 0, blocks: [], hasChildren: false };
  const sections = [current];
  for (const block of blocks) {
    if (block.kind !== 'heading') {
      current.blocks.push(block);
      continue;
    }
    let parent = current;
    while (parent.parent && parent.depth >= block.depth) parent = parent.parent;
    parent.hasChildren = true;
    current = { text: block.text, line: block.line, depth: block.depth, parent, blocks: [], hasChildren: false };
    sections.push(current);
  }
  return sections;
}

function groupOf({ parent }: Section): string | undefined {
  if (!parent || parent.depth === 0) return undefined;
  return MERE_CONTAINER.test(parent.text) ? groupOf(parent) : parent.text;
}
