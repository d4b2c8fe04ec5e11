import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { git } from '../action/github.js';
import { blocksOf } from '../../support/markdown.js';
import { createProject } from '../../support/project.js';

const JOBS = parse(blocksOf('docs/ci.md').find(({ text }) => text.includes('CI_NODE_INDEX')).text);

test.each([
  [2, 0],
  [3, 1],
])('where a test expects 1 + 1 to be %i, the GitLab jobs exit with %i', async (sum, exitCode) => {
  const project = createProject({
    'a.spec.ts': `import { expect, test } from '@playwright/test';\ntest('adds', () => expect(1 + 1).toBe(${sum}));\n`,
  });
  for (const command of ['init', 'add .', 'commit -m Start']) git(project.root, ...command.split(' '));
  for (const job of ['test', 'heal']) {
    const script = JOBS[job].script.filter((line) => !line.startsWith('npm ci')).join('\n');
    const run = await project.run('bash', ['-ec', script], { CI_NODE_INDEX: '1', CI_NODE_TOTAL: '1' });
    expect(run.exitCode, run.output).toBe(exitCode);
  }
  expect(JOBS.heal.artifacts.paths.filter((path) => !project.exists(path))).toEqual([]);
});
