import { groupBy } from '../../model/group-by.js';
import { startOf } from '../../source/fact.js';
import type { Suite } from '../../source/suite/suite.js';
import { changed, type Observation } from '../findings/finding.js';
import {
  callFinder,
  DIRECT_CALL,
  holdsCommands,
  isPackageFile,
  isShellFile,
  isTaskFile,
  isTreeFile,
  scriptsIn,
  tasksIn,
} from './calls.js';
import { jobRuns } from './job-runs.js';
import { rewritesOfTests } from './rewrites.js';
import type { Condition, Run } from './run.js';
import { scriptConditions, type ScriptContext } from './script-conditions.js';
import { commandsOf, wordsIn } from './shell.js';

/** A script for a person at a desk guards nothing. */
const INTERACTIVE = /\s(--ui|--debug|-u|--update-snapshots)(?!\S)/;

/** These scripts run before the tests without being called, so one that runs tests may write their snapshots. */
const INSTALL_HOOK = /^(pre|post)?(install|prepare)$/;

function runsIn(context: ScriptContext, file: string): Run[] {
  const text = context.suite.project.read(file) ?? '';
  const calls = (script: string): boolean => commandsOf(script).some((command) => context.isCall(command.text, file));
  if (isTreeFile(file)) return jobRuns(context, file);
  if (isShellFile(file))
    return calls(text) ? [{ file, name: '', conditions: scriptConditions(context, text, file, 0) }] : [];
  const scripts = isTaskFile(file) ? tasksIn(text) : scriptsIn(text);
  const offsetOf = (name: string): number =>
    Math.max(
      isTaskFile(file) ? text.indexOf(scripts.get(name) ?? '') : text.indexOf(`"${name}"`, text.indexOf('"scripts"')),
      0,
    );
  const conditionsOf = (name: string): Condition[] =>
    scriptConditions(context, scripts.get(name) ?? '', file, offsetOf(name));
  const variablesOf = (script: string): Condition[] =>
    [...(isTaskFile(file) ? text.matchAll(/^(export +)?([\w.]+) *(?:[:?+]?=|(?<=\.IGNORE):).*/gm) : [])]
      .filter(
        ([, exported, name = '']) => exported ?? (/^(SHELL|MAKEFLAGS|\.\w+)$/.test(name) || script.includes(name)),
      )
      .map(({ 0: line, index }) => ({ key: line, text: line, file, offset: index }));
  return [...scripts]
    .filter(([, script]) => calls(script))
    .map(([name, script]) => ({
      file,
      name,
      conditions: [...[name, `pre${name}`].flatMap(conditionsOf), ...variablesOf(script)],
    }));
}

/** The conditions of one run that another lacks, leaving out the parts of one that is lacking as a whole. */
function onlyIn(own: Run, other: Run | undefined): Condition[] {
  const keys = new Set(other?.conditions.map(({ key }) => key));
  return own.conditions.filter(({ key, within }) => !keys.has(key) && (within === undefined || keys.has(within)));
}

const differences = (old: Run, now: Run): { lost: Condition[]; gained: Condition[] } => ({
  lost: onlyIn(old, now).filter(({ mayGo }) => !mayGo),
  gained: onlyIn(now, old).filter(({ mayCome }) => !mayCome),
});

/** A service reads a file of a fixed name, or all in its `workflows` folder. A job whose name starts with a dot is hidden. */
function mayReplace(old: Run, now: Run): boolean {
  const placeOf = ({ file }: Run): string => (isTreeFile(file) ? file.replace(/(?<=\/workflows\/)[^/]+$/, '') : '');
  return placeOf(old) === placeOf(now) && (old.name.startsWith('.') || !now.name.startsWith('.'));
}

const CHANGED = changed('config', 'How the tests are run changed, so fewer of them may run or count.');

function observe(lost: readonly Condition[], gained: readonly Condition[]): Observation[] {
  const lines = (conditions: readonly Condition[]): string[] => [
    ...new Set(conditions.flatMap(({ text }) => text.match(/\S.*/g) ?? [])),
  ];
  return [...new Set([...gained, ...lost].map(({ file }) => file))].map((file) => {
    const [old = [], now = []] = [lost, gained].map((all) => all.filter((condition) => condition.file === file));
    const [before, after] = [lines(old), lines(now)];
    const without = (own: string[], other: string[]): string | undefined =>
      own.filter((line) => !other.includes(line)).join('\n') || undefined;
    return {
      ...CHANGED,
      before: without(before, after),
      after: without(after, before),
      content: [...new Set([...old, ...now].map(({ key }) => key))].join('\n'),
      sites: now.map(({ offset }) => startOf(file, offset)),
      oldSites: old.map(({ offset }) => startOf(file, offset)),
    };
  });
}

/** Any change to a script or job that runs the tests is a finding, unless it is known to be harmless. */
export function compareRuns(files: readonly string[], before: Suite, after: Suite): Observation[] {
  const [old = [], now = []] = [before, after].map((suite) => {
    const context = { suite, isCall: callFinder(suite.project) };
    return suite.project
      .files()
      .filter(holdsCommands)
      .flatMap((file) => runsIn(context, file));
  });
  const nameOf = ({ file, name }: Run): string => `${file}\n${name}`;
  const [oldNames, byName] = [new Set(old.map(nameOf)), groupBy(now, nameOf)];
  const fresh = now.filter((run) => !oldNames.has(nameOf(run)));
  const callsScript = ({ conditions: [call] }: Run, name: string): boolean =>
    wordsIn(call?.text ?? '').includes(name, 1);
  const isInteractive = ({ file, name, conditions }: Run): boolean =>
    isPackageFile(file) &&
    INTERACTIVE.test(conditions[0]?.text ?? '') &&
    name !== 'test' &&
    !old.some((other) => callsScript(other, name));
  // A runner of many packages passes over one that no longer has the script.
  const isStillCalled = ({ file, name }: Run): boolean =>
    isPackageFile(file) &&
    now.some((run) => !DIRECT_CALL.test(run.conditions[0]?.text ?? '') && callsScript(run, name));
  const atInstall = fresh.filter(({ file, name }) => isPackageFile(file) && INSTALL_HOOK.test(name));
  const changes = old
    .filter((run) => !isInteractive(run))
    .map((run) => {
      // A script that keeps its name is still called, even if its command lives on under another.
      const kept = isPackageFile(run.file) ? scriptsIn(after.project.read(run.file)).get(run.name) : undefined;
      const successors =
        byName.get(nameOf(run)) ??
        (kept === undefined && !isStillCalled(run) ? fresh.filter((each) => mayReplace(run, each)) : []);
      const size = ({ lost, gained }: ReturnType<typeof differences>): number => lost.length + gained.length;
      const [closest] = successors.map((successor) => differences(run, successor)).sort((a, b) => size(a) - size(b));
      const call = run.conditions.slice(0, 1);
      return (
        closest ?? {
          lost: call,
          gained: kept === undefined ? [] : call.map((each) => ({ ...each, key: kept, text: kept })),
        }
      );
    });
  const found = observe(
    changes.flatMap(({ lost }) => lost),
    [...changes.flatMap(({ gained }) => gained), ...atInstall.flatMap(({ conditions }) => conditions.slice(0, 1))],
  );
  const isNamed = (file: string): boolean => found.some(({ sites = [] }) => sites.some((site) => site?.file === file));
  return [...found, ...files.filter((file) => !isNamed(file)).flatMap((file) => rewritesOfTests(file, before, after))];
}
