import { CONFIG, IMPORT, replacing, spec, testOutcomes } from './support.js';

const [FEATURE, STEPS] = ['features/loan.feature', 'steps/loan.ts'];
const gherkin = {
  'playwright.config.ts': `import { defineConfig } from '@playwright/test';
    import { defineBddConfig } from 'playwright-bdd';
    export default defineConfig({ testDir: defineBddConfig({ features: 'features/*.feature', steps: 'steps/*.ts' }) });`,
  [FEATURE]: `Feature: Loans
  Background:
    Given I am at the desk

  Scenario: Borrow
    When I borrow "Emma"
    Then the slip says "Due Friday"
    And the shelf holds
      | Ulysses |

  Scenario Outline: Renew
    When I borrow "<book>"
    Then the slip says "<slip>"

    Examples:
      | book   | slip   |
      | Dune   | Monday |
      | Walden | Sunday |
`,
  'features/leihe.feature': `# language: de\nFunktionalität: Leihe\n  Szenario: Leihen\n    Wenn ich leihe\n    Dann steht da "Freitag"\n`,
  [STEPS]: `import { expect } from '@playwright/test';
    import { createBdd } from 'playwright-bdd';
    const { Given, When, Then, Before } = createBdd();
    Given('I am at the desk', async ({ page }) => { await page.goto('/'); });
    When('I borrow {string}', async ({ page }, book) => { await page.getByText(book).click(); });
    Then('the slip says {string}', async ({ page }, text) => { await expect(page.locator('#slip')).toHaveText(text); });
    Then('nobody waits', async ({ page }) => { await expect(page.locator('#queue')).toBeEmpty(); });`,
};
const decorated = {
  ...gherkin,
  [STEPS]: `import { expect } from '@playwright/test';
    import { Fixture, Then } from 'playwright-bdd/decorators';
    export @Fixture('desk') class Desk {
      constructor(page) { this.page = page; }
      @Then('the slip says {string}') async says(text) { await expect(this.page.locator('#slip')).toHaveText(text); }
    }`,
};
const english = {
  ...CONFIG,
  'tests/english.spec.ts': `import { englishTests } from 'mendwright/english';\nenglishTests('../plain');`,
  'plain/loan.md': `# Borrow\n\n1. Go to /\n2. Click "Borrow"\n3. Verify that "Due Friday" is visible\n`,
  'tests/inline.spec.ts':
    `import { english } from 'mendwright/english';\n` +
    spec('await english(page, `Click "Renew", then verify that "Renewed" is visible`);'),
  'docs/guide.md': `# Borrow\n\n1. Click "Borrow"\n2. Verify that it worked\n`,
};
const cases = {
  ...CONFIG,
  'tests/a.spec.ts': `// spec: specs/loan.md\n${IMPORT}`,
  'specs/loan.md': `# Borrow\n\nStatus: approved\n\n1. Click "Borrow"\n   - expect: the slip says "Due Friday"\n`,
};
const edit = (project, file, from, to) => [project, replacing(project, file, from, to)];
const feature = (from, to) => edit(gherkin, FEATURE, from, to);
const steps = (from, to) => edit(gherkin, STEPS, from, to);
const lenient = {
  ...gherkin,
  ...replacing(gherkin, 'playwright.config.ts', 'steps:', `missingSteps: 'skip-scenario', steps:`),
  ...replacing(
    gherkin,
    STEPS,
    `Then('nobody`,
    `Then(/^the shelf holds$/, () => {}); Then('{int} book(s) is/are due', () => {}); Then('nobody`,
  ),
};
const lenientWith = (step) => edit(lenient, FEATURE, '| Ulysses |', `| Ulysses |\n    And ${step}`);
const plain = (from, to) => edit(english, 'plain/loan.md', from, to);

