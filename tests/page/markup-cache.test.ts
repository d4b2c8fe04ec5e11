import { chromium } from '@playwright/test';
import { afterAll, beforeAll, beforeEach, expect, test } from 'vitest';
import { prepareContext } from '../../src/browser/init-script.js';
import { callPage } from '../../src/browser/page-call.js';
import { browserPath } from '../support/browser.js';

let browser, page;
beforeAll(async () => {
  browser = await chromium.launch({ executablePath: browserPath });
  const context = await browser.newContext();
  await prepareContext(context);
  page = await context.newPage();
});
afterAll(() => browser.close());
beforeEach(() => page.goto('about:blank'));

async function lookAlikes() {
  const request = { testIdAttribute: 'data-testid', as: 'element' };
  const description = await callPage(page.mainFrame(), 'describe', request, page.locator('#save'), 60_000);
  return description.lookAlikes.map(({ name }) => name);
}

test.each([
  ['a new element', '', `document.body.insertAdjacentHTML('beforeend', '<button>Erase</button>')`],
  ['a new role', '<p>Erase</p>', `document.querySelector('p').role = 'button'`],
  [
    'a style that changes no markup',
    '<style>.later { display: none }</style><button class="later">Erase</button>',
    `document.styleSheets[0].deleteRule(0)`,
  ],
  [
    'a change in a shadow root',
    '<div><template shadowrootmode="open"></template></div>',
    `document.querySelector('div').shadowRoot.innerHTML = '<button>Erase</button>'`,
  ],
  [
    'a custom element that is defined late',
    '<late-tools></late-tools>',
    `customElements.define('late-tools', class extends HTMLElement {
      connectedCallback() { this.attachShadow({ mode: 'open' }).innerHTML = '<button>Erase</button>' }
    })`,
  ],
])('the next description sees %s', async (_, markup, change) => {
  await page.setContent(`<button id="save">Save</button>${markup}`);
  expect(await lookAlikes()).toEqual([]);
  await page.evaluate(change);
  expect(await lookAlikes()).toEqual(['Erase']);
});

test('the values of fields are read afresh, though they are no markup', async () => {
  await page.setContent('<input value="Ines"><input type="checkbox" value="gift"><input type="hidden" value="7">');
  const read = () => callPage(page.mainFrame(), 'fieldValues', null, undefined, 60_000);
  expect(await read()).toEqual({ entered: ['Ines'], given: ['7'] });
  await page.evaluate(() => {
    const [name, gift] = document.querySelectorAll('input');
    [name.value, gift.checked] = ['Omar', true];
  });
  expect(await read()).toEqual({ entered: ['Omar', 'gift'], given: ['7'] });
});
