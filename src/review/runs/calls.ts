import { posix } from 'node:path';
import { parse } from 'jsonc-parser';
import { escapePattern } from '../../model/escape-pattern.js';
import { isSourceFile } from '../../source/parse.js';
import type { Project } from '../../source/project.js';
import { commandsOf, onlyPrints, wordsIn } from './shell.js';

export const isPackageFile = (file: string): boolean => posix.basename(file) === 'package.json';

export const isLockFile = (file: string): boolean =>
  /(^|\/)([\w-]+-lock\.\w+|\w+\.lock|npm-shrinkwrap\.json)$/.test(file);

export const isTreeFile = (file: string): boolean =>
  /(?<!\.aria)\.ya?ml$|(^|\/)project\.json$/.test(file) && !isLockFile(file);

export const isTaskFile = (file: string): boolean => /(^|\/)(Makefile|[jJ]ustfile)$/.test(file);

export const isShellFile = (file: string): boolean =>
  /\.(sh|bash|ps1|cmd|bat)$|(^|\/)(Jenkinsfile|Dockerfile[\w.-]*|\.husky\/[\w-]+)$/.test(file);

/** A shell script needs no extension. */
export const startsShell = (text = ''): boolean => /^#!.*\b(ba|z|da)?sh\b/.test(text);

export const holdsCommands = (file: string): boolean =>
  isPackageFile(file) || isTreeFile(file) || isTaskFile(file) || isShellFile(file);

export const DIRECT_CALL =
  /\bplaywright(?:@\S+|\/cli(?:\.js)?|\/test\/cli(?:\.js)?)? test(?![\w:-])|\bmendwright(?:@\S+)? (?:review|run)\b/;
