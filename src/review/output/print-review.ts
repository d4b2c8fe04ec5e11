import { styleText } from 'node:util';
import { githubAnnotation, markdownCode as code, markdownProse as prose } from '../../model/markup.js';
import { plainText, shellWord } from '../../model/plain-text.js';
import type { Finding, Review } from '../findings/finding.js';
import { countsOf, isOpen, printPlace, rowsOf, sectionsOf, verdictOf } from './summary.js';

export type Format = 'text' | 'json' | 'markdown' | 'github';

/** How the review was asked for. */
export interface Invocation {
  /** The arguments that chose what to compare. */
  readonly args: readonly string[];
  readonly failOn: 'review' | 'blocked';
}

const COLOURS = { blocked: 'red', review: 'yellow', automatic: 'green' } as const;

export const fails = ({ decision }: Review, failOn: Invocation['failOn']): boolean =>
  decision === 'blocked' || decision === failOn;

/** The command that signs every finding off. */
function signOffCommand({ findings }: Review, { args }: Invocation): string {
  const ids = findings.filter(({ decision }) => decision !== 'automatic').map(({ id }) => id);
  return ['npx mendwright review', ...args.map(shellWord), '--sign-off "REASON" --signed', ids.join()].join(' ');
}

const adviceOf = (review: Review, { failOn }: Invocation): string =>
  fails(review, failOn)
    ? 'Undo these edits, or have a person accept them all:'
    : 'Only blocked findings fail this check. A person can accept these:';

function printText(review: Review, invocation: Invocation): string {
  const paint = (style: Parameters<typeof styleText>[0], text: string): string =>
    process.stdout.isTTY && process.stdout.hasColors() ? styleText(style, text) : text;
  const printFinding = (finding: Finding): string => {
    const { decision, message, id } = finding;
    if (decision === 'automatic') return `  ${printPlace(finding)}  ${plainText(message)}`;
    return [
      `  ${paint(COLOURS[decision], decision)}  ${printPlace(finding)}  ${paint('dim', id)}`,
      `    ${plainText(message)}`,
      ...rowsOf(finding).map(
        ([label, value], index, rows) =>
          `    ${paint('dim', (rows[index - 1]?.[0] === label ? '' : label).padEnd(8))} ${value}`,
      ),
    ].join('\n');
  };
  const sections = sectionsOf(review).map(
    ([heading, findings]) =>
      `${paint('bold', heading)}\n${[...new Set(findings.map(printFinding))].join(heading === 'Automatic' ? '\n' : '\n\n')}`,
  );
  const next =
    review.decision === 'automatic' ? '' : `\n${adviceOf(review, invocation)}\n  ${signOffCommand(review, invocation)}`;
  return [
    ...sections,
    `${countsOf(review)}\n${paint(COLOURS[review.decision], review.decision)}: ${verdictOf(review)}${next}`,
  ].join('\n\n');
}

function printMarkdown(review: Review, invocation: Invocation): string {
  const printFinding = (finding: Finding): string => {
    const { decision, message, id } = finding;
    const rows = decision === 'automatic' ? [] : [...rowsOf(finding), ['id', id] as const];
    return [
      `- **${decision}** ${code(printPlace(finding))} ${prose(message)}`,
      ...rows.map(([label, value]) => `  - ${label}: ${code(value)}`),
    ].join('\n');
  };
  const sections = sectionsOf(review).map(
    ([heading, findings]) => `### ${heading}\n\n${[...new Set(findings.map(printFinding))].join('\n')}`,
  );
  const signOff = [
    '### Signing off',
    `${adviceOf(review, invocation)} ${code(signOffCommand(review, invocation))}`,
    "With the workflow from Mendwright's manual, approve the pull request with the comment `sign-off: REASON` instead.",
  ];
  return [
    `## Mendwright review: ${verdictOf(review)}`,
    countsOf(review),
    ...sections,
    ...(review.decision === 'automatic' ? [] : signOff),
  ].join('\n\n');
}

function printAnnotations(review: Review): string {
  const annotations = review.findings.filter(isOpen).map((finding) => {
    const { decision, kind, file, line, column, message, inOldFile } = finding;
    const rows = [...(inOldFile ? [['at', printPlace(finding)]] : []), ...rowsOf(finding)].map((row) => row.join(': '));
    const level = decision === 'blocked' ? 'error' : 'warning';
    const title = `Mendwright: ${kind}, ${decision}`;
    return githubAnnotation({ level, file, line, col: column, title, lines: [message, ...rows] });
  });
  return [...annotations, `${countsOf(review)} ${review.decision}: ${verdictOf(review)}`].join('\n');
}

const PRINTERS: Readonly<Record<Format, (review: Review, invocation: Invocation) => string>> = {
  text: printText,
  json: (review) => JSON.stringify(review, null, 2),
  markdown: printMarkdown,
  github: printAnnotations,
};

export const printReview = (review: Review, format: Format, invocation: Invocation): string =>
  PRINTERS[format](review, invocation);
