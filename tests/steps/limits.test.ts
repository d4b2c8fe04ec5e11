import { chromium } from '@playwright/test';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { readSteps } from '../../src/english/read/read-steps.js';
import { EnglishSession } from '../../src/english/run/session.js';
import { annotated } from './site.js';
import { browserPath } from '../support/browser.js';
import { createProject } from '../support/project.js';

const CROWDED = `<button id="a" onclick="document.title = 'done'">Book</button><div hidden id="crowd"></div>
  <script>crowd.innerHTML = '<i></i>'.repeat(250_001)</script>`;
const DEEP = `<button id="a" onclick="document.title = 'done'">Book</button>
  <script>let inner = document.body; for (let level = 0; level < 1_001; level++) inner = inner.appendChild(document.createElement('span')); inner.append(a)</script>`;

describe('a page past a limit', () => {
  let run, browser;
  beforeAll(async () => {
    const clicks = (title, html) => `test('${title}', async ({ page }) => {
      await page.setContent(${JSON.stringify(html)});
      await page.evaluate(() => a.addEventListener('click', () => (window.clicks = (window.clicks ?? 0) + 1)));
      await page.locator('#a').dispatchEvent('click');
      expect(await page.evaluate(() => window.clicks)).toBe(1);
    });`;
    const spec = `import { test, expect } from '@playwright/test';\n${clicks('crowded', CROWDED)}\n${clicks('deep', DEEP)}`;
    run = await createProject({ 'a.spec.js': spec }).test();
  });
  afterAll(() => browser?.close());

  it.each([
    ['crowded', 'stood aside: the page has more than 250,000 elements, which is the limit'],
    ['deep', 'stood aside: an element lies more than 1,000 levels deep, which is the limit'],
  ])('leaves the step to Playwright, and names the limit: %s', (title, warning) => {
    expect(run.test(title)).toMatchObject({ status: 'passed', error: '' });
    expect(annotated(run.test(title), 'mendwright-warning')).toEqual([warning]);
    expect(run.stderr).toContain(warning);
  });

  it('fails a plain-English step with the limit', async () => {
    browser = await chromium.launch({ executablePath: browserPath });
    const page = await browser.newPage();
    await page.setContent(CROWDED);
    const [step] = readSteps([{ text: 'click Book', line: 1 }]);
    await expect(new EnglishSession(page).resolve(step)).rejects.toThrow('more than 250,000 elements');
  });
});

it('review does not pass a spec that is too large to read', async () => {
  const spec = `import { test } from '@playwright/test';\ntest('a', () => {});\n`;
  const project = createProject({ 'old/a.spec.js': spec, 'new/a.spec.js': spec + '// Filler.\n'.repeat(500_000) });
  const run = await project.cli(['review', 'old', 'new']);
  expect(run.exitCode).not.toBe(0);
  expect(run.output).toMatch(/a\.spec\.js[^]*over the limit of 5 MB/);
});
