import { expect, test } from './fixtures';

test.beforeEach(async ({ page }) => {
  await page.goto('/jobs');
  await page.getByRole('link', { name: 'Amara Okafor' }).click();
});

test('sums up a job', async ({ page, job }) => {
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Amara Okafor');
  await expect(job.fact('Bike')).toHaveText('Brompton C Line');
  await expect(job.fact('Status')).toHaveText('Waiting');
});

test('totals the parts', async ({ job }) => {
  await job.openTab('Parts');
  await expect(job.parts).toHaveCount(3);
  await expect(job.partsTotal).toHaveText('£67.00');
});

test('assigns a mechanic', async ({ job, shell }) => {
  await job.assign('Rosa');
  await expect(shell.toast).toHaveText('Mechanic assigned');
  await expect(job.mechanic).toHaveValue('Rosa');
});

test('reschedules a job', async ({ job }) => {
  await job.reschedule('2031-05-20');
  await expect(job.fact('Promised for')).toHaveText('20 May 2031');
});

test('adds a note', async ({ job, shell }) => {
  await job.openTab('Notes');
  await job.addNote('The rear hinge is loose');
  await expect(shell.successToast).toBeVisible();
});
