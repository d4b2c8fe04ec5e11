import { posix, resolve } from 'node:path';
import type { Edit } from '../model/patch.js';
import { plainText } from '../model/plain-text.js';
import type { Failure } from '../model/triage.js';
import { contentHash } from '../store/content-hash.js';
import { readText } from '../store/read-text.js';
import { publicProse } from '../secrets/public-prose.js';
import { publicIn } from '../store/public-text.js';

const DEFECT_VERSION = 1;
const MAX_NAME_LENGTH = 50;

/** The tests that fail for one cause, each with a hash of the way in which it fails. */
export interface Defect {
  readonly failures: readonly [Failure, ...Failure[]];
  readonly signatures: readonly string[];
  readonly steps: readonly string[];
  /** What the case promises, if there is one. */
  readonly expected: readonly string[];
}

export function defectFile(title: string, cause: string): string {
  const words = title
    .toLowerCase()
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .match(/[a-z\d]+/g) ?? ['defect'];
  return `defects/${words.join('-').slice(0, MAX_NAME_LENGTH).replace(/-$/, '')}-${contentHash(cause, 6)}.md`;
}

/** The defect that a `test.fail` mark names. */
export const linkedDefect = (
  annotations: readonly { type: string; description?: string | undefined }[],
): string | undefined =>
  annotations.flatMap(({ type, description = '' }) =>
    type === 'fail' ? (/\bdefects\/[\w-]+\.md\b/.exec(description) ?? []) : [],
  )[0];

/** The ways in which the defect's tests failed. Undefined if there is no such defect, or a person wrote it. */
export const signaturesOf = (root: string, file: string): string[] | undefined =>
  new RegExp(`^<!-- mendwright defect ${DEFECT_VERSION}: ([\\w ]+) -->`, 'm')
    .exec(readText(resolve(root, file)) ?? '')?.[1]
    ?.split(' ');

/** Undefined where the status is as wanted already, or is not written. */
export function setStatus(root: string, file: string, status: 'open' | 'closed'): Edit | undefined {
  const found = /(?<=^\*\*Status:\*\* *)\w+/m.exec(readText(resolve(root, file)) ?? '');
  const isOther = found && (found[0] === 'closed') !== (status === 'closed');
  return isOther ? { file, start: found.index, end: found.index + found[0].length, text: status } : undefined;
}

const prose = (text: string): string => plainText(text).replace(/[\\`*_[\]<>|~&]|^#/g, '\\$&');

const linkTo = (title: string, file: string): string =>
  `[${prose(title)}](${encodeURI(posix.join('..', file)).replaceAll('(', '%28').replaceAll(')', '%29')})`;

const section = (title: string, lines: readonly string[]): string[] =>
  lines.length > 0 ? [`## ${title}`, lines.join('\n')] : [];

/** A defect is committed, so of the page's texts it quotes only names and what the tests and the case spell. */
export function printDefect(root: string, { failures, signatures, steps, expected }: Defect): string {
  const [{ summary, evidence, oracle, confidence }] = failures;
  const isPublic = publicIn(root, [
    ...failures.map(({ file }) => file),
    ...(evidence.at ? [evidence.at.replace(/(?::\d+)+$/, '')] : []),
    ...(oracle.kind === 'case' ? [oracle.file] : []),
  ]);
  const told = (text: string): string => publicProse(text, isPublic);
  // A name in a locator that the source does not spell came from the test's data.
  const toldWithLocators = (text: string): string => publicProse(text, isPublic, false);
  const error = evidence.error && toldWithLocators(evidence.error);
  const facts: [string, string | undefined][] = [
    ['Remembered', evidence.remembered],
    ['Present', evidence.present],
    ['Timing', evidence.timing],
    ...evidence.failedRequests.map((text): [string, string] => ['Failed request', text]),
    ...evidence.pageErrors.map((text): [string, string] => ['Page error', text]),
    ...evidence.consoleErrors.map((text): [string, string] => ['Console error', text]),
  ];
  const promise =
    oracle.kind === 'case'
      ? `The ${oracle.status} case ${linkTo(oracle.title, oracle.file)} holds.`
      : `The test has no case, so ${oracle.kind === 'test' ? 'its own checks say' : 'its last green run says'} what is right.`;
  const tests = new Set(failures.map(({ file, titles }) => `- ${linkTo([file, ...titles].join(' › '), file)}`));
  return `${[
    `# ${prose(toldWithLocators(summary).replace(/\.$/, ''))}`,
    '**Status:** open',
    `**Confidence:** ${confidence}`,
    ...section(
      'Steps to reproduce',
      steps.map((step, index) => `${index + 1}. ${prose(toldWithLocators(step))}`),
    ),
    ...section('Expected', [
      promise,
      ...(expected.length > 0 ? ['', ...expected.map((text) => `- ${prose(text)}`)] : []),
    ]),
    ...section('Actual', error?.split('\n').map((line) => `    ${plainText(line)}`.trimEnd()) ?? []),
    ...section(
      'Evidence',
      facts.flatMap(([label, text]) => (text ? `- ${label}: ${prose(told(text))}` : [])),
    ),
    ...section('Tests', [...tests]),
    `<!-- mendwright defect ${DEFECT_VERSION}: ${[...new Set(signatures)].join(' ')} -->`,
  ].join('\n\n')}\n`;
}
