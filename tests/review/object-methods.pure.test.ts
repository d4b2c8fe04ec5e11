// Every object has these methods, so a table of Playwright's names must not answer to them.
import { spec, testOutcomes } from './support.js';

const edit = (name, before, after) => [name, { 'a.spec.ts': spec(before) }, { 'a.spec.ts': spec(after) }];
const reading = (method, expected) =>
  `const body = await (await request.get('/bill')).body(); expect(await body.${method}()).toBe('${expected}');`;
const asserting = (method, expected) => `require('node:assert').${method}(await page.title(), '${expected}');`;

testOutcomes({
  'blocked assertion': ['toString', 'toLocaleString'].flatMap((method) => [
    edit(`another expected value of an awaited ${method}`, reading(method, '12'), reading(method, '13')),
    edit(`another value for assert.${method}`, asserting(method, '12'), asserting(method, '13')),
  ]),
});
