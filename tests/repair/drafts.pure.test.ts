import { describe, expect, test } from 'vitest';
import { parseCases } from '../../src/cases/parse-cases.ts';
import { changeExpectedInCase } from '../../src/cases/update-case.ts';
import { link } from '../../src/model/chain.ts';
import { draft, FAILS_FURTHER_ON, upTo } from '../../src/repair/draft.ts';
import { causeOfChange, mergeByCause } from '../../src/repair/merge-causes.ts';
import { lowerWhatNeedsOthers } from '../../src/repair/prove.ts';
import { printWhatIsLeft } from '../../src/runner/progress.ts';
import { applyEdits, printDiff } from '../../src/source/edits.ts';
import { changeExpectedValue } from '../../src/source/expected-value.ts';
import { openProject } from '../../src/source/project.ts';
import { openSuite } from '../../src/source/suite/suite.ts';

const made = (file, fields = {}) =>
  draft({
    kind: 'locator',
    old: 'a',
    new: 'b',
    edits: [{ file, start: 0, end: 1, text: 'b' }],
    heals: [file],
    standing: 'automatic',
    reason: 'same name',
    ...fields,
  });

describe('a fix for one step', () => {
  test('stays when a later one fails', () => {
    const [first, second] = [made('a'), made('b')];
    const repair = { needs: [first, second], stepsToPass: [1, 3] };
    expect(upTo(repair, (_, steps) => steps > 2)).toMatchObject({ needs: [first], isPartial: true });
    expect(upTo(repair, () => true)).toBeUndefined();
    expect(upTo({ needs: [first, second] }, (each) => each === second)).toBeUndefined();
  });

  test('is a proposal with a caution, unless it makes another test pass', () => {
    const [alone, shared] = [made('a'), made('b')];
    lowerWhatNeedsOthers([{ needs: [alone, shared], isPartial: true }, { needs: [shared] }]);
    expect(alone).toMatchObject({ standing: 'review', caution: expect.stringContaining('still fails further on') });
    expect([shared.standing, shared.caution]).toEqual(['automatic', undefined]);
  });

  test('takes on the standing and the caution of what its test also needs', () => {
    const [plain, risky] = [made('a'), made('b', { standing: 'review', caution: 'risky' })];
    lowerWhatNeedsOthers([{ needs: [plain, risky] }]);
    expect(plain).toMatchObject({ standing: 'review', caution: expect.stringContaining('carries a caution') });
  });
});

describe('one cause', () => {
  const hook = (selector, classes) =>
    causeOfChange({ locator: [link('locator', selector)], remembered: {}, present: { classes } }, [
      link('getByText', selector),
    ]);
  const named = (written, before, after) =>
    causeOfChange({ locator: [written], remembered: { name: before }, present: { role: 'button', name: after } }, [
      link('getByRole', 'button', { name: after }),
    ]);

  test('is a prefix that was renamed on different hooks', () => {
    expect(hook('.ui-row', ['acme-row'])).toEqual(hook('.ui-tab.open', ['acme-tab', 'open']));
    expect(hook('.ui-row', ['acme-row']).told).toBe('the prefix `ui-` became `acme-`');
    expect(hook('.ui-row', ['acme-line']).key).not.toBe(hook('.ui-tab', ['acme-page']).key);
  });

  test('is a name that was reworded, however it is located', () => {
    const byRole = link('getByRole', 'button', { name: 'Log in' });
    expect(named(byRole, 'Log in', 'Enter')).toEqual(named(link('getByText', 'Log in'), 'Log in', 'Enter'));
    expect(named(byRole, 'Log in', 'Enter').key).not.toBe(named(byRole, 'Log in', 'Go').key);
  });

  test('is one proposal over several files, with every caution, and leaves out what is automatic, withheld or partial', () => {
    const cause = { key: 'k', told: '"Log in" became "Enter"' };
    const drafts = [
      made('a', { cause, standing: 'review' }),
      made('b', { cause, standing: 'review', caution: 'risky' }),
      made('c', { cause }),
      made('d', { cause, standing: 'withheld' }),
      made('e', { cause, standing: 'review', caution: FAILS_FURTHER_ON }),
    ];
    const merged = mergeByCause(drafts.map((each) => ({ needs: [each] })));
    expect([...merged.keys()]).toEqual(drafts.slice(0, 2));
    expect(merged.get(drafts[1])).toBe(merged.get(drafts[0]));
    expect(merged.get(drafts[0])).toMatchObject({
      edits: [{ file: 'a' }, { file: 'b' }],
      heals: ['a', 'b'],
      reason: '"Log in" became "Enter" in 2 locators: same name',
      caution: 'risky',
    });
  });
});

