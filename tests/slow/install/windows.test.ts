// What breaks tools on Windows, brought about on any system.
import { chmodSync } from 'node:fs';
import { delimiter } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { createProject } from '../../support/project.js';
import { startServer } from '../../support/server.js';
import { emptyFolder } from '../../install/packages.js';
import { CHANGED, GREEN, SUITES } from '../../install/suite.js';

const withCrlf = (files, folder = '') =>
  Object.fromEntries(Object.entries(files).map(([name, text]) => [folder + name, text.replaceAll('\n', '\r\n')]));

/** On Windows these are `.cmd` files, which `spawn` does not find. Here they fail instead. */
function pathWithoutLaunchers() {
  const names = ['npx', 'npm', 'pnpm', 'playwright', 'mendwright'];
  const folder = emptyFolder(Object.fromEntries(names.map((name) => [name, '#!/bin/sh\nexit 127\n'])));
  for (const name of names) chmodSync(folder.path(name), 0o755);
  return [folder.root, process.env.PATH].join(delimiter);
}

test('a CRLF checkout in a path with spaces is set up, healed, repaired and restored without npx', async () => {
  const server = await startServer(GREEN);
  onTestFinished(() => server.close());
  const files = withCrlf(SUITES.esm);
  const env = { BASE_URL: server.url, PATH: pathWithoutLaunchers(), TMPDIR: emptyFolder({}, { name: 'My Temp' }).root };
  const project = createProject(files, { name: 'Program Files (x86)/Ada & Co', env });

  expect((await project.cli(['init'])).exitCode).toBe(0);
  expect(project.read('playwright.config.ts')).not.toMatch(/[^\r]\n/);
  expect((await project.test(['-g', 'drift'])).statuses).toEqual({ drift: 'passed' });
  project.write(withCrlf(project.readAll('.mendwright/memory'), '.mendwright/memory/'));

  server.pages = { ...CHANGED, 'POST /save': GREEN['POST /save'] };
  const heal = await project.cli(['heal', '-g', 'drift', '--apply']);
  expect(heal.exitCode, heal.output).toBe(0);
  expect(project.read('app.spec.ts')).toBe(
    files['app.spec.ts'].replace(`locator('#save')`, `getByRole('button', { name: 'Save', exact: true })`),
  );

  expect((await project.cli(['init', '--undo'])).exitCode).toBe(0);
  expect(project.read('playwright.config.ts')).toBe(files['playwright.config.ts']);
});
