// How soon a report of 2,000 entries, with as many pictures as it will embed, answers a key and a search.
import { randomBytes } from 'node:crypto';
import { statSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { chromium } from '@playwright/test';
import { PNG } from 'pngjs';
import { heal, record, refusal } from '../tests/support/records.js';
import { browserPath } from '../tests/support/browser.js';
import { createProject } from '../tests/support/project.js';
import { loadSource } from './support/load-source.mjs';
import { median, medianAndSpread } from './support/statistics.mjs';

const [ENTRIES, PICTURES, RUNS, GOAL_MS] = [2_000, 400, 7, 1_000];
const range = (length) => Array.from({ length }, (_, index) => index);

/** About 35 KB, as a screenshot of a plain page is. */
function picture() {
  const image = new PNG({ width: 1280, height: 720 });
  image.data.fill(255).set(randomBytes(30_000));
  return PNG.sync.write(image, { filterType: 0, deflateStrategy: 0 }).toString('base64');
}

async function fillHistory(project) {
  const { foldRecords } = await loadSource('store/fold.ts');
  const { thenKey, nowKey } = await loadSource('store/pictures.ts');
  const png = picture();
  const records = range(ENTRIES).map((index) => {
    const isProposal = index % 10 === 0;
    const options = { id: `id${index}`, name: `Save ${index}`, file: `pages/page-${index % 100}.js`, line: index + 1 };
    const step = (isProposal ? refusal : heal)(`#button-${index}`, options);
    const test = record(`test ${index}`, 1, isProposal ? { refusals: [step] } : { heals: [step] });
    const name = `picture-${index % PICTURES}`;
    const shot = { picture: name, size: [1280, 720], box: [300, 200, 120, 40], takenAt: test.finishedAt };
    const keys = [thenKey, nowKey].map((key) => key(test.variant, step.key, step.remembered, step.present));
    const shots = Object.fromEntries(keys.map((key) => [key, shot]));
    return { ...test, shots, pictures: index < PICTURES ? { [name]: png } : {} };
  });
  await foldRecords(project.root, records, { learn: true });
}

/** Runs in the page from its start. Milliseconds by its own clock, to the frame that shows each result. */
async function useAtOnce() {
  const drawn = async (isDone) => {
    do await new Promise(requestAnimationFrame);
    while (!isDone());
    return performance.now();
  };
  await drawn(() => document.querySelector('.entries a'));
  document.body.dispatchEvent(new KeyboardEvent('keydown', { key: 'j', bubbles: true }));
  const usable = await drawn(() => document.querySelector('.entries li:nth-child(2) [aria-current=true]'));
  const pictured = await drawn(() => document.querySelector('.pair image'));
  const search = document.querySelector('input');
  search.value = 'button-1999';
  search.dispatchEvent(new Event('input'));
  const searched = await drawn(() => document.querySelectorAll('.entries a').length === 1);
  return { usable, pictured, search: searched - pictured };
}

async function timePage(browser, url) {
  const page = await browser.newPage();
  await page.addInitScript(`globalThis.times = (${useAtOnce.toString()})();`);
  await page.goto(url);
  const times = await page.evaluate('times');
  await page.close();
  return times;
}

const project = createProject({ 'form.spec.js': '' });
const browser = await chromium.launch({ executablePath: browserPath });
try {
  await fillHistory(project);
  const { json, duration } = await project.cli(['report', '--json']);
  const file = project.path('mendwright-report/index.html');
  const times = [];
  for (const _ of range(RUNS)) times.push(await timePage(browser, pathToFileURL(file).href));
  const [usable, pictured, search] = ['usable', 'pictured', 'search'].map((name) => times.map((each) => each[name]));
  const size = (statSync(file).size / 1e6).toFixed(1);
  console.log(`${json.entries.length} entries, ${size} MB, written in ${(duration / 1_000).toFixed(1)} s`);
  console.log(`From opening the file to answering a key: ${medianAndSpread(usable, 0)} ms (goal: ${GOAL_MS})`);
  console.log(`To showing its pictures: ${medianAndSpread(pictured, 0)} ms`);
  console.log(`First search: ${medianAndSpread(search, 0)} ms`);
  if (json.entries.length !== ENTRIES || median(usable) > GOAL_MS) process.exitCode = 1;
} finally {
  await browser.close();
  project.remove();
}