describe('a new expected value', () => {
  const changed = (lines, before, after) => {
    const text = `import { expect, test } from '@playwright/test';\ntest('t', async ({ page }) => {\n${lines.join('\n')}\n});`;
    const read = (file) => (file === 'a.spec.ts' ? text : undefined);
    const suite = openSuite(openProject({ files: () => ['a.spec.ts'], read }), [], []);
    const line = lines.findIndex((each) => each.includes('expect('));
    const at = { file: 'a.spec.ts', line: line + 3, column: lines[line].search(/\.to[A-Z]/) + 2 };
    const edits = changeExpectedValue(suite, { file: 'a.spec.ts', titles: ['t'] }, at, before, after);
    return applyEdits(read, edits).get('a.spec.ts')?.split('\n').slice(2, -1);
  };

  test('is written where the old one is spelt, as text', () => {
    expect(changed([`await expect(page.getByLabel('Saved')).toHaveText('Saved');`], 'Saved', "It's ${in}")).toEqual([
      `await expect(page.getByLabel('Saved')).toHaveText('It\\'s \${in}');`,
    ]);
    expect(changed([`await expect(page.locator('li')).toHaveCount(3);`], 3, 4)[0]).toContain('toHaveCount(4)');
    const helper = [`const sees = (text) => expect(page.getByText(text)).toBeVisible();`, `await sees("Saved");`];
    expect(changed(helper, 'Saved', 'Stored')).toEqual([helper[0], `await sees("Stored");`]);
  });

  test('is not written where it is computed, or where the test also types it', () => {
    expect(changed([`await expect(page.locator('p')).toHaveText('Sa' + 'ved');`], 'Saved', 'Stored')).toBeUndefined();
    const typed = [
      `const name = 'Ada';`,
      `await page.fill('#a', name);`,
      `await expect(page.locator('p')).toHaveText(name);`,
    ];
    expect(changed(typed, 'Ada', 'Bob')).toBeUndefined();
  });

  test('changes the expected result of a case, and none of its steps', () => {
    const text = '# Save\r\n\r\n1. Open "Saved"\r\n2. Click Save\r\n\r\n**Expected:** it says "Saved"\r\n';
    const [found] = parseCases(text, 'a.md').cases;
    const edited = applyEdits(() => text, changeExpectedInCase(text, found, 'Saved', 'Changes saved')).get('a.md');
    expect(edited).toBe(text.replace('says "Saved"', 'says "Changes saved"'));
  });
});

test('a diff names its file as it is', () => {
  const diff = printDiff(() => 'a\n', [{ file: 'tests/保 存.spec.ts', start: 0, end: 1, text: 'b' }]);
  expect(diff).toBe('--- a/tests/保 存.spec.ts\n+++ b/tests/保 存.spec.ts\n@@ -1,1 +1,1 @@\n-a\n+b\n');
});

test('progress says what is left, once a few tests have shown the pace', () => {
  expect(printWhatIsLeft(1, 20, 9_000)).toBe('1 of 20 done');
  expect(printWhatIsLeft(10, 20, 38_000)).toBe('10 of 20 done, about 40 s left');
  expect(printWhatIsLeft(10, 200, 30_000)).toBe('10 of 200 done, about 10 min left');
});
