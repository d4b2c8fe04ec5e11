import fc from 'fast-check';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { timingKey } from '../../src/model/observations.ts';
import { parseOptions } from '../../src/policy/settings.ts';
import { reject } from '../../src/repair/decide-proposals.ts';
import { buildReport, parseSince } from '../../src/report/build-report.ts';
import { printReport } from '../../src/report/output/print-report.ts';
import { foldRecords } from '../../src/store/fold.ts';
import { saveTriage } from '../../src/store/triage.ts';
import { createFolder } from '../support/folder.js';
import { daysAgo, failure, heal, HOSTILE, record, refusal } from '../support/records.js';

function history(files = {}) {
  const project = createFolder({ 'form.spec.js': `test('a'); test('b'); test('c');`, ...files });
  const fold = (...records) => foldRecords(project.root, records, { learn: true });
  const report = (since) => buildReport(project.root, since && parseSince(since));
  const groups = (since) => report(since).entries.map(({ group, title }) => `${group} ${title}`);
  const judge = (days, failures, patches = []) =>
    saveTriage(project.root, { finishedAt: daysAgo(days), tests: 3, failures, patches, warnings: [] });
  return { project, fold, report, groups, judge };
}

afterEach(() => vi.unstubAllEnvs());

describe('entries', () => {
  it('lists product bugs, then what was not healed, then proposals, then heals', async () => {
    const { fold, groups, judge, report } = history({ 'defects/a.md': '# Bug' });
    await fold(
      record('a', 2, { heals: [heal('#heal')], refusals: [refusal('#bug', { line: 4 })] }),
      record('b', 2, { refusals: [refusal('#ask', { line: 5, id: 'p1' })] }),
      record('c', 2, { refusals: [refusal('#gone', { line: 6 })] }),
    );
    judge(1, [failure('a', 'product-bug', { evidence: { at: 'pages/form.js:4' }, defect: 'defects/a.md' })]);
    expect(groups()).toEqual([
      "bug locator('#bug')",
      "failure locator('#gone')",
      "proposal locator('#ask')",
      "heal locator('#heal')",
    ]);
    expect(report().entries[0]).toMatchObject({
      steps: [{ ruledOut: [{ reason: 'the name has another meaning' }] }],
      links: [{ kind: 'defect', file: 'defects/a.md' }],
    });
  });

  it('settles a heal only when every test that needed it has passed without it, or is gone', async () => {
    const { fold, groups, project } = history();
    await fold(...['a', 'b', 'c'].map((title) => record(title, 5, { heals: [heal('#save')] })));
    await fold(record('a', 4), record('b', 4, { passed: false }));
    await fold(record('b', 3));
    expect(groups()).toEqual(["heal locator('#save')"]);
    project.write({ 'form.spec.js': `test('a'); test('b');` });
    expect(groups()).toEqual(["settled locator('#save')"]);
  });

  it('keeps the heal of a beforeAll hook open, though the test of the same name passes without it', async () => {
    const { fold, groups } = history();
    await fold(record('a', 2, { heals: [heal('#save')] }), record('a', 1.9, { run: 'run-2' }));
    expect(groups()).toEqual(["heal locator('#save')"]);
  });

  it('shows a red test that no locator explains, until it passes; but not a known bug or a skip', async () => {
    const { fold, groups } = history();
    const known = record('b', 3, { refusals: [refusal('#gone')], expected: 'failed' });
    await fold(record('a', 3, { passed: false }), known, record('c', 3, { passed: false, expected: 'skipped' }));
    expect(groups()).toEqual(['failure a']);
    await fold(record('a', 2));
    expect(groups()).toEqual([]);
  });

  it('keeps a product bug open while its test is marked, and settles it when the test passes', async () => {
    const { fold, groups, judge } = history();
    judge(3, [failure('a', 'product-bug')]);
    await fold(record('a', 2, { passed: false, expected: 'failed' }));
    expect(groups()).toEqual(['bug a']);
    await fold(record('a', 1));
    expect(groups()).toEqual(['settled a']);
  });

  it('gives each repair of a test with several broken steps an entry of its own', async () => {
    const { fold, judge, report } = history();
    await fold(record('a', 2, { heals: [heal('#one'), heal('#two', { line: 4 })] }));
    const patch = (id, line, status) => {
      const tests = [{ file: 'form.spec.js', titles: ['a'] }];
      return { id, kind: 'locator', file: 'pages/form.js', line, old: id, new: 'new', reason: 'same', tests, status };
    };
    judge(
      1,
      [failure('a', 'test-defect', { patches: ['x', 'y'] })],
      [patch('x', 3, 'applied'), patch('y', 4, 'ready')],
    );
    expect(report().entries).toMatchObject([
      { group: 'heal', line: 4, patches: [{ id: 'y' }] },
      { group: 'settled', line: 3, summary: 'Repaired.' },
    ]);
  });

  it('links a heal to the case of its test, and to its trace', async () => {
    const { fold, report } = history({
      'form.spec.js': `// spec: specs/form.md\ntest('a');`,
      'specs/form.md': '# a\n\n1. Click Save\n',
      'results/trace.zip': '',
    });
    await fold(record('a', 1, { heals: [heal('#save')], trace: 'results/trace.zip' }));
    expect(report().entries[0].links).toEqual([
      { kind: 'case', file: 'specs/form.md' },
      { kind: 'trace', file: 'results/trace.zip' },
    ]);
  });

  it('shows the source line without what it types', async () => {
    const { fold, report } = history({
      'pages/form.js': `\ufeff\r\n\r\n  await page.locator("#pin").fill('hunter2');\r\n`,
    });
    await fold(record('a', 1, { heals: [heal('#pin')] }));
    expect(report().entries[0].source).toBe(`await page.locator("#pin").fill('…');`);
  });
});

