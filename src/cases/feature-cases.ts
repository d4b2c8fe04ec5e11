import { plainText } from '../model/plain-text.js';
import { UserError } from '../model/user-error.js';
import type { Case, CaseFile, Note, Passage } from './case.js';
import { outline } from './outline.js';
import { isFeature, parseFeature } from './read-feature.js';
import { type Fields, readSection } from './read-section.js';

const HAS_EXAMPLES = /^\s*(?:#+ *)?(?:scenario (?:outline|template):|examples:.*\s+\|)/im;
const HAS_FEATURE = /^\s*(?:Feature:|#\s*language:)/m;
const KEYWORD = /^\s*(?:Given|When|Then|And|But) /;
/** Cucumber would take such a step, or one with a misspelt keyword, for a description, and skip it. */
const LOOSE_STEP = /^\s*(?:\S*given|when|then|and|but|-|\d+[.)]|(?!so |as )\S+ I) /im;

interface Described {
  readonly name: string;
  readonly description: string;
  readonly location: { readonly line: number };
}

/** The cases of a text that is Gherkin, with one for each row of examples. Undefined for a text to be read line by line. */
export function featureCases(source: string, file: string): CaseFile | undefined {
  const hasExamples = HAS_EXAMPLES.test(source);
  if (!isFeature(file) && !hasExamples) return undefined;
  const text = source
    .replace(/[\u200b\u2060\ufeff]/g, '')
    .replace(/\r\n?/g, '\n')
    .replace(/[^\S\n\t]/g, ' ');
  const added = HAS_FEATURE.test(text) ? 0 : 1;
  const lines = ['', ...text.split('\n')];
  const parsed = parseFeature(added ? `Feature:\n${text}` : text, file);
  if ('refusal' in parsed) {
    if (!hasExamples) return undefined;
    const [, line = '1', reason = ''] = /\((\d+):\d+\): (.*)/.exec(parsed.refusal) ?? [];
    throw new UserError(
      `${file}:${Number(line) - added}: a file with examples has to be strict Gherkin, and Cucumber says: ${plainText(reason)}`,
    );
  }
  const { feature } = parsed.document;
  const children = (feature?.children ?? []).flatMap((child) => child.rule?.children ?? child);
  const written = children.flatMap(({ scenario, background }) => scenario ?? background ?? []);
  const isLoose =
    written.length === 0 ||
    written.some(({ description, steps }) => LOOSE_STEP.test(description) || (description && steps.length === 0));
  if (!feature || (isLoose && !hasExamples)) return undefined;
  const refuse = ({ line }: Described['location'], problem: string): never => {
    throw new UserError(`${file}:${line - added}: ${plainText(problem)}`);
  };
  if (written.length === 0)
    refuse(
      { line: 1 + added },
      'a file with examples has to be strict Gherkin, and this one has no "Scenario Outline:".',
    );
  for (const each of written) {
    if (LOOSE_STEP.test(each.description))
      refuse(each.location, 'Cucumber would skip its first steps. Start each with Given, When, Then, And or But.');
    const examples = children.find(({ scenario }) => scenario === each)?.scenario?.examples ?? [];
    if (examples.length === 0 && !/outline|template/i.test(each.keyword)) continue;
    if (examples.every(({ tableBody }) => tableBody.length === 0))
      refuse(each.location, 'this outline has no row of examples, so it would never run.');
    for (const { text: words, location } of each.steps)
      for (const [placeholder, name] of words.matchAll(/<([\p{L}\d_ -]+)>/gu))
        if (examples.some(({ tableHeader }) => tableHeader?.cells.every(({ value }) => value !== name)))
          refuse(location, `the examples have no column for ${placeholder}.`);
  }
  const notes: Note[] = [];
  const fieldsOf = ({ description, location }: Described): Fields => {
    const start = lines.findIndex((line, at) => at > location.line - added && line.trim());
    const content = readSection(outline('\n'.repeat(Math.max(0, start - 1)) + description, true), file, true);
    notes.push(...content.notes, ...content.steps);
    return content.fields;
  };
  const shared = fieldsOf(feature);
  const fields = new Map(written.map((each) => [each.location.line, fieldsOf(each)]));
  const cases = parsed.scenarios.flatMap(({ title, line, endLine, steps }): Case[] => {
    const rule = feature.children.findLast((child) => child.rule && child.rule.location.line < line)?.rule;
    const own = steps.map(({ text: words, line: at, isOutcome, table, docString }) => ({
      text: (KEYWORD.exec(lines[at - added] ?? '')?.[0].trimStart() ?? (isOutcome ? 'Then ' : '')) + words,
      line: at - added,
      expected: [],
      table,
      docString,
    }));
    const place = { file, line: line - added, endLine: endLine - added };
    const names = { title: title || 'Scenario', group: rule?.name || feature.name || undefined };
    return own.length > 0
      ? [{ ...place, ...names, status: 'approved', ...shared, ...fields.get(line), steps: own }]
      : [];
  });
  const emptyHeadings = written.flatMap(({ name, location, steps }): Passage[] =>
    steps.length === 0 ? [{ text: name, line: location.line - added }] : [],
  );
  return { file, cases, notes, emptyHeadings };
}