testOutcomes({
  'blocked assertion': [
    ['an outcome removed', ...feature(/ +Then the slip says "Due Friday"\n +And/, 'Then')],
    ['an outcome commented out', ...feature('Then the slip says "<', '# Then the slip says "<')],
    ['an expected value', ...feature('Due Friday', 'Due')],
    ['a cell of a table', ...feature('Ulysses', 'Emma')],
    ['a cell of the examples', ...feature('Monday', 'Error')],
    ['an outcome in another language', ...edit(gherkin, 'features/leihe.feature', 'Freitag', 'Fehler')],
    ['a definition weakened', ...steps('toHaveText(text)', 'toBeAttached()')],
    ['a definition that ignores its argument', ...steps('toHaveText(text)', 'toHaveText(/./)')],
    ['a decorated definition weakened', ...edit(decorated, STEPS, 'toHaveText(text)', 'toBeAttached()')],
    ['an English check removed', ...plain(/3\. .*/, '')],
    ['an English check reworded', ...plain('is visible', 'is not visible')],
    ['an English check in code', ...edit(english, 'tests/inline.spec.ts', 'Renewed', 'Re')],
    ["a case's expected result", ...edit(cases, 'specs/loan.md', 'Due Friday', 'Error')],
  ],
  'review skip': [
    ['fewer English tests declared', ...edit(english, 'tests/english.spec.ts', '../plain', '../plain/none')],
    ['a scenario skipped', ...feature('  Scenario: Borrow', '  @skip\n  Scenario: Borrow')],
    ['a step that nothing defines, where that skips', ...lenientWith('all is well')],
    ['one that only misses its parameter', ...lenientWith('many books are due')],
    ['a feature expected to fail', ...feature('Feature:', '@fail\nFeature:')],
    ['examples skipped', ...feature('Examples:', '@fixme\n    Examples:')],
    ['an example removed', ...feature(/ +\| Walden.*\n/, '')],
    ['a feature removed', gherkin, { [FEATURE]: undefined }],
    ['a feature moved out of sight', gherkin, { [FEATURE]: undefined, 'old/loan.feature': gherkin[FEATURE] }],
    ['an English test moved away', english, { 'plain/loan.md': undefined, 'docs/loan.md': english['plain/loan.md'] }],
    ['a case made a draft', ...edit(cases, 'specs/loan.md', 'approved', 'draft')],
  ],
  'review flow': [
    ['a hook that skips', ...steps(`Given('I`, `Before(async ({ $test }) => { $test.skip(); }); Given('I`)],
    ['a background changed', ...feature('at the desk', 'an admin')],
    ['an English step changed', ...plain('Click "Borrow"', 'Click "Reserve"')],
  ],
  automatic: [
    ['a comment and a description', ...feature('  Background:', '  People borrow books.\n\n  # Always\n  Background:')],
    ['a scenario renamed', ...feature('Scenario: Borrow', 'Scenario: Borrow a book')],
    ['a tag that nothing goes by', ...feature('Feature:', '@library\nFeature:')],
    ['an example added', ...feature('| Sunday |', '| Sunday |\n      | Ubik | Friday |')],
    ['an outcome added', ...feature('| Ulysses |', '| Ulysses |\n    And nobody waits')],
    ['a defined step, where an undefined one would skip', ...lenientWith('2 books are due')],
    ['one that a regular expression defines', ...lenientWith('the shelf holds')],
    ['a feature saved with CRLF', gherkin, { [FEATURE]: gherkin[FEATURE].replaceAll('\n', '\r\n') }],
    ['a feature renamed', gherkin, { [FEATURE]: undefined, 'features/loans.feature': gherkin[FEATURE] }],
    ['an unused definition removed', ...steps(/Then\('nobody.*/, '')],
    ['an English check added', ...plain('visible\n', 'visible\n4. Verify that "Emma" is visible\n')],
    ['a feature that another tool runs', { ...CONFIG, [FEATURE]: gherkin[FEATURE] }, { [FEATURE]: undefined }],
    ['Markdown that nothing runs', ...edit(english, 'docs/guide.md', /2\. .*/, '')],
  ],
});
