import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { stringify } from 'yaml';
import { ACTION } from '../action/runner.js';
import { createFolder } from '../../support/folder.js';
import { blocksOf, PAGES, readPage } from '../../support/markdown.js';

const WORKFLOWS = PAGES.flatMap((page) =>
  blocksOf(page).flatMap(({ language, text }) => (language === 'yaml' && /^jobs:/m.test(text) ? [[page, text]] : [])),
);

const hasActionlint = !spawnSync('actionlint', ['-version']).error;

/** As a local action, ours has its metadata and each use's inputs checked. */
function lint(workflow) {
  const repository = createFolder({
    '.git/HEAD': '',
    '.github/workflows/example.yml': workflow.replaceAll('OWNER/mendwright@COMMIT', './'),
    'action.yml': readPage('action.yml'),
  });
  const { stdout, stderr, status } = spawnSync('actionlint', { cwd: repository.root, encoding: 'utf8' });
  return { output: stdout + stderr, status };
}

test.skipIf(!hasActionlint).each(WORKFLOWS)('actionlint accepts the workflow in %s', (_, workflow) => {
  expect(lint(workflow)).toEqual({ output: '', status: 0 });
});

// It checks the expressions and scripts of a workflow only.
test.skipIf(!hasActionlint)('actionlint accepts the steps of action.yml as a workflow', () => {
  const inputs = Object.fromEntries(Object.keys(ACTION.inputs).map((name) => [name, { type: 'string' }]));
  const outputs = Object.fromEntries(Object.entries(ACTION.outputs).map(([name, { value }]) => [name, value]));
  const jobs = { action: { 'runs-on': 'ubuntu-latest', outputs, steps: ACTION.runs.steps } };
  expect(lint(stringify({ on: { workflow_call: { inputs } }, jobs }))).toEqual({ output: '', status: 0 });
});

test('no script of action.yml holds an expression, and one step has the token', () => {
  const { steps } = ACTION.runs;
  expect(steps.filter(({ run }) => run?.includes('${{'))).toEqual([]);
  expect(steps.filter((step) => stringify(step).includes('token'))).toMatchObject([{ name: 'Review or publish' }]);
});
