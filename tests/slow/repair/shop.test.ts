import { expect, onTestFinished, test } from 'vitest';
import { createShopProject, startShop } from '../../support/shop.js';

test('each failure of the settings redesign ends rightly', { timeout: 300_000 }, async () => {
  const shop = await startShop();
  onTestFinished(() => shop.close());
  const others = ['cart', 'checkout', 'search', 'sign-in'].map((name) => [`tests/${name}.spec.ts`, null]);
  const project = createShopProject(shop, Object.fromEntries(others));
  const green = await project.test();
  expect(green.exitCode, green.output).toBe(0);
  const written = project.read('tests/settings.spec.ts');

  shop.env = { SHOP_SETTINGS_REDESIGN: '1' };
  const { stdout, stderr, exitCode } = await project.cli(['heal', '--apply']);
  expect(exitCode).toBe(1);
  expect(stderr).toContain('proving patches: the affected tests');
  expect(stdout).toContain('4 tests, 2 product-bug, 1 intent-change, 1 test-defect');
  expect(project.read('pages/settings.ts')).toContain(`getByRole('button', { name: 'Save', exact: true })`);
  expect(project.read('tests/settings.spec.ts')).toBe(written);
  const [toast, account] = Object.values(project.readAll('defects'));
  expect(toast).toContain('"Settings saved" is gone');
  expect(account).toContain('DELETE /api/account answered 500');
  expect(JSON.stringify([project.readAll('.mendwright'), toast, account])).not.toContain('analytical-engine');

  expect((await project.cli(['approve', '--kind', 'flow'])).exitCode).toBe(0);
  expect(project.read('tests/settings.spec.ts')).toBe(
    written.replace(
      'await settings.email',
      `await page.getByRole('tab', { name: 'Contact', exact: true }).click();\n  await settings.email`,
    ),
  );
});
