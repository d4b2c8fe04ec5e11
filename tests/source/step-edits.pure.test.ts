import { expect, test } from 'vitest';
import { openProject } from '../../src/source/project.ts';
import { clickOption } from '../../src/source/step-edits.ts';

function edited(statement) {
  const text = `test('picks', async ({ page }) => {\n  ${statement}\n});\n`;
  const project = openProject({ files: () => ['a.spec.ts'], read: () => text });
  const usedAt = { file: 'a.spec.ts', line: 2, column: statement.indexOf('selectOption') + 3 };
  const edit = clickOption(project, [], usedAt, true);
  return edit && (text.slice(0, edit.start) + edit.text + text.slice(edit.end)).split('\n').slice(1, -2);
}

test.each([
  [`'West'`, `name: 'West'`],
  ['{ label: ward }', 'name: ward'],
  ['name', 'name'],
])('selectOption(%s) becomes two clicks', (chosen, name) =>
  expect(edited(`await wards.selectOption(${chosen});`)).toEqual([
    '  await wards.click();',
    `  await page.getByRole('option', { ${name}, exact: true }).click();`,
  ]),
);

test.each([
  `await wards.selectOption(['East', 'West']);`,
  'await wards.selectOption({ index: 1 });',
  `await page.selectOption('#ward', 'West');`,
  `const picked = await wards.selectOption('West');`,
  `if (isOpen) await wards.selectOption('West');`,
])('%s is left to a person', (statement) => expect(edited(statement)).toBeUndefined());
