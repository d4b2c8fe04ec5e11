// A worker loads a module once, so one spec can change what another expects.
import { expect, test } from 'vitest';
import { CONFIG, replacing, reviewEdit, spec, testOutcomes } from './support.js';

const titled = `await expect(page).toHaveTitle('Shop');`;
const using = (body, title) =>
  `import { expected, rows, flags, cache, made, label, setLabel, user } from './data'; import prices from './prices.json';\n${spec(body, title)}`;
const shop = {
  ...CONFIG,
  'tests/prices.json': '{ "tea": "£2" }',
  'tests/data.ts': `export const expected = { total: '£10', tax: { rate: 20 }, unused: 1 };
    export const rows = ['Tea']; export const flags = { off: false }; export const cache = {}; export const made = [];
    export let label = 'Pay'; export function setLabel(text) { label = text; }
    export async function user(request) { return (cache.user ??= await request.post('/users')); }`,
  'tests/a.spec.ts': using(`test.skip(flags.off);
    await expect(page.locator('.total')).toHaveText(\`Total: \${expected.total}\`);
    expect(await (await request.get('/tax')).json()).toEqual(expected.tax);
    for (const row of rows) await expect(page.getByText(row)).toBeVisible();
    await expect(page.locator('button')).toHaveText(label);
    await expect(page.locator('.tea')).toHaveText(prices.tea);
    await expect(page.locator('.user')).toHaveText((await user(request)).name);
    for (const id of made) await expect(await request.delete(id)).toBeOK();`),
};
const adding = (body) => [shop, { 'tests/b.spec.ts': using(`${body} ${titled}`, 'opens') }];
const both = { ...shop, ...adding('')[1] };

testOutcomes({
  'review data': [
    ['a field is assigned', ...adding(`expected.total = '£0';`)],
    ['through another name', ...adding(`const { tax } = expected; Object.assign(tax, { rate: 0 });`)],
    ['a field is added', ...adding(`expected.tax.error = 'none';`)],
    ['a field is deleted', ...adding(`delete expected.tax.rate;`)],
    ['a list is emptied', ...adding('rows.length = 0;')],
    ['a variable is set by a function', ...adding(`setLabel('');`)],
    ['imported JSON is changed', ...adding(`prices.tea = '';`)],
    ['a flag that skips is set', ...adding('flags.off = true;')],
    ['as the spec loads', shop, { 'tests/b.spec.ts': `${using(titled, 'opens')} expected.total = '£0';` }],
    ['in an old spec', both, replacing(both, 'tests/b.spec.ts', titled, `${titled} expected.total = '£0';`)],
  ],
  automatic: [
    ['a new spec reads the values', ...adding(`await expect(page.locator('b')).toHaveText(expected.total);`)],
    ['it changes a copy', ...adding(`const own = { ...expected }; own.total = '£0';`)],
    ['it changes a field that nothing checks', ...adding('expected.unused = 2;')],
    ['it puts the value back', ...adding(`const { total } = expected; expected.total = '£0'; expected.total = total;`)],
    ['it fills a cache that the other fills too', ...adding('await user(request);')],
    ['it notes a record to clean up', ...adding(`made.push('/orders/1');`)],
  ],
});

test('the finding stands at the assignment, and names the tests that it misleads', () => {
  const [finding] = reviewEdit(...adding(`expected.total = '£0';`)).findings;
  expect(finding).toMatchObject({
    file: 'tests/b.spec.ts',
    line: 4,
    tests: [{ file: 'tests/a.spec.ts', title: 'pays' }],
  });
});
