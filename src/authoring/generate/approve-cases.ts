import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Case } from '../../cases/case.js';
import { readCaseFile } from '../../cases/read-cases.js';
import { groupBy } from '../../model/group-by.js';
import { plainText, plural } from '../../model/plain-text.js';
import { UserError } from '../../model/user-error.js';
import { writeChange } from '../../store/write-text.js';
import { chooseCases } from './choose-cases.js';

export interface ApprovedCases {
  readonly cases: readonly Pick<Case, 'file' | 'line' | 'title'>[];
}

/** A proposal's id is a bare hash. */
export const namesCases = (argument: string): boolean => /[./\\]|^specs$/.test(argument);

/** A person confirms draft cases, and with them the results that were only observed. */
export function approveCases(root: string, references: readonly string[]): ApprovedCases {
  const drafts = chooseCases(root, references)
    .map(({ scenario }) => scenario)
    .filter(({ status }) => status === 'draft');
  // All are made before any is written, so that a refusal changes nothing.
  [...groupBy(drafts, ({ file }) => file)]
    .map(([file, own]) => ({ path: resolve(root, file), text: approvedText(root, file, own) }))
    .forEach(writeChange);
  return { cases: drafts.map(({ file, line, title }) => ({ file, line, title })) };
}

function approvedText(root: string, file: string, drafts: readonly Case[]): string {
  const statusLines = new Set(drafts.map(({ statusLine }) => statusLine));
  const other = readCaseFile(root, file).cases.find(
    ({ line, statusLine }) => statusLines.has(statusLine) && !drafts.some((draft) => draft.line === line),
  );
  if (other)
    throw new UserError(
      `the status at ${file}:${other.statusLine} is also that of "${plainText(other.title)}". Approve the whole file, or write "Status: approved" under the one case.`,
    );
  const observed = new Set(
    drafts.flatMap(({ steps }) =>
      steps.flatMap(({ expected }) => expected.flatMap((result) => (result.observed ? result.line : []))),
    ),
  );
  // Read with its byte order mark, which is written back.
  return readFileSync(resolve(root, file), 'utf8')
    .split(/(?<=\n|\r(?!\n))/)
    .map((text, at) => (statusLines.has(at + 1) ? text.replace(/draft/i, 'approved') : text))
    .map((text, at) => (observed.has(at + 1) ? text.replace(/ \(observed\)(?=\s*$)/, '') : text))
    .join('');
}

export const printApprovedCases = ({ cases }: ApprovedCases): string =>
  [
    ...cases.map(({ file, line, title }) => plainText(`approved ${file}:${line}  ${title}`)),
    `${plural(cases.length, 'draft case')} approved`,
  ].join('\n');
