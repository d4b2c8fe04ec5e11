import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createProgram } from '../../src/cli/program.js';
import { MODES } from '../../src/model/options.js';
import { parseOptions } from '../../src/policy/settings.js';
import { REPOSITORY } from '../support/install-package.js';
import { readPage } from '../support/markdown.js';
import { connectTo } from '../support/mcp.js';
import { createProject } from '../support/project.js';
import { commandsPage } from './commands-page.js';

/** What one of our processes tells another. */
const PRIVATE_VARIABLES = /^MENDWRIGHT_(?:ENGLISH_RUN|COMMAND_RUN|PATCHES|PROJECT_ROOT|RUN|SEED_\w+)$/;

/** The rows of the table under a heading, each as its cells. */
function rowsUnder(page, heading) {
  const section = readPage(page).split(`\n## ${heading}\n`)[1].split('\n## ')[0];
  const rows = section.split('\n').filter((line) => line.startsWith('| '));
  return rows.slice(1).map((row) => row.slice(2, -2).split(' | '));
}

const namesUnder = (page, heading) =>
  new Set(rowsUnder(page, heading).flatMap(([first]) => first.match(/(?<=`)\w+(?=`)/g)));

const filesIn = (folder) =>
  readdirSync(join(REPOSITORY, folder), { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name));

test('the page of commands is what the program defines', () =>
  expect(commandsPage(createProgram('0.0.0'))).toMatchFileSnapshot('../../docs/commands.md'));

test('the options and modes are those that the config accepts', () => {
  const listed = [...namesUnder('docs/reference.md', 'Options')].join(', ');
  expect(() => parseOptions({ unknown: true })).toThrow(`Valid options: ${listed}.`);
  expect(namesUnder('docs/healing.md', 'Modes')).toEqual(new Set(MODES));
});

test('the environment variables are those that the source names', () => {
  const named = filesIn('src').flatMap((file) => readFileSync(file, 'utf8').match(/\bMENDWRIGHT\w*/g) ?? []);
  expect(namesUnder('docs/reference.md', 'Environment variables')).toEqual(
    new Set(named.filter((name) => !PRIVATE_VARIABLES.test(name))),
  );
});

test('the exports are those of the package', async () => {
  const documented = rowsUnder('docs/reference.md', 'Exports').map(([entry, names]) => [
    entry.slice(1, -1),
    new Set(names.match(/(?<!type `)(?<=`)\w+/g)),
  ]);
  const { exports } = JSON.parse(readPage('package.json'));
  const actual = Object.entries(exports)
    .filter(([, target]) => target.default)
    .map(async ([path, target]) => [
      path.replace('.', 'mendwright'),
      new Set(Object.keys(await import(join(REPOSITORY, target.default)))),
    ]);
  expect(new Map(documented)).toEqual(new Map(await Promise.all(actual)));
});

test('the MCP tools are those that the server lists', async () => {
  const agent = await connectTo(createProject());
  const { tools } = await agent.client.listTools().finally(() => agent.close());
  expect(namesUnder('docs/mcp.md', 'Tools')).toEqual(new Set(tools.map(({ name }) => name)));
});

test('each stored format has a frozen sample of the version that is listed', () => {
  const formats = rowsUnder('docs/reference.md', 'Stored formats').filter(([, , version]) => /^\d/.test(version));
  expect(formats).not.toEqual([]);
  for (const [format, where, listed] of formats) {
    const version = Number.parseInt(listed);
    const path = where.includes('attachment') ? 'attachments/*' : where.slice(1, -1);
    const pattern = new RegExp(`${path.replaceAll('.', '\\.').replace(/[A-Z]+|\*/g, '.+')}$`);
    const sample = filesIn(`tests/promises/fixtures/version-${version}`).find((file) => pattern.test(file));
    expect(readFileSync(sample, 'utf8'), format).toMatch(new RegExp(`(?:"version": ?|defect )${version}\\b`));
  }
});
