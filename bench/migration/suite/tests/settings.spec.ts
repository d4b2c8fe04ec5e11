import { expect, test } from './fixtures';

test('changes the hourly rate', async ({ page, settings, shell }) => {
  await page.goto('/jobs');
  await shell.goTo('Settings');
  await settings.hourlyRate.fill('52');
  await settings.save();
  await expect(shell.toast).toHaveText('Settings saved');
  await page.reload();
  await expect(settings.hourlyRate).toHaveValue('52');
});

test('turns on text messages', async ({ page, settings, shell }) => {
  await page.goto('/settings');
  await settings.textCustomers.check();
  await settings.save();
  await expect(shell.toast).toHaveText('Settings saved');
  await page.reload();
  await expect(settings.textCustomers).toBeChecked();
});