describe('trends', () => {
  const timed = (ms) => ({ [timingKey('form.spec.js', heal('#slow').key)]: ms });

  it('counts heals by kind, the heal rate, false heals and hotspots, for a period', async () => {
    const { fold, report, groups, project } = history();
    await fold(record('a', 20, { heals: [heal('//old', { line: 9 })] }));
    for (const days of [3, 2]) {
      await fold(
        record('a', days, { heals: [heal('#save'), heal('[data-testid=x]', { line: 4, path: '/cart' })] }),
        record('b', days, { heals: [heal('#save')], refusals: [refusal('#gone', { line: 5 })] }),
      );
    }
    await reject(project.root, { ids: ['healsave'], reason: 'wrong button' });
    expect(report().trends.healsByKind.xpath).toBe(1);
    expect(groups('7d')).not.toContain("settled locator('//old')");
    const { trends } = report('7d');
    expect(trends).toMatchObject({
      healsByKind: { css: 2, xpath: 0, 'test-id': 2, wording: 0 },
      healRate: 4 / 6,
      healedTestRate: 2 / 4,
      heals: 2,
      falseHeals: [{ id: 'healsave', reason: 'wrong button' }],
      pages: [
        { name: '/settings', heals: 4, failedTests: 1 },
        { name: '/cart', heals: 2 },
      ],
    });
    expect(trends.locators[0]).toEqual({ name: "locator('#save')", at: 'pages/form.js:3', heals: 4, failedTests: 0 });
  });

  it('lists a step that stays slower, and not one that was slow once', async () => {
    const { fold, report } = history();
    for (const [index, ms] of [100, 120, 110, 90, 100, 900].entries())
      await fold(record('a', 10 - index, { timings: timed(ms) }));
    expect(report().trends.slowerSteps).toEqual([]);
    await fold(record('a', 1, { timings: timed(950) }));
    expect(report().trends.slowerSteps).toMatchObject([{ locator: "locator('#slow')", beforeMs: 100, nowMs: 900 }]);
  });
});

describe('the heal budget', () => {
  it('counts a locator once, however many tests use it', async () => {
    const { fold } = history();
    const tests = (days, heals) => ['a', 'b'].map((title) => record(title, days, { heals, budget: { maxHeals: 1 } }));
    expect((await fold(...tests(2, [heal('#save')]))).overBudget).toEqual([]);
    expect((await fold(...tests(1, [heal('#save'), heal('#undo')]))).overBudget).toEqual([
      '2 locators were healed, and maxHeals is 1',
    ]);
  });

  it('ages a heal across moved lines, and starts again after a repair', async () => {
    const { fold } = history();
    const run = async (days, heals) => (await fold(record('a', days, { heals, budget: { maxAgeDays: 7 } }))).overBudget;
    expect(await run(20, [heal('#save')])).toEqual([]);
    expect(await run(14, [heal('#save')])).toEqual([]);
    expect(await run(12, [heal('#save', { line: 30 })])).toEqual([
      `locator('#save') at pages/form.js:30 has been healed since ${daysAgo(20).slice(0, 10)}, and maxAgeDays is 7`,
    ]);
    expect(await run(11, [])).toEqual([]);
    expect(await run(10, [heal('#save')])).toEqual([]);
  });

  it.each(
    [5, null, [], { maxHeals: -1 }, { maxHeals: '3' }, { maxAge: 7 }, { maxAgeDays: NaN }].map((budget) => [budget]),
  )('refuses %j', (budget) => {
    expect(() => parseOptions({ budget })).toThrow(/option "budget" cannot be .*maxHeals: 10, maxAgeDays: 14/);
  });
});

