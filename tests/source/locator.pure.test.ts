import { expect, test } from 'vitest';
import { printChain } from '../../src/model/chain.ts';
import { chainOf, linksOf } from '../../src/source/locator.ts';
import { openProject } from '../../src/source/project.ts';
import { traceSpec } from '../../src/source/suite/trace.ts';
import { spec } from '../review/support.js';

test("a step's locator is a chain, with the source of each call and each text", () => {
  const files = {
    'names.ts': `export const SAVE = "Save 💾";`,
    'a.spec.ts': `import { SAVE } from './names';\n${spec(`const form = page.locator('form'); await form.getByText(SAVE).click();`)}`,
  };
  const project = openProject({ files: () => Object.keys(files), read: (file) => files[file] });
  const [{ target }] = traceSpec(project, 'a.spec.ts').tests[0].steps;
  const source = ({ file, start, end }) => files[file].slice(start, end);
  const { links } = linksOf(target);
  expect(printChain(chainOf(target))).toBe(`locator('form').getByText('Save 💾')`);
  expect(links.map(({ site }) => source(site))).toEqual([`locator('form')`, 'getByText(SAVE)']);
  expect(source(links[1].args[0].site)).toBe('"Save 💾"');
});
