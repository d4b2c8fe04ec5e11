import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { findCase } from '../../src/cases/find-case.js';
import { parseCases } from '../../src/cases/parse-cases.js';

// The layout that Playwright's planner saves.
const PLAN = `# Shop Test Plan

## Application Overview

A shop for tools.

## Test Scenarios

### 1. Cart

**Seed:** \`tests/seed.spec.ts\`

#### 1.1. Add a drill

**File:** \`tests/cart/add.spec.ts\`

**Steps:**
  1. Click "Add to cart"
    - expect: The cart shows 1 item
    - expect: "Added" is visible (observed)
  2. -
    - expect: The total is £5

#### 1.2. Empty cart

**Status:** draft

**Steps:**
  1. Open the cart
`;

const stepsOf = (source) =>
  parseCases(source, 'a.md').cases.map(({ title, steps }) => [
    title,
    ...steps.map(({ text, expected }) => [text, ...expected.map((result) => result.text)].join(' => ')),
  ]);

describe('reading cases', () => {
  test("loads a plan from Playwright's planner", () => {
    const { cases, notes } = parseCases(PLAN, 'specs/plan.md');
    expect(cases[0]).toEqual({
      file: 'specs/plan.md',
      line: 13,
      endLine: 22,
      title: 'Add a drill',
      group: 'Cart',
      status: 'approved',
      seed: 'tests/seed.spec.ts',
      testFile: 'tests/cart/add.spec.ts',
      steps: [
        {
          text: 'Click "Add to cart"',
          line: 18,
          expected: [
            { text: 'The cart shows 1 item', line: 19 },
            { text: '"Added" is visible', line: 20, observed: true },
          ],
        },
        { text: '', line: 21, expected: [{ text: 'The total is £5', line: 22 }] },
      ],
    });
    expect(cases[1]).toMatchObject({
      title: 'Empty cart',
      status: 'draft',
      statusLine: 26,
      seed: 'tests/seed.spec.ts',
    });
    expect(notes).toEqual([{ text: 'A shop for tools.', line: 5 }]);
    expect(parseCases(PLAN.replaceAll('\n', '\r\n'), 'specs/plan.md').cases).toEqual(cases);
  });

  test.each([
    ['labels', '# Pay\nAbout paying.\n\nSteps:\n1) Click Pay\n\n**Expected Results:**\n* Paid is shown'],
    ['headings', '# Pay\n## Steps\n- [ ] Click Pay\n## Expected results\n• Paid is shown'],
    ['a table', 'Pay\n===\n\n| # | Action | Expected result |\n|---|---|---|\n| 1 | Click Pay | Paid is shown |'],
    ['one line each', '<!-- old\n-->\nScenario: Pay\n    Step 1: Click Pay\n    Expected: Paid is shown'],
  ])('reads steps and results written with %s', (_, source) => {
    expect(stepsOf(source)).toEqual([['Pay', 'Click Pay => Paid is shown']]);
  });

  test('puts a background before each scenario, and joins wrapped lines', () => {
    const source =
      'Feature: F\n Background:\n  Given a\n Scenario: One\n  - click\n    Save\n Scenario: Two\n  open the\n  cart';
    expect(stepsOf(source)).toEqual([
      ['One', 'Given a', 'click\nSave'],
      ['Two', 'Given a', 'open the\ncart'],
    ]);
  });

  test('takes # for a comment in a feature file', () => {
    const { cases } = parseCases('Scenario: Pay\n  When a\n  # slow on Mondays\n  Then b', 'a.feature');
    expect(cases.map(({ steps }) => steps.map(({ text }) => text))).toEqual([['When a', 'Then b']]);
  });

  test('takes the status from front matter, and refuses one that it does not know', () => {
    expect(parseCases('---\nstatus: draft\n---\n# A\nclick B', 'a.md').cases[0]?.status).toBe('draft');
    expect(() => parseCases('# A\nStatus: aproved\nclick B', 'a.md')).toThrow(
      'a.md:2: the status "aproved" is unknown. Write "draft" or "approved".',
    );
  });
});

describe('the case of a test', () => {
  function find(source, linked) {
    const root = mkdtempSync(join(tmpdir(), 'cases-'));
    onTestFinished(() => rmSync(root, { recursive: true }));
    const file = linked.file ?? 'tests/a.spec.ts';
    for (const [path, text] of Object.entries({ 'specs/plan.md': PLAN, [file]: source })) {
      mkdirSync(dirname(join(root, path)), { recursive: true });
      writeFileSync(join(root, path), text);
    }
    const link = findCase(root, { file, line: 3, titles: ['other'], ...linked });
    return link.state === 'found' ? link.case.title : link.state === 'broken' ? link.problem : undefined;
  }

  test.each([
    ['// spec: specs/plan.md', { titles: ['Cart', 'empty cart'] }, 'Empty cart'],
    ['// spec: ../specs/plan.md#11-add-a-drill', {}, 'Add a drill'],
    ['// spec: specs/plan.md:18', {}, 'Add a drill'],
    ['// spec: specs/plan.md', { file: 'tests/cart/add.spec.ts' }, 'Add a drill'],
    ['', { annotations: [{ type: 'spec', description: 'specs/plan.md#Empty cart' }] }, 'Empty cart'],
    ['\n\ntest();\n// spec: specs/plan.md#Empty cart', {}, undefined],
    ['// spec: specs/plan.md', {}, 'specs/plan.md has no case titled "other".'],
    ['// spec: specs/gone.md', {}, 'there is no file specs/gone.md.'],
  ])('%j %j', (source, linked, expected) => {
    expect(find(source, linked)).toBe(expected);
  });
});
