import { existsSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { sameText } from '../match/names.js';
import { UserError } from '../model/user-error.js';
import { readText } from '../store/read-text.js';
import type { Case } from './case.js';
import { readCaseFile } from './read-cases.js';

export interface LinkedTest {
  /** The spec file, relative to the project. */
  readonly file: string;
  readonly line: number;
  /** Describe titles, then the test's own. */
  readonly titles: readonly string[];
  readonly annotations?: readonly { readonly type: string; readonly description?: string | undefined }[] | undefined;
}

export type CaseLink =
  | { readonly state: 'found'; readonly case: Case }
  | { readonly state: 'none' }
  /** The test names a case that cannot be read or told apart. */
  | { readonly state: 'broken'; readonly problem: string };

const SPEC_COMMENT = /^\s*\/\/\s*spec:\s*(\S.*?)\s*$/i;

/** The case that a test links to, by a `spec` annotation or a `// spec: specs/cart.md#Title` comment. */
export function findCase(root: string, test: LinkedTest): CaseLink {
  const annotation = test.annotations?.findLast(({ type }) => /^(?:spec|case)$/i.test(type))?.description;
  const reference = annotation ?? specComment(readText(resolve(root, test.file)) ?? '', test.line);
  if (!reference) return { state: 'none' };
  const [, path = '', title, line] = /^(.*?)(?:\s*#\s*(.*)|:(\d+))?$/s.exec(reference.replaceAll('\\', '/')) ?? [];
  const besideTest = resolve(root, dirname(test.file), path);
  try {
    const { file, cases } = readCaseFile(
      root,
      !existsSync(resolve(root, path)) && existsSync(besideTest) ? besideTest : path,
    );
    const [found, ...others] = line
      ? cases.filter((each) => each.line <= Number(line) && Number(line) <= each.endLine)
      : casesFor(cases, test, title);
    // The rows of an outline are one scenario.
    if (found && others.every((other) => other.line === found.line)) return { state: 'found', case: found };
    const sought = line ? `at line ${line}` : `titled "${title ?? test.titles.at(-1)}"`;
    return { state: 'broken', problem: `${file} has ${found ? 'several cases' : 'no case'} ${sought}.` };
  } catch (error) {
    if (error instanceof UserError) return { state: 'broken', problem: error.message };
    throw error;
  }
}

/** The comment on the first line of the test's body, or else the closest one above the test. */
function specComment(source: string, testLine: number): string | undefined {
  const lines = source.split(/\r?\n/);
  const opensBody = /\{\s*$/.test(lines[testLine - 1] ?? '');
  return lines
    .slice(0, opensBody ? testLine + 1 : testLine)
    .map((text) => SPEC_COMMENT.exec(text)?.[1])
    .findLast(Boolean);
}

function casesFor(cases: readonly Case[], test: LinkedTest, title: string | undefined): readonly Case[] {
  const titled = (sought: string): Case[] =>
    cases.filter((each) => sameText(each.title, sought) || sameText(each.title, sought.replace(/^[\d.]+[-\s]/, '')));
  const inGroup = (list: readonly Case[]): readonly Case[] =>
    list.length > 1 ? list.filter(({ group = '' }) => test.titles.some((each) => sameText(each, group))) : list;
  const byTitle = titled(title ?? test.titles.at(-1) ?? '');
  if (byTitle.length > 0 || title) return inGroup(byTitle).length > 0 ? inGroup(byTitle) : byTitle;
  return cases.length === 1 ? cases : cases.filter(({ testFile }) => testFile === test.file);
}
