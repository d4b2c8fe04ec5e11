import { browserPath } from '../support/browser.js';

const CONFIG = `defineConfig({
  workers: 1,
  use: { baseURL: process.env.BASE_URL, launchOptions: { executablePath: ${JSON.stringify(browserPath)} } },
});`;

const TESTS = `
test('drift', { annotation: { type: 'node', description: process.versions.node } }, async ({ page }) => {
  await page.goto('/profile');
  await page.locator('#save').click({ timeout: 3000 });
  await expect(page.locator('.outcome')).toHaveText('Saved', { timeout: 3000 });
});
test('bug', async ({ page }) => {
  await page.goto('/checkout');
  await page.locator('#order').click({ timeout: 2000 });
});
`;

/** A suite that has never heard of Mendwright, in each module system. */
export const SUITES = {
  esm: {
    'playwright.config.ts': `import { defineConfig } from '@playwright/test';\nexport default ${CONFIG}\n`,
    'app.spec.ts': `import { expect, test } from '@playwright/test';${TESTS}`,
  },
  commonjs: {
    'playwright.config.js': `const { defineConfig } = require('@playwright/test');\nmodule.exports = ${CONFIG}\n`,
    'app.spec.js': `const { expect, test } = require('@playwright/test');${TESTS}`,
  },
};

export const manifest = (name, modules, more = {}) =>
  JSON.stringify({ name, private: true, type: modules === 'esm' ? 'module' : undefined, ...more });

/** A suite's files, moved into a folder that is a package of its own. */
export const suiteIn = (folder, modules) =>
  Object.fromEntries(
    Object.entries({ ...SUITES[modules], 'package.json': manifest(folder.replace(/\W/g, '-'), modules) }).map(
      ([name, text]) => [`${folder}/${name}`, text],
    ),
  );

const form = (title, action, button) =>
  `<main><h1>${title}</h1><form method="post" action="${action}">${button}</form></main>`;
const saved = (name) => `<main><h1>Profile</h1><p role="status" class="${name}">Saved</p></main>`;

export const GREEN = {
  '/profile': form('Profile', '/save', '<button id="save">Save</button>'),
  '/checkout': form('Checkout', '/order', '<button id="order">Place order</button>'),
  'POST /save': saved('outcome'),
  'POST /order': '<h1>Thank you</h1>',
};

export const CHANGED = {
  ...GREEN,
  '/profile': form('Profile', '/save', '<div><button class="primary">Save</button></div>'),
  '/checkout': form('Checkout', '/order', '<button class="primary">Review order</button>'),
  'POST /save': saved('outcome__x8f2k'),
};
