import { posix } from 'node:path';
import { parse } from 'jsonc-parser';
import { escapePattern } from '../../model/escape-pattern.js';
import { changed, startOf, type Observation } from '../findings/finding.js';
import type { Project } from '../../source/project.js';
import { isSnapshot, type FileEdit } from './compare-files.js';

export const holdsCommands = (file: string): boolean =>
  /(^|\/)(package\.json|Makefile|Jenkinsfile)$|\.(ya?ml|sh)$/.test(file) && !isSnapshot(file);

const DIRECT_CALL = String.raw`playwright test|mendwright(?:@\S+)? review`;
const REST_OF_LINE = String.raw`(?![\w:-])(?:\\\r?\n|\\.|[^\n])*`;
/** What stands before a call and keeps it from running or counting. */
const DISARMS = /\bexit\b|(?:\becho\b|\|\||(?<!\S)[!#]\s)[^&;]*$/;
const HARMLESS_FLAGS =
  /\s(?:--(?:reporter|workers|trace|output|format)[= ]\S+|--(?:headed|quiet|forbid-only|fail-on-flaky-tests|json)\b)/g;

/** The package scripts that call Playwright or this gate. */
const testScripts = (texts: readonly (string | undefined)[]): string[] =>
  texts.flatMap((text) => [...scriptsIn(text)].flatMap(([name, script]) => (commandsIn(script).size > 0 ? name : [])));

function scriptsIn(packageJson = ''): Map<string, string> {
  const { scripts } = (parse(packageJson) ?? {}) as { scripts?: object | null };
  return new Map(Object.entries(scripts ?? {}).map(([name, script]) => [name, String(script)]));
}

const isPackageFile = (file: string): boolean => posix.basename(file) === 'package.json';

/** A script that keeps its name is still called, even if its command lives on under another. */
function emptiedScripts({ file, before, after }: FileEdit): Observation[] {
  const [old, now] = [scriptsIn(before), scriptsIn(after)];
  return testScripts([before])
    .filter((name) => now.has(name) && commandsIn(now.get(name), testScripts([after])).size === 0)
    .map((name) => ({
      ...changed('config', `The script \`${name}\` no longer runs or guards the tests.`),
      before: old.get(name),
      after: now.get(name),
      sites: [startOf(file, after?.indexOf(`"${name}"`))],
    }));
}

/** The calls of Playwright, of this gate and of `scripts` in a script or workflow, each with the offset where it stands. */
export function commandsIn(text = '', scripts: readonly string[] = []): Map<string, number> {
  const calls = [DIRECT_CALL, ...scripts.map((name) => `(?:npm|pnpm|yarn|bun)(?: run)? ${escapePattern(name)}`)];
  const call = new RegExp(String.raw`\b(?:${calls.join('|')})${REST_OF_LINE}`, 'g');
  const tidy = (command: string): string =>
    command
      .replace(/",?\s*(}.*)?$|",\s*".*$/, '')
      .replace(HARMLESS_FLAGS, '')
      .replace(/\\\r?\n/g, '')
      .replace(/\s+/g, ' ')
      .trim();
  const isDisarmed = (index: number): boolean => {
    const lead = text.slice(text.lastIndexOf('\n', index) + 1, index).replace(/^.*"\s*:\s*"/, '');
    return /^\s*#/.test(lead) || DISARMS.test(lead.replace(/\S+=\S+/g, ''));
  };
  return new Map(
    [...text.matchAll(call)].filter(({ index }) => !isDisarmed(index)).map((match) => [tidy(match[0]), match.index]),
  );
}

export function compareCommands(
  { file, before, after }: FileEdit,
  edits: readonly FileEdit[],
  base: Project,
): Observation[] {
  const scripts = testScripts(
    base
      .files()
      .filter(isPackageFile)
      .map((each) => base.read(each)),
  );
  const [old, now] = [commandsIn(before, scripts), commandsIn(after, scripts)];
  const added = [...now].filter(([command]) => !old.has(command));
  const lost = [...old].filter(
    ([command]) => !edits.some((edit) => holdsCommands(edit.file) && commandsIn(edit.after, scripts).has(command)),
  );
  const found: Observation[] = lost.map(([command, offset], index) => ({
    ...changed('config', 'A command that runs or guards the tests changed, so fewer tests may run or count.'),
    before: command,
    after: added[index]?.[0],
    sites: added[index] ? [startOf(file, added[index][1])] : [],
    oldSites: [startOf(file, offset)],
  }));
  const excuses = (text = ''): RegExpExecArray[] => [
    ...text.matchAll(/^\s*(?:- )?(?:(?:continue-on-error|allow_failure):\s*true|if:\s*(?:\$\{\{\s*)?false)/gm),
  ];
  const excuse = old.size > 0 && excuses(after).length > excuses(before).length ? excuses(after).at(-1) : undefined;
  if (excuse)
    found.push({
      ...changed('config', 'A job that runs or guards the tests may now fail or be left out unnoticed.'),
      after: excuse[0].trim(),
      sites: [startOf(file, excuse.index + excuse[0].search(/\S/))],
    });
  return found.length === 0 && isPackageFile(file) ? emptiedScripts({ file, before, after }) : found;
}
