// One search for a lost element, in the page and in Node, against Playwright's own reading of the page.
import { chromium } from '@playwright/test';
import { browserPath } from '../tests/support/browser.js';
import { largePage } from './support/large-page.mjs';
import { loadSource } from './support/load-source.mjs';
import { median, medianAndSpread } from './support/statistics.mjs';

const ROUNDS = 5;

const { capture } = await loadSource('steps/capture.ts');
const { find } = await loadSource('steps/find.ts');
const { LiveValues } = await loadSource('secrets/placeholders.ts');
const { prepareContext } = await loadSource('browser/init-script.ts');
const readOptions = { live: new LiveValues(() => false), testIdAttribute: 'data-testid' };
const use = { action: 'click', kind: 'action', needs: 'pointer' };
const browser = await chromium.launch({ executablePath: browserPath });

async function timed(work) {
  const started = performance.now();
  await work();
  return performance.now() - started;
}

async function measure(elements, withSnapshot) {
  const page = await browser.newPage();
  await prepareContext(page.context());
  const frame = page.mainFrame();
  await page.setContent(largePage(elements));
  const local = [{ method: 'locator', args: ['#order-777 .ship'] }];
  const { fingerprint } = await capture({ frame, entry: [], local }, use, readOptions);
  await page.setContent(largePage(elements, { redesigned: true }));
  await page.screenshot();
  const search = async () => {
    const { match } = await find({ frame, chain: [], fingerprint, use }, readOptions);
    if (match.best?.candidate.item.texts[0] !== 'Order 777') throw new Error(`The search missed: ${match.reason}`);
  };
  const rounds = [];
  for (let round = 0; round < ROUNDS; round++) {
    rounds.push({
      search: await timed(search),
      snapshot: withSnapshot && (await timed(() => page.ariaSnapshot({ mode: 'ai' }))),
    });
  }
  await page.close();
  return rounds;
}

const usual = await measure(10_000, true);
const usualMs = median(usual.map(({ search }) => search));
const large = await measure(100_000, false);
console.log(`Median (range) of ${ROUNDS} searches of the whole page.`);
console.log(
  `10,000 elements    ${usualMs.toFixed(0)} ms, ${medianAndSpread(usual.map(({ search, snapshot }) => search / snapshot))} × ariaSnapshot`,
);
console.log(
  `100,000 elements   ${medianAndSpread(
    large.map(({ search }) => search / usualMs),
    1,
  )} × that`,
);
await browser.close();