describe('the stored history', () => {
  it('is the same whatever the order of the records, and whether shards were folded first', async () => {
    const shards = [0, 1].map((shard) =>
      ['a', 'b', 'c'].map((title, index) =>
        record(`${title}${shard}`, 1 + index / 100 + shard / 1000, {
          run: `shard-${shard}`,
          heals: [heal('#save', { name: title })],
          ...(index === 0 && { refusals: [refusal('#ask', { line: 4 + shard, id: 'p1' })] }),
          timings: { [timingKey('form.spec.js', heal('#x').key)]: 10 * index + shard },
        }),
      ),
    );
    const stored = async (folds) => {
      const { fold, project } = history();
      for (const records of folds) await fold(...records);
      return project.readAll('.mendwright');
    };
    const expected = await stored([shards.flat()]);
    await fc.assert(
      fc.asyncProperty(
        fc.shuffledSubarray(shards.flat(), { minLength: 6 }),
        fc.shuffledSubarray(shards),
        async (all, first) => {
          expect(await stored([...first, all, all])).toEqual(expected);
        },
      ),
      { seed: 1, numRuns: 8 },
    );
  });

  it('keeps the latest 10,000 heals', async () => {
    const { fold, project } = history();
    await fold(record('a', 9, { heals: [heal('#oldest')] }));
    await fold(record('a', 1, { heals: Array.from({ length: 10_000 }, (_, id) => heal('#save', { id: `${id}` })) }));
    const lines = project.read('.mendwright/runs/heals.jsonl').trim().split('\n');
    expect(lines).toHaveLength(10_000);
    expect(lines.some((line) => line.includes('#oldest'))).toBe(false);
  });
});

describe('the printed report', () => {
  it.each(['7', 'soon', '-1d', '2025-02-30', ''])('refuses --since %j', (since) => {
    expect(() => parseSince(since)).toThrow('--since takes a span such as 12h, 7d or 2w, or a date');
  });

  it('keeps hostile text as text in the terminal, in Markdown and in annotations', async () => {
    const { fold, report, project, judge } = history();
    await fold(record(HOSTILE, 1, { heals: [heal(HOSTILE, { name: HOSTILE, file: `a,b:${HOSTILE}` })] }));
    judge(0, [failure('a', 'product-bug', { summary: HOSTILE })]);
    vi.stubEnv('GITHUB_WORKSPACE', project.path('..'));
    const [text, markdown, github] = ['text', 'markdown', 'github'].map((format) =>
      printReport(report(), format, project.root, ''),
    );
    for (const output of [text, markdown, github]) expect(output.replaceAll('\n', '')).not.toMatch(/[\p{Cc}\u202e]/u);
    for (const output of [text, markdown]) expect(output).not.toMatch(/^\s*::/m);
    const outsideCode = markdown.replace(/\\./g, '').replace(/(`+).*?(?<!`)\1(?!`)/g, '');
    expect(outsideCode).not.toMatch(/[<`[|]|@team|:\/\/e/);
    expect(github.split('\n')).toEqual([
      expect.stringMatching(/^::error file=project\/form.spec.js,line=1,title=Mendwright%3A product bug::a%0A.*%250A/),
      expect.stringMatching(/^::warning file=project\/a%2Cb%3A[^,:]+,line=3,title=Mendwright%3A automatic heal::/),
      '1 product bug, 1 automatic heal',
    ]);
  });

  it('fits the Markdown of a huge report into a comment', async () => {
    const { fold, report, project } = history();
    await fold(record('a', 1, { heals: Array.from({ length: 600 }, (_, line) => heal(`#b${line}`, { line })) }));
    const markdown = printReport(report(), 'markdown', project.root, '');
    expect(markdown.length).toBeLessThan(65_536);
    expect(markdown).toMatch(/- \d+ more in the HTML report/);
  });
});
