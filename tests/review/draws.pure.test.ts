// Calls such as `Date.now()` read alike, and give another value each time.
import { CONFIG, replacing, spec, testOutcomes } from './support.js';

const editing = (body) => (from, to) => {
  const project = { ...CONFIG, 'tests/a.spec.ts': `import { randomUUID } from 'node:crypto';\n${spec(body)}` };
  return [project, replacing(project, 'tests/a.spec.ts', from, to)];
};
const opens = `await page.goto('/');`;
const timing = (now) => editing(`const a = ${now}; ${opens} const b = ${now}; expect(b - a).toBeLessThan(500);`);
const timed = timing('Date.now()');
const naming = (random) =>
  editing(`const a = ${random}; const b = ${random};
    await page.getByLabel('Old').fill(String(a)); await page.getByLabel('New').fill(String(b));
    await expect(page.locator('h1')).toHaveText(String(b));`);
const named = naming('Math.random()');
const unchecked =
  editing(`await page.getByLabel('Name').fill('n' + Date.now()); await page.getByLabel('Mail').fill('m' + Date.now());
  await expect(page).toHaveTitle('Shop');`);
const splitting = (subject) =>
  editing(
    `const a = Date.now(); ${opens} const b = Date.now(); expect(b - a).toBeLessThan(500); await expect(page).toHaveTitle('Shop');`,
  )(
    'b - a).toBeLessThan(500);',
    `${subject}).toBeLessThan(500); }); test('has a title', async ({ page }) => { ${opens}`,
  );

testOutcomes({
  'blocked assertion': [
    ['the other random value is expected', ...named('toHaveText(String(b))', 'toHaveText(String(a))')],
    ['the same, from a package', ...naming('randomUUID()')('toHaveText(String(b))', 'toHaveText(String(a))')],
    [
      'the values are typed the other way round',
      ...named(/String\(a\)(.*)String\(b\)/, `String(b)); await page.getByLabel('New').fill(String(a)`),
    ],
  ],
  'review assertion': [
    ['a time is taken from itself', ...timed('b - a', 'b - b')],
    ['the same, with dates', ...timing('new Date().getTime()')('b - a', 'b - b')],
    ['the two ends are swapped', ...timed('b - a', 'a - b')],
    ['the end is the start', ...timed('b = Date.now()', 'b = a')],
    ['the same, with a lower limit', ...timed('b - a).toBeLessThan(500', 'b - b).toBeLessThan(400')],
    ['the same, in a test that is split', ...splitting('b - b')],
    ['the start is taken after the step', ...timed(`const a = Date.now(); ${opens}`, `${opens} const a = Date.now();`)],
  ],
  automatic: [
    ['another time is logged', ...timed('const a', 'console.log(Date.now()); const a')],
    ['the end is inlined', ...timed('const b = Date.now(); expect(b', 'expect(Date.now()')],
    [
      'the clock is read by a helper',
      ...timed('const a = Date.now()', 'const now = () => Date.now(); const a = now()'),
    ],
    ['the test is split', ...splitting('b - a')],
    ['the limit is lowered', ...timed('500', '400')],
    ['two values are declared in another order', ...named('a = Math.random(); const b', 'b = Math.random(); const a')],
    [
      'values that no check uses share one call',
      ...unchecked(
        /await.*/,
        `const at = Date.now(); await page.getByLabel('Name').fill('n' + at); await page.getByLabel('Mail').fill('m' + at);`,
      ),
    ],
  ],
});
