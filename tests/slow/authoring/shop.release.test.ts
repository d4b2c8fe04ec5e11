import { expect, onTestFinished, test } from 'vitest';
import { createShopProject, startShop } from '../../support/shop.js';

const ADDING = 'Send "Add to cart" with sample values';

test(
  'plan, approve, generate: green on the shop and after its redesign, red under each bug',
  { timeout: 400_000 },
  async () => {
    const shop = await startShop();
    onTestFinished(() => shop.close());
    const project = createShopProject(shop, {
      'tests/seed.spec.ts': `import { expect, test } from './fixtures';

test('seed', async ({ page }) => {
  await page.goto('/products/tape-measure');
});
`,
    });
    await project.test(['checkout.spec']);
    const { json: planned } = await project.cli([
      'plan',
      'cart',
      'order',
      '--allow-writes',
      '--max-visits=10',
      '--json',
    ]);
    const ordering = planned.cases.find(({ title }) => title === 'Add an order');
    expect(ordering.coveredBy).toEqual(['tests/checkout.spec.ts › places an order']);
    const { coveredBy } = planned.cases.find(({ title }) => title === ADDING);
    expect(coveredBy).toContain('tests/cart.spec.ts › adds up the total');

    const reference = `${planned.file}#${ordering.title}`;
    expect((await project.cli(['generate', reference])).stderr).toContain('only from an approved case');
    await project.cli(['approve', reference, `${planned.file}#${ADDING}`]);
    const { json: generated } = await project.cli(['generate', planned.file, '--no-audit', '--json']);
    const written = generated.cases.filter(({ status }) => status !== 'draft');
    expect(written).toMatchObject([{ status: 'written' }, { status: 'written' }]);

    const statusesUnder = async (env) => {
      shop.env = env;
      const { statuses } = await project.test(written.map(({ file }) => file));
      return [statuses[ADDING], statuses[ordering.title]];
    };
    expect(await statusesUnder({ SHOP_REDESIGN: '1' })).toEqual(['passed', 'passed']);
    expect(await statusesUnder({ SHOP_BUG: 'cart-count' })).toContain('failed');
    expect(await statusesUnder({ SHOP_BUG: 'zero-total' })).toEqual(['passed', 'failed']);
    for (const bug of ['review-order', 'slow-page'])
      expect(await statusesUnder({ SHOP_BUG: bug }), bug).toEqual(['passed', 'failed']);
  },
);

test('a generated test heals where Playwright alone fails, and a result that is gone stays red', async () => {
  const shop = await startShop();
  onTestFinished(() => shop.close());
  const project = createShopProject(shop, {
    'tests/seed.spec.ts': `import { expect, test } from './fixtures';

test('seed', async ({ page, signInPage }) => {
  await signInPage.signIn('ada@example.com', 'analytical-engine');
  await expect(page).toHaveURL('/settings');
});
`,
  });
  const { json: planned } = await project.cli(['plan', 'settings', '--allow-changes', '--max-visits=12', '--json']);
  expect(planned.notExplored).toContainEqual({
    what: expect.stringContaining('Delete account'),
    why: expect.stringContaining('--allow-sign-out'),
  });
  const titles = ['Save changes', 'Update preferences'].map((name) => `Send "${name}" with sample values`);
  const references = titles.map((title) => `${planned.file}#${title}`);
  await project.cli(['approve', ...references]);
  const { json: generated } = await project.cli(['generate', ...references, '--no-audit', '--json']);
  const files = generated.cases.map(({ file }) => file);
  const statusesWith = async (env) => {
    const { statuses } = await project.test(files, env);
    return titles.map((title) => statuses[title]);
  };
  shop.env = { SHOP_REDESIGN: '1' };
  expect(await statusesWith({ MENDWRIGHT: 'off' })).toEqual(['failed', 'failed']);
  expect(await statusesWith({})).toEqual(['passed', 'passed']);

  shop.env = { SHOP_REDESIGN: '1', SHOP_SETTINGS_REDESIGN: '1' };
  const withoutToast = await project.test(files);
  for (const title of titles)
    expect(withoutToast.test(title).error).toContain(`did not heal getByText('Settings saved'`);
}, 400_000);
