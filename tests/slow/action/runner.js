// Runs the steps of action.yml as a runner does. Folders stand in for GitHub's caches and artifacts.
import * as fs from 'node:fs';
import { join, resolve } from 'node:path';
import { runInNewContext } from 'node:vm';
import picomatch from 'picomatch';
import { parse } from 'yaml';
import { createFolder } from '../../support/folder.js';
import { REPOSITORY } from '../../support/install-package.js';
import { runProcess } from '../../support/run-process.js';
import { REPOSITORY_NAME } from './github.js';

export const ACTION = parse(fs.readFileSync(join(REPOSITORY, 'action.yml'), 'utf8'));

/** The expressions in action.yml read as JavaScript, once a name may hold a hyphen and be missing. */
function evaluate(expression, context) {
  const code = expression.replace(/(?<!['\w/])(?:inputs|github|steps|runner)(?:\.[\w-]+)+/g, (path) =>
    JSON.stringify(path.split('.').reduce((value, key) => value?.[key], context) ?? ''),
  );
  return runInNewContext(code, { format: (pattern, value) => pattern.replace('{0}', value), cancelled: () => false });
}

const filled = (value, context) => String(value).replace(/\$\{\{(.*?)\}\}/g, (_, code) => evaluate(code, context));

const allFilled = (values = {}, context) =>
  Object.fromEntries(Object.entries(values).map(([name, value]) => [name, filled(value, context)]));

const copy = (from, to) => fs.existsSync(from) && fs.cpSync(from, to, { recursive: true });

function cacheEntries({ storage, workspace }, { path, 'restore-keys': prefix, key }) {
  const folder = storage.path(`caches/${prefix ?? key.replace(/\d+-\d+$/, '')}`);
  return path.match(/.+/g).map((each) => ({ cached: join(folder, each), local: join(workspace, each) }));
}

/** Each returns false where the real action fails. */
const STAND_INS = {
  'actions/cache/restore': (job, given) => cacheEntries(job, given).forEach((at) => copy(at.cached, at.local)),
  'actions/cache/save': (job, given) => cacheEntries(job, given).forEach((at) => copy(at.local, at.cached)),
  'actions/upload-artifact': ({ storage, workspace }, { name, path }) => {
    storage.write({ [`artifacts/${name}`]: null });
    copy(resolve(workspace, path), storage.path(`artifacts/${name}`));
  },
  'actions/download-artifact': ({ storage }, { name, pattern, path }) => {
    if (name) return copy(storage.path(`artifacts/${name}`), path);
    const names = storage.exists('artifacts') ? fs.readdirSync(storage.path('artifacts')) : [];
    for (const each of names.filter((artifact) => picomatch.isMatch(artifact, pattern)))
      copy(storage.path(`artifacts/${each}`), join(path, each));
  },
};

/**
 * One use of the action, on the pull request `pull` or else on a push of `branch`. `storage` is a folder that the jobs of a
 * test share. Gives `{ passed, log, summary, outputs }`.
 */
export async function runAction(github, given, settings = {}) {
  const { pull, branch = 'main', token = 'token-that-writes', storage = createFolder(), env = {} } = settings;
  const { workspace = createFolder().root, event = pull ? 'pull_request' : 'push' } = settings;
  const payload = { repository: { default_branch: github.defaultBranch }, pull_request: pull };
  const temp = createFolder({ event: JSON.stringify(payload), summary: '' });
  const ref = pull ? `refs/pull/${pull.number}/merge` : `refs/heads/${branch}`;
  const context = {
    github: { action_path: REPOSITORY, event: payload, ref, run_id: 77, run_attempt: 1, token },
    runner: { temp: temp.root },
    steps: {},
  };
  const defaults = Object.entries(ACTION.inputs).map(([name, input]) => [name, input.default ?? '']);
  context.inputs = { ...allFilled(Object.fromEntries(defaults), context), ...given };
  const variables = {
    GITHUB_ACTIONS: 'true',
    GITHUB_ACTION_PATH: REPOSITORY,
    GITHUB_API_URL: `${github.url}/api`,
    GITHUB_EVENT_NAME: event,
    GITHUB_EVENT_PATH: temp.path('event'),
    GITHUB_OUTPUT: temp.path('output'),
    GITHUB_REF: ref,
    GITHUB_REPOSITORY: REPOSITORY_NAME,
    GITHUB_RUN_ID: '77',
    GITHUB_SERVER_URL: github.url,
    // Of a pull request, this is a merge commit that no branch has.
    GITHUB_SHA: pull ? 'f'.repeat(40) : github.git('rev-parse', ref),
    GITHUB_STEP_SUMMARY: temp.path('summary'),
    GITHUB_WORKSPACE: workspace,
    RUNNER_TEMP: temp.root,
    no_proxy: '127.0.0.1',
    ...env,
  };

  let [passed, log] = [true, ''];
  async function runScript(step) {
    const cwd = resolve(workspace, filled(step['working-directory'] ?? '.', context));
    const options = { cwd, env: { ...variables, ...allFilled(step.env, context) } };
    const { exitCode, output } = await runProcess('bash', ['-eo', 'pipefail', '-c', step.run], options);
    log += output;
    return exitCode === 0;
  }
  for (const step of ACTION.runs.steps) {
    const condition = step.if.replace(/^\$\{\{|\}\}$/g, '');
    if (!(passed || condition.includes('cancelled()')) || !evaluate(condition, context)) continue;
    temp.write({ output: '' });
    const succeeded = step.uses
      ? STAND_INS[step.uses.split('@')[0]]({ storage, workspace }, allFilled(step.with, context)) !== false
      : await runScript(step);
    const outputs = Array.from(temp.read('output').matchAll(/^(.*?)=(.*)$/gm), (match) => match.slice(1));
    context.steps[step.id] = { outcome: succeeded ? 'success' : 'failure', outputs: Object.fromEntries(outputs) };
    passed &&= succeeded || step['continue-on-error'] === true;
  }
  const outputs = Object.entries(ACTION.outputs).map(([name, { value }]) => [name, filled(value, context)]);
  return { passed, log, summary: temp.read('summary'), outputs: Object.fromEntries(outputs), temp };
}

/** The lines of a log that a runner would obey. */
export const commandsIn = (log) =>
  log.replace(/^::stop-commands::(.+)\n[^]*?^::\1::$/gm, '').match(/^[ \t]*::.*|^.*##\[.*/gm) ?? [];
