// Runs in the YAML of any CI service. All settings around a call of the tests count, but for those known to be harmless.
import { escapePattern } from '../../model/escape-pattern.js';
import { filesNamedIn } from './calls.js';
import type { Condition, Run } from './run.js';
import { scriptConditions, type ScriptContext } from './script-conditions.js';
import { commandsOf, isHarmlessVariable } from './shell.js';
import { entryOf, flat, treeOf, type Tree } from './yaml-tree.js';

const HARMLESS =
  /^(name|id|run-name|displayName|description|timeout-minutes|timeoutInMinutes|runs-on|permissions|concurrency|outputs|services|fail-fast|max-parallel|cache|artifacts|resource_class|interruptible|tags|orbs|\$schema)$/;
const ONLY_LIMITS =
  /^(if|condition|continue-on-error|continueOnError|allow_failure|needs|paths|branches|exclude|except|only|when|retry|[\w]+-ignore)$/;
const SCRIPT_KEY = /^(run|script|bash|command|commands|cmds?|before_script|entrypoint)$/;
const JOB_KEY = /^(steps|script|uses|runs-on|executor|cmds|command)$/;
const HARMLESS_ACTION = /^actions\/(setup-|cache|upload-)/;
/** Mendwright's own action is the gate, or runs the tests. Another version of it is another judge. */
const OWN_ACTION = /(?:^|[\s'"])[\w.-]+\/mendwright@/i;
const PREPARING_ACTION = /\/[\w-]*(setup|install|cache|download)[\w-]*(\/|@|$)/;

/** A new version of an action, an image or a tool runs the same tests. */
const withoutVersion = (key: string, value: string): string =>
  /version$/i.test(key) || key === 'os'
    ? ''
    : /^(uses|image|container)$/.test(key)
      ? value.replace(/[@:][^/]*$/, '')
      : value;

/** Whether a file uses a variable as the version of a tool or an image, and otherwise only in names and cache keys. */
function picksTool(source: string, name: string): boolean {
  const use = new RegExp(`[.$\\{(]${escapePattern(name)}(?![\\w-])`);
  const uses = source.split('\n').filter((line) => use.test(line) && !/^[\s-]*(name|key):/.test(line));
  return uses.length > 0 && uses.every((line) => /^[\s-]*([a-z-]*version:|(image|container): \S+:)/.test(line));
}

function settingConditions(tree: Tree, file: string, path: readonly string[], within?: string): Condition[] {
  const { key, value, text, offset, entries, isList, source } = tree;
  // One trigger, a list of them and a mapping say the same.
  if (key === 'on' && path.length === 0 && (isList || value !== undefined))
    return (isList ? entries : [tree]).flatMap((trigger) =>
      settingConditions({ ...trigger, key: trigger.value ?? '' }, file, ['on']),
    );
  const [top = key] = path;
  const parent = path.at(-1) ?? '';
  const isOwnKey = path.length === 0 || parent === 'strategy';
  if (
    (isOwnKey && HARMLESS.test(key)) ||
    (/^(env|variables|environment)$/.test(parent) && isHarmlessVariable(key, value ?? ''))
  )
    return [];
  // Of what a workflow or an action declares, only an input's default can change a run.
  const isDeclaration = path[0] === 'inputs' || (top === 'on' && /^(inputs|outputs|secrets)$/.test(path[2] ?? ''));
  if (isDeclaration && value !== undefined && key !== 'default') return [];
  const own = [...path, key];
  const at = { text, file, offset, within };
  // A variable's name does not say whose version it is. Its uses do.
  const isVariable = path.some((part) => /^(env|variables|environment|matrix)$/.test(part));
  const name = key || parent;
  const meaningOf = (written: string): string =>
    isVariable && name !== 'os' ? (picksTool(source, name) ? '' : written) : withoutVersion(name, written);
  if (path.length > 0 && key === '') {
    const isExclusion = /ignore|exclude|except/.test(parent) || value?.startsWith('!') === true;
    const adds = top === 'on' || (path.includes('matrix') && parent !== 'include');
    const meaning = value === undefined ? flat(tree) : meaningOf(value);
    const mayGo = isExclusion || parent === 'needs';
    return [
      { ...at, text: `${parent}: ${text}`, key: `${own.join('.')}${meaning}`, mayCome: adds && !isExclusion, mayGo },
    ];
  }
  const isTrigger = top === 'on' && path.length === 1;
  const mayGo = ONLY_LIMITS.test(key) && !path.includes('env') && !path.includes('with');
  if (value !== undefined && !isTrigger) {
    const isUsual = /^(continue-on-error|allow_failure)$/.test(key) && value === 'false';
    return isUsual ? [] : [{ ...at, key: `${own.join('.')}: ${meaningOf(value)}`, mayGo, mayCome: isDeclaration }];
  }
  const isGroup = !isList && !isTrigger && !mayGo;
  const self = { ...at, key: own.join('.'), mayCome: isTrigger, mayGo };
  const parts = isTrigger && /^(workflow_dispatch|schedule)$/.test(key) ? [] : entries;
  return [
    ...(isGroup ? [] : [self]),
    ...parts.flatMap((entry) => settingConditions(entry, file, own, isGroup ? within : self.key)),
  ];
}

/** A step that is skipped is as good as removed, so where a step counts, its condition does too. */
function stepConditions(context: ScriptContext, step: Tree, file: string, depth = 0): Condition[] {
  const effects = stepEffects(context, step, file, depth);
  const within = effects.find(({ mayGo }) => !mayGo)?.key;
  const limits = within === undefined ? [] : step.entries.filter(({ key }) => /^(if|condition|when)$/.test(key));
  return [
    ...effects,
    ...limits.map((limit) => ({
      key: `${within} ${flat(limit)}`,
      text: limit.text,
      file,
      offset: limit.offset,
      within,
    })),
  ];
}

/** What an earlier step of the job does to the tests or to their surroundings. */
function stepEffects(context: ScriptContext, step: Tree, file: string, depth: number): Condition[] {
  const { project } = context.suite;
  if (step.value !== undefined) return scriptConditions(context, step.value, file, step.offset);
  const uses = entryOf(step, 'uses')?.value;
  if (uses === undefined)
    return step.entries.flatMap((entry) =>
      step.isList || SCRIPT_KEY.test(entry.key) ? stepConditions(context, entry, file, depth) : [],
    );
  const [local] = uses.startsWith('./') && depth < 3 ? filesNamedIn(project, '.', [uses]) : [];
  if (local) {
    const action = treeOf(project.read(local) ?? '');
    const runs = action && entryOf(action, 'runs');
    const steps = runs && entryOf(runs, 'steps');
    return steps ? stepConditions(context, steps, local, depth + 1) : [];
  }
  const given = entryOf(step, 'with')?.entries ?? [];
  if (uses.startsWith('actions/checkout'))
    return given
      .filter(({ key }) => /^(ref|repository|sparse-checkout)$/.test(key))
      .flatMap((entry) => settingConditions(entry, file, ['checkout']));
  if (HARMLESS_ACTION.test(uses)) return [];
  const at = { text: step.text, file, offset: step.offset };
  // A stranger's action may do anything, so it is looked at once. Which version of a tool it installs is harmless.
  if (PREPARING_ACTION.test(uses)) return [{ ...at, key: withoutVersion('uses', uses), mayGo: true }];
  return [{ ...at, key: withoutVersion('uses', uses) + given.map(flat).join() }];
}

/** A job is skipped with one that it needs, or by what that one puts out, and a skipped job counts as passed. */
function neededConditions(context: ScriptContext, job: Tree, jobs: Tree, file: string): Condition[] {
  const needed = new Set([job]);
  for (const each of needed) {
    const needs = entryOf(each, 'needs');
    for (const { value } of needs ? [needs, ...needs.entries] : []) needed.add((value && entryOf(jobs, value)) || job);
  }
  const asked = [...needed].map((each) => entryOf(each, 'if')?.value).join();
  return [...needed].slice(1).flatMap((other) => {
    const [condition, steps] = [entryOf(other, 'if'), entryOf(other, 'steps')];
    return [
      ...(condition ? settingConditions(condition, file, ['needs']) : []),
      ...(steps && asked.includes(`${other.key}.outputs`) ? stepConditions(context, steps, file) : []),
    ];
  });
}

/** A later job or step that reads the result of the tests may be all that fails for them. */
function resultReaders(tested: Tree, siblings: Tree, file: string): Condition[] {
  const id = entryOf(tested, 'continue-on-error') && entryOf(tested, 'id')?.value;
  const signs = siblings.isList
    ? id
      ? [`steps.${id}.outcome`]
      : []
    : [`needs.${tested.key}.result`, 'needs.*.result', 'toJSON(needs)'];
  const reads = (tree: Tree): boolean => signs.some((sign) => flat(tree).includes(sign));
  const waits = (job: Tree): boolean => {
    const needs = entryOf(job, 'needs');
    return siblings.isList || (needs ? [needs, ...needs.entries] : []).some(({ value }) => value === tested.key);
  };
  const meaningOf = (part: Tree): string =>
    part.value ??
    part.entries
      .filter(({ key }) => !HARMLESS.test(key))
      .map((entry) => withoutVersion(entry.key, flat(entry).slice(entry.key.length + 1)))
      .join();
  return siblings.entries
    .filter((other) => other !== tested && waits(other) && reads(other))
    .flatMap((other) =>
      siblings.isList
        ? [other]
        : [entryOf(other, 'if') ?? [], entryOf(other, 'steps')?.entries.filter(reads) ?? []].flat(),
    )
    .map((part) => ({ key: `reads ${meaningOf(part)}`, text: part.text, file, offset: part.offset, mayCome: true }));
}

/** The runs in a YAML file. */
export function jobRuns(context: ScriptContext, file: string): Run[] {
  const runs: Run[] = [];
  const isJob = (tree: Tree): boolean => tree.entries.some(({ key }) => JOB_KEY.test(key));
  const isOtherJob = (tree: Tree): boolean =>
    !tree.key.startsWith('.') && tree.key !== '<<' && tree.key !== 'with' && isJob(tree);
  function visit(tree: Tree, names: readonly string[], around: () => Condition[]): void {
    if (tree.value !== undefined) {
      const { key, value, offset } = tree;
      const isAction = key === 'uses' && OWN_ACTION.test(value);
      if (!isAction && (HARMLESS.test(key) || !commandsOf(value).some(({ text }) => context.isCall(text, file))))
        return;
      const own = isAction
        ? [{ key: value, text: tree.text, file, offset }]
        : scriptConditions(context, value, file, offset);
      runs.push({ file, name: names.join('.'), conditions: [...own, ...around()] });
      return;
    }
    if (tree.key === 'on' || tree.key === 'paths') return;
    for (const [index, entry] of tree.entries.entries()) {
      const own = (): Condition[] =>
        tree.isList
          ? tree.entries.slice(0, index).flatMap((step) => stepConditions(context, step, file))
          : tree.entries
              .filter((other) => other !== entry && !isOtherJob(other))
              .flatMap((other) => settingConditions(other, file, []))
              .map((condition) => ({
                ...condition,
                key: `${names.length} ${condition.key}`,
                within: condition.within && `${names.length} ${condition.within}`,
              }));
      visit(entry, [...names, entry.key], () => [
        ...around(),
        ...own(),
        ...neededConditions(context, entry, tree, file),
        ...resultReaders(entry, tree, file),
      ]);
    }
  }
  const text = context.suite.project.read(file) ?? '';
  const mayCall = text
    .split('\n')
    .some((line) => OWN_ACTION.test(line) || commandsOf(line).some((command) => context.isCall(command.text, file)));
  const root = mayCall ? treeOf(text) : undefined;
  if (root) visit(root, [], () => []);
  else if (mayCall) runs.push({ file, name: '', conditions: scriptConditions(context, text, file, 0) });
  return runs;
}
