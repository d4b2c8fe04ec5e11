import { expect, it } from 'vitest';
import { printShownDiff } from '../../src/source/shown-diff.js';

it.each([
  ['a.ts', `await page.locator('#old').fill('Canary');`, `+await page.locator('#new').fill('…');`],
  ['a.ts', `const pin = \`Canary\${1}\`;\nlogIn('#old', /Canary/i);`, `+logIn('#new', /…/i);`],
  [
    'a.js',
    `test('é😀', async () => {\r\n  page.fill("#old", "Canary"); page.getByText('Hi');\r\n});`,
    `page.fill("#new", "…"); page.getByText('Hi')`,
  ],
  ['a.json', `{\n"password": "Canary",\n"field": "#old"\n}`, `+"field": "#new"`],
])('a diff of %s shows the change and no string around it: %j', (file, text, expected) => {
  const start = text.indexOf('#old');
  const diff = printShownDiff(() => text, [{ file, start, end: start + 4, text: '#new' }]);
  expect(diff).toContain(expected);
  expect(diff).not.toContain('Canary');
});
