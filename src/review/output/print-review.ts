import { styleText } from 'node:util';
import { githubAnnotation, markdownCode as code, markdownProse as prose } from '../../model/markup.js';
import { plainText } from '../../model/plain-text.js';
import type { Finding, Review } from '../findings/finding.js';
import { codeOf, countsOf, isOpen, reachOf, sectionsOf, verdictOf } from './summary.js';

export type Format = 'text' | 'json' | 'markdown' | 'github';

const COLOURS = { blocked: 'red', review: 'yellow', automatic: 'green' } as const;

function printText(review: Review): string {
  const paint = (style: Parameters<typeof styleText>[0], text: string): string =>
    process.stdout.isTTY && process.stdout.hasColors() ? styleText(style, text) : text;
  const printFinding = (finding: Finding): string => {
    const { decision, file, line, message, id, signedOff } = finding;
    const place = plainText(`${file}:${line}`);
    if (decision === 'automatic') return `  ${place}  ${plainText(message)}`;
    const rows = [...codeOf(finding), ['reaches', reachOf(finding)], ['reason', signedOff && plainText(signedOff)]];
    return [
      `  ${paint(COLOURS[decision], decision)}  ${place}  ${paint('dim', id)}`,
      `    ${plainText(message)}`,
      ...rows.flatMap(([label = '', value]) => (value ? [`    ${paint('dim', label.padEnd(8))} ${value}`] : [])),
    ].join('\n');
  };
  const sections = sectionsOf(review).map(
    ([heading, findings]) =>
      `${paint('bold', heading)}\n${[...new Set(findings.map(printFinding))].join(heading === 'Automatic' ? '\n' : '\n\n')}`,
  );
  const next =
    review.decision === 'automatic'
      ? ''
      : '\nUndo these edits, or have a person accept them: --sign-off REASON --signed ID,ID';
  return [
    ...sections,
    `${countsOf(review)}\n${paint(COLOURS[review.decision], review.decision)}: ${verdictOf(review)}${next}`,
  ].join('\n\n');
}

function printMarkdown(review: Review): string {
  const printFinding = (finding: Finding): string => {
    const { decision, file, line, message, signedOff } = finding;
    const rows =
      decision === 'automatic'
        ? []
        : [...codeOf(finding), ['reaches', reachOf(finding)], ['reason', signedOff], ['id', finding.id]];
    return [
      `- **${decision}** ${code(`${file}:${line}`)} ${prose(message)}`,
      ...rows.flatMap(([label, value]) => (value ? [`  - ${label}: ${code(value)}`] : [])),
    ].join('\n');
  };
  const sections = sectionsOf(review).map(
    ([heading, findings]) => `### ${heading}\n\n${[...new Set(findings.map(printFinding))].join('\n')}`,
  );
  return [`## Mendwright review: ${verdictOf(review)}`, countsOf(review), ...sections].join('\n\n');
}

function printAnnotations(review: Review): string {
  const annotations = review.findings.filter(isOpen).map((finding) => {
    const { decision, kind, file, line, column, message } = finding;
    const rows = [...codeOf(finding), ['reaches', reachOf(finding)]].flatMap(([label, value]) =>
      value ? [`${label}: ${value}`] : [],
    );
    const level = decision === 'blocked' ? 'error' : 'warning';
    const title = `Mendwright: ${kind}, ${decision}`;
    return githubAnnotation({ level, file, line, col: column, title, lines: [message, ...rows] });
  });
  return [...annotations, `${countsOf(review)} ${review.decision}: ${verdictOf(review)}`].join('\n');
}

const PRINTERS: Readonly<Record<Format, (review: Review) => string>> = {
  text: printText,
  json: (review) => JSON.stringify(review, null, 2),
  markdown: printMarkdown,
  github: printAnnotations,
};

export const printReview = (review: Review, format: Format): string => PRINTERS[format](review);
