// What Windows can start.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { REPOSITORY } from '../support/install-package.js';
import { launchOn } from '../../src/authoring/agents/loops.js';

test('the source starts only this Node and git, and never through a shell', () => {
  const folder = join(REPOSITORY, 'src');
  const starters = readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith('.ts'))
    .map((name) => readFileSync(join(folder, name), 'utf8'))
    .filter((text) => text.includes(`'node:child_process'`))
    .join('\n');
  const programs = starters.match(/(?<=(?<!\.)\b(?:spawn|exec|execFile)(?:Sync)?\(\s*)[^\s,)]+/g);
  expect(new Set(programs)).toEqual(new Set([`'git'`, 'process.execPath']));
  expect(starters).not.toMatch(/\bshell\s*:/);
});

test('on Windows the client does not start a bare npx', () => {
  expect(launchOn('win32', ['mendwright', 'mcp'])).toEqual({
    command: 'cmd',
    args: ['/c', 'npx', 'mendwright', 'mcp'],
  });
});
