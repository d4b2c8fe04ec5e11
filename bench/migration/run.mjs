// node bench/migration/run.mjs [memory] [no-memory] [labels]
// A suite that was written for React-Bootstrap meets the same app in Mantine, with five bugs. What one `heal` mends.
// `labels` checks the benchmark itself. The output of `heal` is kept in bench/.built/.
import assert from 'node:assert/strict';
import { cpSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { configSource, createProject } from '../../tests/support/project.js';
import { startBackend } from './backend.mjs';
import { buildApp } from './build-app.mjs';
import { BUGS, judge, passedTitles } from './judge.mjs';

const PARTS = ['memory', 'no-memory', 'labels'];
const asked = process.argv.length > 2 ? process.argv.slice(2) : ['memory', 'no-memory'];
assert.ok(
  asked.every((part) => PARTS.includes(part)),
  `Choose from: ${PARTS.join(', ')}.`,
);

const CONFIG = { workers: 2, fullyParallel: true, use: { actionTimeout: 5000 } };
const [bootstrap, mantine] = [await buildApp('bootstrap'), await buildApp('mantine', { bugs: true })];
const backend = await startBackend();
const projects = [];

const here = (...path) => join(import.meta.dirname, ...path);
const seconds = (milliseconds) => Math.round(milliseconds / 1000);
const sourcesOf = (project) => ({ ...project.readAll('pages'), ...project.readAll('tests') });

function newProject({ plain }) {
  const config = configSource({ baseURL: backend.url, config: CONFIG, plain });
  projects.push(createProject({ 'playwright.config.ts': config }, { from: here('suite') }));
  return projects.at(-1);
}

function runOn(assets, project, env) {
  backend.assets = assets;
  return project.test([], env);
}

async function git(project, ...args) {
  const run = await project.run('git', ['-c', 'user.name=Workshop', '-c', 'user.email=dev@example.com', ...args]);
  assert.equal(run.exitCode, 0, run.output);
  return run.stdout;
}

/** The app's source lies beside its tests, so `heal` may read its history. */
async function commitApp(project, library, message) {
  cpSync(here('app/shared'), project.path('src/shared'), { recursive: true });
  cpSync(here('app', library), project.path('src/screens'), { recursive: true });
  await git(project, 'add', '--all');
  await git(project, 'commit', '--no-gpg-sign', '--message', message);
}

/** Every test drifts, the reference page objects mend them all, and each bug then fails its one test. */
async function checkLabels({ drifted, sendsTheSame }) {
  const project = newProject({ plain: true });
  const sound = await buildApp('mantine');
  const unchanged = await runOn(sound, project);
  console.log(`As written, ${passedTitles(unchanged).length} of ${unchanged.tests.length} tests pass on Mantine.`);
  cpSync(here('reference'), project.root, { recursive: true });
  const mended = await runOn(sound, project);
  assert.equal(mended.exitCode, 0, mended.output);
  assert.deepEqual(drifted.filter(sendsTheSame), drifted);
  const { tests, output } = await runOn(mantine, project);
  const failed = tests.filter(({ status }) => status !== 'passed').map(({ title }) => title);
  assert.deepEqual(failed.sort(), Object.keys(BUGS).sort(), output);
  assert.deepEqual(passedTitles(unchanged), []);
  console.log(`With the reference page objects all pass, and the bugs fail ${failed.length}.`);
}

async function runPlainPlaywright() {
  const green = await runOn(bootstrap, newProject({ plain: true }));
  assert.equal(green.exitCode, 0, green.output);
  const titles = passedTitles(green);
  const writes = new Map(titles.map((title) => [title, backend.writesOf(title)]));
  console.log(`${titles.length} tests pass on React-Bootstrap in ${seconds(green.duration)} s.`);
  return {
    drifted: titles.filter((title) => !(title in BUGS)),
    greenMs: green.duration,
    sendsTheSame: (title) => isDeepStrictEqual(backend.writesOf(title), writes.get(title)),
  };
}

/** Approves every locator and flow proposal unread, which is the most that a careless person would do. */
async function approveAll(project, patches) {
  const proposals = patches.filter(({ status, kind }) => status === 'proposed' && ['locator', 'flow'].includes(kind));
  const decided = new Set();
  let approvals = 0;
  for (const { id } of proposals) {
    if (decided.has(id)) continue;
    const { exitCode, stdout, output } = await project.run(process.execPath, [
      'node_modules/mendwright/dist/cli.js',
      'approve',
      id,
      '--json',
    ]);
    approvals++;
    if (exitCode === 0) for (const decision of JSON.parse(stdout).decisions) decided.add(decision.id);
    else console.log(`approve ${id}: ${output}`);
  }
  return approvals;
}

async function mend(part, plain) {
  const project = newProject({ plain: false });
  await git(project, 'init');
  if (part === 'memory') {
    const recording = await runOn(bootstrap, project);
    assert.equal(recording.exitCode, 0, recording.output);
  }
  await commitApp(project, 'bootstrap', 'Add the workshop');
  await commitApp(project, 'mantine', 'Move to Mantine');
  const before = sourcesOf(project);

  backend.assets = mantine;
  const healed = await project.cli(['heal', '--apply', '--json']);
  assert.notEqual(healed.exitCode, 2, healed.output);
  mkdirSync(here('../.built'), { recursive: true });
  writeFileSync(here(`../.built/migration-${part}.json`), healed.stdout);
  const { failures, patches } = healed.json;
  const approvals = await approveAll(project, patches);
  const passed = passedTitles(await runOn(mantine, project, { MENDWRIGHT: 'off' }));
  const result = judge({ ...plain, failures, passed, before, after: sourcesOf(project) });

  console.log(`\n### ${part}\n`);
  const diff = await git(project, 'diff', '--unified=0', 'pages', 'tests');
  console.log(diff.replace(/^(?:diff|index|---|@@).*\n/gm, ''));
  for (const { title, verdict, summary } of failures.filter(({ title }) => !result.mended.includes(title))) {
    console.log(`${title}${title in BUGS ? ` (bug: ${BUGS[title]})` : ''}\n  ${verdict}: ${summary}`);
  }
  for (const fault of ['falseGreens', 'wrongEdits', 'driftsCalledBugs']) {
    if (result[fault].length === 0) continue;
    console.log(`${fault}: ${result[fault].join('; ')}`);
    process.exitCode = 1;
  }
  const bugs = Object.keys(BUGS).length;
  return {
    Mended: `${result.mended.length} of ${plain.drifted.length}`,
    'False greens': `${result.falseGreens.length} of ${bugs}`,
    'Wrong edits': result.wrongEdits.length,
    'Drifts called bugs': result.driftsCalledBugs.length,
    'Bugs called bugs': `${result.bugsCalledBugs.length} of ${bugs}`,
    'Library hooks': result.libraryHooks.length,
    Approvals: approvals,
    Time: `${seconds(healed.duration)} s, ${(healed.duration / plain.greenMs).toFixed(1)} green runs`,
  };
}

try {
  const plain = await runPlainPlaywright();
  if (asked.includes('labels')) await checkLabels(plain);
  const rows = {};
  for (const part of asked.filter((each) => each !== 'labels')) rows[part] = await mend(part, plain);
  if (Object.keys(rows).length > 0) console.table(rows);
} finally {
  backend.close();
  for (const project of projects) project.remove();
}
