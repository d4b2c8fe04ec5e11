import { posix } from 'node:path';
import { parseEnv } from 'node:util';
import type { Project } from '../../source/project.js';
import { changed, startOf, stronger, weaker, type Observation } from '../findings/finding.js';
import type { Suite } from '../../source/suite/suite.js';

/** A changed file that is not source. */
export interface FileEdit {
  readonly file: string;
  readonly before: string | undefined;
  readonly after: string | undefined;
}

export const isSnapshot = (file: string): boolean =>
  /-snapshots\/|(^|\/)__(screenshots|snapshots)__\/|\.aria\.ya?ml$/.test(file) && !file.endsWith('.snap');

/** Whether the edits add a snapshot that is no copy of one that they move. */
export const addsSnapshot = (edits: readonly FileEdit[]): boolean =>
  edits.some(
    ({ file, before, after }) =>
      before === undefined && isSnapshot(file) && !edits.some((other) => other.before === after),
  );

export function compareSnapshot(
  { file, before, after }: FileEdit,
  edits: readonly FileEdit[],
  project: Project,
): Observation[] {
  const [, spec] = /^(.*\.[cm]?[jt]sx?)-snapshots\//.exec(file) ?? [];
  const sites = [startOf(file)];
  if (before === undefined) return [{ ...stronger('A snapshot was added.'), sites }];
  const isMoved = edits.some((other) => other.before === undefined && other.after === before);
  const isReplaced = edits.some(
    (other) =>
      other.before === undefined && isSnapshot(other.file) && posix.basename(other.file) === posix.basename(file),
  );
  if (after === undefined && (isMoved || (spec && project.read(spec) === undefined && !isReplaced))) return [];
  const tests = spec ? [{ file: spec, title: '' }] : [];
  return [
    {
      ...weaker(
        `A snapshot was ${after === undefined ? 'removed' : 'changed'}, so a wrong page could become the expected one.`,
      ),
      sites,
      tests,
    },
  ];
}

const REDIRECTED_RUNNER = /"(?:@playwright\/test|playwright(?:-core)?)"\s*:\s*"(?!catalog:|\$)[^"]*[:/][^"]*"/g;

/** A patch of Playwright, or a package that is installed under its name. */
export function compareRunner({ file, before = '', after = '' }: FileEdit): Observation[] {
  const redirects = file.endsWith('package.json') ? [...after.matchAll(REDIRECTED_RUNNER)] : [];
  const redirect = redirects.find(([entry]) => !before.includes(entry));
  if (!redirect && !/(playwright|mendwright).*\.patch$/.test(file)) return [];
  const message = 'The test runner was patched or replaced, so any check may behave in another way.';
  return [{ ...changed('config', message), sites: [startOf(file, redirect?.index)] }];
}

/** A file that test code names, such as an upload, a HAR file or a storage state. */
export function compareDataFile({ file }: FileEdit, users: readonly string[]): Observation[] {
  if (users.length === 0) return [];
  return [
    {
      ...changed('data', 'A file that the tests use changed, so a fault with the old content could go unnoticed.'),
      sites: [startOf(file)],
      tests: users.map((user) => ({ file: user, title: '' })),
    },
  ];
}

/** Names the variables of a `.env` file that test code reads. Their values may be secret, and are never shown. */
export function compareVariables(
  { file, before = '', after = '' }: FileEdit,
  { testCode, project }: Suite,
): Observation[] {
  const [old, now] = [parseEnv(before), parseEnv(after)];
  return Object.keys(old).flatMap((name) => {
    const users =
      old[name] === now[name] ? [] : [...testCode].filter((user) => project.read(user)?.split(/\W/).includes(name));
    if (users.length === 0) return [];
    const message = `The variable \`${name}\` changed, so the tests may use or expect another value.`;
    return [
      {
        ...changed('data', message),
        sites: [startOf(file, Math.max(after.indexOf(name), 0))],
        tests: users.map((user) => ({ file: user, title: '' })),
      },
    ];
  });
}