const SPAWNS_TESTS = /playwright['"`]?[\s,[]+['"`]?test\b/;
/** A command that ends with the exit code of a container. */
const RUNS_CONTAINER = /\bdocker[ -]compose\b.* (run|--exit-code-from|--abort-on-container-\w+)(?![\w-])/;
const TASK_RUNNER = /^(npm|pnpm|yarn|bun|turbo|nx|lerna|make|just|run-[sp]|npm-run-all|concurrently|start-[\w-]*test)$/;

/** Whether a word that a task runner is given picks a script, by its name or as in `test:*`. */
const picks = (word: string, name: string): boolean =>
  word === name ||
  (/^\w.*\*/.test(word) && new RegExp(`^${word.split(/\*+/).map(escapePattern).join('.*')}$`).test(name));

export function scriptsIn(packageJson = ''): Map<string, string> {
  const { scripts } = (parse(packageJson) ?? {}) as { scripts?: object | null };
  return new Map(Object.entries(scripts ?? {}).map(([name, script]) => [name, String(script)]));
}

/** The recipes of a Makefile, each with its heading. */
export const tasksIn = (text = ''): Map<string, string> =>
  new Map(
    Array.from(text.matchAll(/^([\w-]+)[^:=\n]*:(?!=).*(?:\r?\n(?:[ \t].*)?(?=\r?\n|$))*/gm), ([recipe, name = '']) => [
      name,
      recipe,
    ]),
  );

/** The commands in the scripts of a package.json, or in any other file as a whole. */
export function commandsIn(project: Project, file: string): string[] {
  const text = project.read(file) ?? '';
  return (isPackageFile(file) ? [...scriptsIn(text).values()] : [text]).flatMap(commandsOf).map((each) => each.text);
}

/** The files of the project that some words of a command name, from the root or from a folder around `holder`. */
export function filesNamedIn(project: Project, holder: string, words: readonly string[]): string[] {
  const folders = posix
    .dirname(holder)
    .split('/')
    .map((_, index, parts) => parts.slice(0, index + 1).join('/'));
  return words
    .filter((word) => /^[\w.][\w./@-]*$/.test(word) && /[./]/.test(word))
    .flatMap((word) => {
      const paths = [...folders.toReversed(), '.'].map((folder) => posix.join(folder, word));
      const candidates = paths.flatMap((path) => [path, `${path}/action.yml`, `${path}/action.yaml`]);
      return candidates.find((path) => !path.startsWith('..') && project.read(path) !== undefined) ?? [];
    });
}

/** Says whether a command in a file runs the tests or this gate, itself or through scripts, tasks and other files. */
export type IsCall = (command: string, holder: string) => boolean;

export function callFinder(project: Project): IsCall {
  const holders = project.files().filter(holdsCommands);
  const containers = holders.filter((file) => /compose[^/]*$|Dockerfile[^/]*$/.test(file));
  const names = new Set<string>();
  const answers = new Map<string, boolean>();
  function fileCalls(file: string): boolean {
    if (answers.has(file)) return answers.get(file) ?? false;
    answers.set(file, false);
    const text = project.read(file) ?? '';
    const calls = isSourceFile(file)
      ? SPAWNS_TESTS.test(text) && /\b(spawn|exec)|\$`/.test(text)
      : (isShellFile(file) || isTreeFile(file) || startsShell(text)) &&
        text.split('\n').some((line) => scriptCalls(line, file));
    answers.set(file, calls);
    return calls;
  }
  const isCall: IsCall = (command, holder) => {
    if (onlyPrints(command)) return false;
    const words = wordsIn(command.replace(/\bnode --run\b/, 'npm run').replace(/\b(p?npm) t(?!\S)/, '$1 test')).map(
      (word) => word.replace(/^(npm|pnpm|yarn):/, ''),
    );
    const runner = words.findIndex((word) => TASK_RUNNER.test(word));
    return (
      [command, words.join(' ')].some((text) => DIRECT_CALL.test(text)) ||
      (RUNS_CONTAINER.test(command) && containers.some(fileCalls)) ||
      (runner >= 0 && words.slice(runner + 1).some((word) => [...names].some((name) => picks(word, name)))) ||
      filesNamedIn(
        project,
        holder,
        words.filter((word) => /\.(sh|bash|[cm]?[jt]s)$|^\.\/|\/[\w-]+$/.test(word)),
      ).some(fileCalls)
    );
  };
  const scriptCalls = (script: string, holder: string): boolean =>
    commandsOf(script).some(({ text }) => isCall(text, holder));
  const named = holders.flatMap((file) =>
    isPackageFile(file) || isTaskFile(file)
      ? [...(isTaskFile(file) ? tasksIn : scriptsIn)(project.read(file))].map(([name, script]) => ({
          file,
          name,
          script,
        }))
      : [],
  );
  for (let known = -1; known < names.size; answers.clear()) {
    known = names.size;
    for (const { file, name, script } of named) if (!names.has(name) && scriptCalls(script, file)) names.add(name);
  }
  return isCall;
}

/** Each direct call of Playwright or Mendwright, from its name on, with the file that holds it. */
export function directCallsIn(project: Project): { holder: string; call: string }[] {
  return project
    .files()
    .filter((file) => holdsCommands(file) && DIRECT_CALL.test(project.read(file) ?? ''))
    .flatMap((holder) =>
      commandsIn(project, holder)
        .filter((command) => DIRECT_CALL.test(command))
        .map((command) => ({ holder, call: command.slice(command.search(DIRECT_CALL)) })),
    );
}

/** The configs that commands name, whatever they are called. */
export const configsNamedIn = (project: Project): string[] =>
  directCallsIn(project)
    .flatMap(({ holder, call }) =>
      filesNamedIn(project, holder, /\s(?:-c|--config)[= ]["']?([^\s"']+)/.exec(call)?.slice(1) ?? []),
    )
    .filter(isSourceFile);

/** Whether a script or job names a file, as one does that copies a sample `.env`. */
export const isNamedByRun = (project: Project, file: string): boolean =>
  project.files().some((holder) => holdsCommands(holder) && project.read(holder)?.includes(posix.basename(file)));
