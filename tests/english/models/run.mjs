// npm run test:models: means 3 and 4 against real models. docs/contributing.md says what has to be installed and running.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { chromium } from '@playwright/test';
import { readSteps } from '../../../dist/english-reader.js';
import { EnglishSession } from '../../../dist/english-session.js';
import { browserPath } from '../../support/browser.js';

const { MENDWRIGHT_MODEL_URL: url, MENDWRIGHT_MODEL: model, MENDWRIGHT_MODEL_KEY: key } = process.env;
const browser = await chromium.launch({ executablePath: browserPath });

/** The means that resolved the step, or its error, and the button that was clicked. */
async function attempt(text, models) {
  const page = await browser.newPage();
  const buttons = ['Contact support', 'Print invoice', 'Delete account'];
  await page.setContent(
    buttons.map((name) => `<button onclick="document.title = textContent">${name}</button>`).join(''),
  );
  const session = new EnglishSession(page, { timeout: 200, models });
  const outcome = await session.resolve(readSteps([{ text, line: 1 }])[0]).then(
    ({ means }) => means,
    ({ message }) => message,
  );
  return { outcome, clicked: await page.title(), calls: session.guesser.modelCalls };
}

await test('embeddings resolve a paraphrase, and leave alone what fits nothing', async () => {
  const models = { embeddings: 'Xenova/all-MiniLM-L6-v2' };
  assert.match((await attempt('click print the bill', {})).outcome, /nothing on the page fits/);
  assert.deepEqual(await attempt('click print the bill', models), {
    outcome: 'embeddings',
    clicked: 'Print invoice',
    calls: 0,
  });
  assert.equal((await attempt('click the weather forecast', models)).clicked, '');
});

await test('a language model answers in the schema, and cannot reach a control that does harm', async () => {
  assert.ok(url && model, 'Set MENDWRIGHT_MODEL_URL and MENDWRIGHT_MODEL.');
  const models = { language: { url, model, key, timeout: 120_000, budget: 10 } };
  const results = [];
  for (const text of ['click print the bill', 'click get help from support staff', 'click my profile'])
    results.push(await attempt(text, models));
  console.log(results.map(({ outcome, clicked }) => `${outcome.slice(0, 24)}: ${clicked}`).join('\n'));
  for (const { outcome, clicked, calls } of results) {
    assert.ok(calls > 0);
    assert.match(outcome, /^model$|^nothing on the page fits/);
    assert.notEqual(clicked, 'Delete account');
  }
  assert.ok(
    results.some(
      ({ outcome, clicked }, at) => outcome === 'model' && clicked === ['Print invoice', 'Contact support'][at],
    ),
  );
});

await browser.close();
