import { codeOf } from '../../source/code-of.js';
import { isSourceFile } from '../../source/parse.js';
import { importGraph } from '../../source/project.js';
import type { Suite } from '../../source/suite/suite.js';
import { contentHash } from '../../store/content-hash.js';
import { DIRECT_CALL, filesNamedIn, isShellFile, startsShell, type IsCall } from './calls.js';
import type { Condition } from './run.js';
import { commandsOf, essentialsOf, SAFEGUARDS, wordsIn } from './shell.js';

export interface ScriptContext {
  readonly suite: Suite;
  readonly isCall: IsCall;
}

/** The files that take part in a run by a command's word: shell scripts, wrappers, and what flags of the call name. */
function filesRunBy({ suite, isCall }: ScriptContext, holder: string, command: string): string[] {
  const flags = DIRECT_CALL.test(command) ? command.slice(command.search(DIRECT_CALL)) : / --?\w.*/.exec(command)?.[0];
  const preloaded = command.match(/(?<=(?:--require|--import|--loader|-r)[= ])[^\s"']+/g) ?? [];
  const given = isCall(command, holder) ? [...wordsIn(flags ?? ''), ...preloaded] : [];
  const isRun = (file: string): boolean =>
    isShellFile(file) || ((isSourceFile(file) || startsShell(suite.project.read(file))) && isCall(`./${file}`, '.'));
  const named = [
    ...filesNamedIn(suite.project, holder, given).filter(
      (file) => !/(^|\/)\.env|\.json$/.test(file) || /list/.test(flags ?? ''),
    ),
    ...filesNamedIn(suite.project, holder, wordsIn(command)).filter(isRun),
  ].filter((file) => !suite.files.has(file));
  return [...importGraph(suite.project, named).keys()];
}

function fileCondition(context: ScriptContext, file: string): Condition {
  const { project } = context.suite;
  const text = project.read(file) ?? '';
  const meaning =
    isShellFile(file) || startsShell(text)
      ? essentialsOf(text, (command) => context.isCall(command, file)).join('\n')
      : codeOf(project, file);
  return { key: `file ${contentHash(meaning ?? '', 16)}`, text: '', file, offset: 0 };
}

/** What a script makes of a run. One that calls the tests counts as a whole, and another command by command. */
export function scriptConditions(context: ScriptContext, script: string, file: string, offset: number): Condition[] {
  const isCall = (command: string): boolean => context.isCall(command, file);
  const commands = commandsOf(script).map(({ text }) => text);
  const essentials = essentialsOf(script, isCall);
  const at = { file, offset };
  const own = commands.some(isCall)
    ? [{ key: essentials.join('\n'), text: script.trim(), ...at }]
    : essentials.map((command) => ({ key: command, text: command, ...at }));
  return [
    ...own,
    ...(script.match(SAFEGUARDS) ?? []).map((flag) => ({ key: flag.trim(), text: flag.trim(), ...at, mayCome: true })),
    ...commands.flatMap((command) => filesRunBy(context, file, command)).map((named) => fileCondition(context, named)),
  ];
}
