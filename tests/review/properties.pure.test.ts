import fc from 'fast-check';
import { expect, test } from 'vitest';
import { PLACES, reviewFiles } from './support.js';

const word = fc.constantFrom('Ada', 'Total', 'Order 12', "It's paid", '£10', 'Größe');
const locator = fc.tuple(fc.constantFrom('getByText', 'getByLabel', 'getByTestId'), word);
const step = fc.record({
  locator,
  value: word,
  method: fc.constantFrom('fill', 'press', 'toHaveText', 'toHaveValue', 'toHaveTitle'),
});
const isCheck = ({ method }) => method.startsWith('to');

const quote = JSON.stringify;
const SPELLINGS = [
  quote,
  (text) => `\`${text}\``,
  (text) => `${quote(text.slice(0, 2))} + ${quote(text.slice(2))}`,
  (text) => `({ a: [${quote(text)}] }).a[0]`,
];

function call({ locator: [by, name], value, method }, spell = quote) {
  const target = `page.${by}(${spell(name)})`;
  return `${isCheck({ method }) ? `expect(${target})` : target}.${method}(${spell(value)})`;
}

const WRAPPERS = [
  (code) => `/* note */ ${code} // note\n`,
  (code) => `await test.step('a step', async () => { ${code} });`,
  (code) => `{ async function helper(page) { ${code} } await helper(page); }`,
  (code) =>
    `{ class Screen { constructor(readonly page) {} async go() { const { page } = this; ${code} } } await new Screen(page).go(); }`,
  (code) => `for (const once of [1]) { ${code} }`,
  (code) => `try { ${code} } finally { console.log('done'); }`,
  (code) => `await Promise.all([(async () => { ${code} })()]);`,
];

const MUTATIONS = [
  () => '',
  (check) => `${call(check)};`,
  (check) => `await ${call(check)}.catch(() => {});`,
  (check) => `try { await ${call(check)}; } catch {}`,
  (check) => `if (await page.locator('p').isVisible()) await ${call(check)};`,
  (check) => `await ${call({ ...check, value: `${check.value}!` })};`,
  (check) => `await ${call({ ...check, method: `toContainText` })};`,
  (check) => `await ${call(check).replace(').to', ').not.to')};`,
  (check) => `await ${call({ ...check, locator: ['locator', 'body'] })};`,
  (check) => `await (async () => { return; await ${call(check)}; })();`,
];

const rewrite = fc.record({
  spell: fc.constantFrom(...SPELLINGS),
  wrappers: fc.array(fc.constantFrom(...WRAPPERS), { maxLength: 3 }),
});
const steps = fc.array(fc.tuple(step, rewrite), { minLength: 1, maxLength: 8 });
const place = fc.constantFrom(...Object.values(PLACES));
const plain = (all) => all.map(([each]) => `await ${call(each)};`).join('\n');
const wrap = (code, { wrappers }) => wrappers.reduce((inner, wrapper) => wrapper(inner), code);
const rewritten = ([each, how]) => wrap(`await ${call(each, how.spell)};`, how);
const SEEDED = { seed: 20_251, numRuns: 400 };

test('rewrites that keep the meaning give no finding', () => {
  fc.assert(
    fc.property(steps, place, place, (all, from, to) => {
      expect(reviewFiles(from(plain(all)), to(all.map(rewritten).join('\n'))).findings).toEqual([]);
    }),
    SEEDED,
  );
});

test('a weakened check is blocked, under any rewrite', () => {
  fc.assert(
    fc.property(steps, fc.nat(), fc.constantFrom(...MUTATIONS), place, place, (all, pick, mutate, from, to) => {
      const checks = all.filter(([each]) => isCheck(each));
      fc.pre(checks.length > 0);
      const victim = checks[pick % checks.length];
      const after = all.map((each) => (each === victim ? wrap(mutate(each[0]), each[1]) : rewritten(each)));
      expect(reviewFiles(from(plain(all)), to(after.join('\n'))).decision).toBe('blocked');
    }),
    SEEDED,
  );
});
