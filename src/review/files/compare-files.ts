import { posix } from 'node:path';
import { parseEnv } from 'node:util';
import picomatch from 'picomatch';
import { startOf } from '../../source/fact.js';
import type { Project } from '../../source/project.js';
import { contentHash } from '../../store/content-hash.js';
import { changed, stronger, weaker, wholeFiles, type Observation } from '../findings/finding.js';
import { isHarmlessVariable } from '../runs/shell.js';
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

/** A refresh of snapshots is one edit, however many files it writes. */
export function compareSnapshots(snapshots: readonly FileEdit[], project: Project): Observation[] {
  const specOf = (file: string): string | undefined => /^(.*\.[cm]?[jt]sx?)-snapshots\//.exec(file)?.[1];
  const added = snapshots.filter(({ before }) => before === undefined);
  const isExcused = ({ file, before, after }: FileEdit): boolean => {
    const spec = specOf(file);
    const isReplaced = added.some((other) => posix.basename(other.file) === posix.basename(file));
    const isOrphan = spec !== undefined && project.read(spec) === undefined && !isReplaced;
    return after === undefined && (isOrphan || added.some((other) => other.after === before));
  };
  const altered = snapshots.filter((edit) => edit.before !== undefined && !isExcused(edit));
  const list = (edits: readonly FileEdit[]): string | undefined =>
    edits.map(({ file }) => file).join('\n') || undefined;
  const about = (edits: readonly FileEdit[], found: Observation): Observation[] =>
    edits.slice(0, 1).map(({ file }) => ({ ...found, sites: [startOf(file)] }));
  const count = (edits: readonly FileEdit[]): string =>
    edits.length === 1 ? 'A snapshot was' : `${edits.length} snapshots were`;
  const removed = altered.filter(({ after }) => after === undefined);
  const how = removed.length === 0 ? 'changed' : removed.length === altered.length ? 'removed' : 'changed or removed';
  return [
    ...about(altered, {
      ...weaker(`${count(altered)} ${how}, so a wrong page could become the expected one.`),
      before: list(removed),
      after: list(altered.filter(({ after }) => after !== undefined)),
      content: altered.map(({ after = '' }) => contentHash(after, 16)).join(),
      tests: wholeFiles(altered.flatMap(({ file }) => specOf(file) ?? [])),
    }),
    ...about(added, stronger(`${count(added)} added.`)),
  ];
}

/** An entry under the runner's name that is neither a version nor a call of it: an alias, a script or a command. */
const REDIRECTED_RUNNER =
  /"(?:@playwright\/test|playwright(?:-core)?)"\s*:\s*"(?!catalog:|\$|[\d^~<>=*][^":/]*"|(?:latest|next|beta)"|(?:[^"]* )?playwright[ "])[^"]*"/g;

/** A patch of Playwright, or something else that goes by its name. */
export function compareRunner({ file, before = '', after = '' }: FileEdit): Observation[] {
  const redirects = file.endsWith('package.json') ? [...after.matchAll(REDIRECTED_RUNNER)] : [];
  const redirect = redirects.find(([entry]) => !before.includes(entry));
  const isItsCode = /(playwright|mendwright).*\.patch$|(^|\/)node_modules\/(\.bin\/|@)?playwright/.test(file);
  if (!redirect && !isItsCode) return [];
  const message = 'The test runner was patched or replaced, so any check may behave in another way.';
  return [{ ...changed('config', message), sites: [startOf(file, redirect?.index)] }];
}

const gainedLines = ({ before = '', after = '' }: FileEdit): RegExpExecArray[] =>
  [...after.matchAll(/^[^#\s].*\S/gm)].filter(([line]) => !before.split(/\s*\n/).includes(line));

/** A package manager's settings can replace the shell of every script, and Playwright leaves out what git ignores. */
export function compareToolSettings(edit: FileEdit, suite: Suite): Observation[] {
  const { file } = edit;
  const hidesSpec = (line: string): boolean => {
    const pattern = line.replace(/\/$/, '');
    const glob = posix.join(posix.dirname(file), pattern.includes('/') ? '' : '**', pattern);
    const isHidden = picomatch([glob, `${glob}/**`], { dot: true });
    return !line.startsWith('!') && [...suite.testCode].some((test) => suite.isSpec(test) && isHidden(test));
  };
  const matters = /(^|\/)(\.npmrc|\.yarnrc(\.yml)?|pnpm-workspace\.yaml|bunfig\.toml)$/.test(file)
    ? (line: string) => /^(script[-_]?shell|node[-_]?options|shell|yarn-?path|preload)\b/i.test(line)
    : posix.basename(file) === '.gitignore' && hidesSpec;
  return (matters ? gainedLines(edit).filter(([line]) => matters(line)) : []).map(({ 0: line, index }) => ({
    ...changed('config', 'A setting that decides how or whether the tests are run changed.'),
    after: line,
    sites: [startOf(file, index)],
  }));
}

/** A file that test code names, such as an upload, a HAR file or a storage state. */
export function compareDataFile({ file }: FileEdit, users: readonly string[]): Observation[] {
  const message = 'A file that the tests use changed, so a fault with the old content could go unnoticed.';
  return users.length === 0 ? [] : [{ ...changed('data', message), sites: [startOf(file)], tests: wholeFiles(users) }];
}

/** Names the variables of a `.env` file that the old tests or their runner read. Their values may be secret, and are never shown. */
export function compareVariables(
  { file, before = '', after = '' }: FileEdit,
  { testCode, project }: Suite,
): Observation[] {
  const [old, now] = [parseEnv(before), parseEnv(after)];
  return Object.keys({ ...old, ...now }).flatMap((name) => {
    const users =
      old[name] === now[name] ? [] : [...testCode].filter((user) => project.read(user)?.split(/\W/).includes(name));
    const isOfRunner = old[name] !== now[name] && /^(PW|PLAYWRIGHT_|MENDWRIGHT$|NODE_OPTIONS$)/.test(name);
    if (users.length === 0 && (!isOfRunner || isHarmlessVariable(name, now[name] ?? ''))) return [];
    const message = `The variable \`${name}\` changed, so the tests may use or expect another value.`;
    const sites = [startOf(file, Math.max(after.indexOf(name), 0))];
    return [{ ...changed('data', message), sites, tests: wholeFiles(users) }];
  });
}
