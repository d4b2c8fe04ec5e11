import { chromium } from '@playwright/test';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { readSteps } from '../../src/english/read/read-steps.js';
import { EnglishSession } from '../../src/english/run/session.js';
import { browserPath } from '../support/browser.js';
import { PAGES } from './pages.js';

const RECORDER = `<script>hits = []; for (const type of ['click', 'input']) addEventListener(type, ({ target }) => {
  const { id, value, type: kind } = target.closest('[id]') ?? {};
  if (id) hits.push(type === 'input' && /text|select/.test(kind) ? id + '=' + value : id);
}, true)</script>`;

let browser;
beforeAll(async () => void (browser = await chromium.launch({ executablePath: browserPath })));
afterAll(() => browser.close());

test.each(PAGES)('$name', async ({ html, steps }) => {
  const page = await browser.newPage();
  const patience = { timeout: 0 };
  const session = new EnglishSession(page, patience);
  await page.route('**/*', (route) =>
    route.fulfill({ contentType: 'text/html; charset=utf-8', body: RECORDER + html }),
  );
  await session.start({ text: '', line: 1, intents: [{ kind: 'goto', value: { text: '', quoted: false } }] });
  await page.goto('http://localhost/');
  for (const [sentence, expected] of steps) {
    // A step that should fail need not wait long, and one that should pass must not depend on a fast machine.
    patience.timeout = expected === true || typeof expected === 'string' ? 10_000 : 100;
    let error = '';
    try {
      const clauses = readSteps([{ text: sentence, line: 1 }]);
      for (let at = 0; at < clauses.length; at++)
        if ((await session.resolve(clauses[at], clauses[at + 1])).absorbsNext) at++;
    } catch (thrown) {
      error = thrown.message;
    }
    const hits = [...new Set(await page.evaluate('hits.splice(0)'))].join();
    if (typeof expected === 'string') expect.soft({ hits, error }, sentence).toEqual({ hits: expected, error: '' });
    else if (expected instanceof RegExp)
      expect.soft({ hits, error }, sentence).toEqual({ hits: '', error: expect.stringMatching(expected) });
    else if (expected) expect.soft(error, sentence).toBe('');
    else expect.soft(error, sentence).not.toMatch(/^$|^Cannot read prop|is not a function/);
  }
  await page.close();
});
