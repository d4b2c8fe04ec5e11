import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { parseCases } from '../../src/cases/parse-cases.js';
import { clausesOf } from '../../src/english/read/clauses.js';
import { readSteps } from '../../src/english/read/read-steps.js';
import { testsOf } from '../../src/english/read/read-tests.js';
import { printStep } from '../../src/model/resolved-step.js';

const read = (text) => testsOf(parseCases(text, 'a.txt'));
const intentsOf = (text) => read(text).flatMap(({ steps }) => steps.flatMap(({ intents }) => intents));
const brief = ({ intents, condition, problem }) =>
  problem ??
  (condition ? `if ${condition}: ` : '') +
    intents
      .map(({ kind, negated, value, ...rest }) =>
        [negated && 'not', kind, value && `<${value.text}>`, ...Object.values(rest)]
          .filter((part) => part || part === 0)
          .join(' '),
      )
      .join(' + ');

describe('files as people write them', () => {
  const SENTENCE = 'search for "drill", open the first result, add it to the cart, verify the cart shows 1 item';
  test.each([
    'search for "drill"\nopen the first result\nadd it to the cart\nverify the cart shows 1 item\n',
    '\ufeff- search for “drill”\r\n- open the first result\r\n- add it to the cart\r\n- verify the cart shows 1 item',
    "# Buy\n\n1. search for 'drill'.\n2) open the first\u00a0result\n3. add it to the\n   cart\n\n**Expected:** The cart shows 1 item.",
    'Feature: Shop\n  Scenario: Buy\n    When I search for "drill"\n    And I open the first result\n    And the user adds it to the cart\n    Then the cart should show 1 item',
    'First, search for **drill**. Then open the first result and add it to the cart; finally check that the cart shows one item!',
  ])('%j', (text) => {
    expect(intentsOf(text)).toEqual(intentsOf(SENTENCE));
  });

  test('headings make several tests, and repeated titles are told apart', () => {
    const tests = read('# Cart\n## Add\nverify "A" is shown\n## Add\nverify "B" is shown');
    expect(tests.map(({ titles, line }) => [titles, line])).toEqual([
      [['Cart', 'Add'], 2],
      [['Cart', 'Add (2)'], 4],
    ]);
  });

  test.each([
    [
      'click Save',
      'a.txt:1: this test has no check, so it could never notice a bug. Add a step such as: verify "Saved" is shown.',
    ],
    ['', 'a.txt:1: the file has no steps.'],
    [
      'open the cart\nverify "Paid is shown',
      'a.txt:2: cannot read "verify "Paid is shown": a quotation mark is not closed.',
    ],
    [
      'click Sign in\n# One\nverify "A" is shown',
      expect.stringContaining('a.txt:1: "click Sign in" reads as a step, but is in no test.'),
    ],
  ])('reports %j', (text, problem) => {
    expect(read(text).flatMap(({ problems }) => problems)).toEqual([problem]);
  });
});

test.each([
  ['type "a, b and then c" into Notes', ['fill <a, b and then c> Notes']],
  ['search for salt and pepper', ['search <salt and pepper>']],
  ['search for drill, frobnicate widgets', ['search <drill>', 'perform frobnicate widgets']],
  ['enter $PASSWORD in Password and press Enter', ['fill <${PASSWORD}> Password', 'press Enter']],
  ['fill in Password with the SHOP_PASS environment variable', ['fill <${SHOP_PASS}> Password']],
  ['type the password from SHOP_PASS into Password', ['fill <${SHOP_PASS}> Password']],
  ['type $5 into Price', ['fill <$5> Price']],
  ['Given I am on "/login"', ['goto </login>']],
  ['Then I should be on /login', ['address </login> whole']],
  ['press ctrl + A in the editor', ['press Control+a the editor']],
  ['press Delete', ['click Delete']],
  ['check out', ['perform check out']],
  ['check the terms box', ['tick the terms box']],
  ['check the terms box is checked', ['state the terms box checked']],
  ['Save button is disabled', ['not state Save button enabled']],
  ["the banner shouldn't be hidden", ['presence the banner']],
  ['verify the total is £1,250.50 and the cart is empty', ['text <£1,250.50> the total whole', 'state the cart empty']],
  ['verify the heading says Welcome back, Ada', ['text <Welcome back, Ada> the heading part']],
  ['I see "A", "B" and "C"', ['presence "A" + presence "B" + presence "C"']],
  ['if a banner appears, close it, verify "A" is shown', ['if a banner: perform close it', 'presence "A"']],
  ['if a banner appears, tick All and click OK. Reload', ['if a banner: tick All', 'if a banner: click OK', 'reload']],
])('%s', (text, expected) => {
  expect(readSteps([{ text, line: 1 }]).map(brief)).toEqual(expected);
});

describe('no clause is dropped', () => {
  const WORDS =
    'click type verify if then and but the it Save cart is shown not in into , . ; " “ ” ` 1 search for x - \n'.split(
      ' ',
    );
  const JOINTS = /\b(?:and|but|then|to)\b|[\s,.;!?-]/g;

  test('from any text, only separators are left out', () => {
    const text = fc.array(fc.constantFrom(...WORDS), { maxLength: 25 }).map((words) => words.join(' '));
    fc.assert(
      fc.property(text, (source) => {
        const kept = clausesOf(source).map((clause) => clause.text);
        expect(kept.join(' ').replace(JOINTS, '')).toBe(source.replace(JOINTS, ''));
        for (const step of readSteps([{ text: source, line: 1 }])) expect(step.intents.length > 0).toBe(!step.problem);
      }),
      { seed: 1, numRuns: 3000 },
    );
  });

  test('clauses that are joined in any way are each a step, on their own line', () => {
    const clause = fc.constantFrom(
      'click Save',
      'type "a, b" into Name',
      'search for drill',
      'open the first result',
      'verify the total is £5',
      'the cart should be empty',
      'I should see "Done"',
      'frobnicate the widget',
    );
    const joint = fc.constantFrom(', ', '. ', '; ', ' and ', ', then ', ' and then ', '\n', '\r\n- ', '\n\n1. ');
    fc.assert(
      fc.property(fc.array(fc.tuple(clause, joint), { minLength: 1, maxLength: 6 }), (parts) => {
        const steps = read(parts.flat().slice(0, -1).join('')).flatMap((each) => each.steps);
        const lineOf = (at) => parts.slice(0, at).flat().join('').split('\n').length;
        expect(steps.map(({ text, line }) => [text, line])).toEqual(parts.map(([text], at) => [text, lineOf(at)]));
      }),
      { seed: 1, numRuns: 1000 },
    );
  });
});

test('a resolved step prints as Playwright source, with variables left as variables', () => {
  const row = [
    { method: 'getByRole', args: ['row'] },
    { method: 'filter', args: [{ has: { chain: [{ method: 'getByText', args: ["Ada's"] }] } }] },
  ];
  expect(printStep({ kind: 'action', method: 'fill', locator: row, args: [{ template: 'x${PASS}' }] })).toBe(
    "await page.getByRole('row').filter({ has: page.getByText('Ada\\'s') }).fill('x' + process.env.PASS!);",
  );
  expect(
    printStep({ kind: 'check', matcher: 'toHaveURL', negated: true, args: [{ regex: 'a\\/b', flags: 'i' }] }),
  ).toBe('await expect(page).not.toHaveURL(/a\\/b/i);');
});
