// What can be known of every example without running it.
import { existsSync } from 'node:fs';
import { join, posix } from 'node:path';
import { parse as parseToml } from 'smol-toml';
import { describe, expect, test } from 'vitest';
import { parse as parseYaml } from 'yaml';
import { createProgram } from '../../src/cli/program.js';
import { commandsOf } from '../support/commands.js';
import { REPOSITORY } from '../support/install-package.js';
import { blocksOf, commandsIn, PAGES, readPage } from '../support/markdown.js';

const PARSERS = { json: JSON.parse, toml: parseToml, yaml: parseYaml };

const proseOf = (page) => readPage(page).replace(/^```.*?^```$/gms, '');

const anchorsOf = (page) =>
  (proseOf(page).match(/(?<=^#+ ).*/gm) ?? []).map((heading) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );

describe.each(PAGES)('%s', (page) => {
  test('links only to files and headings that exist', () => {
    const broken = (proseOf(page).match(/(?<=\]\()(?!https?:)[^)\s]+/g) ?? []).filter((link) => {
      const [path, anchor] = link.split('#');
      const target = path ? posix.join(posix.dirname(page), path) : page;
      return !existsSync(join(REPOSITORY, target)) || (anchor && !anchorsOf(target).includes(anchor));
    });
    expect(broken).toEqual([]);
  });

  test('names only commands and flags that exist', () => {
    const commands = commandsOf(createProgram('0.0.0'));
    const workflows = blocksOf(page).flatMap(({ language, text }) => (language === 'yaml' ? text.split('\n') : []));
    const lines = [...commandsIn(page), ...workflows, ...(proseOf(page).match(/`[^`]+`/g) ?? [])];
    const unknown = lines
      .flatMap((line) => /(?:^`|^\s*|npx )mendwright ([a-z][^#|>`]*)/.exec(line)?.[1] ?? [])
      .filter((use) => {
        const { command } = commands.find(({ name }) => `${use} `.startsWith(`${name} `)) ?? {};
        const flags = use.match(/(?<= )--?[a-z][\w-]*/g) ?? [];
        return (
          !command || flags.some((flag) => !command.options.some(({ long, short }) => [long, short].includes(flag)))
        );
      });
    expect(unknown).toEqual([]);
  });
});

test('the README leads to every page', () => {
  expect(PAGES.slice(1).filter((page) => !readPage('README.md').includes(`](${page}`))).toEqual([]);
});

test('every JSON, TOML and YAML example parses', () => {
  const blocks = PAGES.flatMap(blocksOf).filter(({ language }) => language in PARSERS);
  expect(blocks).not.toEqual([]);
  for (const { language, text } of blocks) expect(PARSERS[language](text), text).toBeTypeOf('object');
});
