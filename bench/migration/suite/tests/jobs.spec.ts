import { expect, test } from './fixtures';

test.beforeEach(({ page }) => page.goto('/jobs'));

test('lists the first five jobs', async ({ jobs }) => {
  await expect(jobs.count).toHaveText('12 jobs');
  await expect(jobs.rows).toHaveCount(5);
  await expect(jobs.dueDateOf('Bruno Keller')).toHaveText('11 Mar 2031');
});

test('finds jobs by customer', async ({ jobs }) => {
  await jobs.search.fill('martin');
  await expect(jobs.count).toHaveText('2 jobs');
  await expect(jobs.row('Greta Martin')).toBeVisible();
});

test('says when no job matches', async ({ jobs }) => {
  await jobs.search.fill('zebra');
  await expect(jobs.emptyMessage).toContainText('No jobs match');
});

test('filters by status', async ({ jobs }) => {
  await jobs.filterByStatus('Done');
  await expect(jobs.count).toHaveText('3 jobs');
  await expect(jobs.statusOf('Keiko Mori')).toHaveText('Done');
});

test('turns the page', async ({ page, jobs }) => {
  await jobs.nextPage();
  await expect(jobs.currentPage).toContainText('2');
  await expect(page.getByRole('link', { name: 'Finn Larsen' })).toBeVisible();
});

test('marks a job as done', async ({ jobs, shell }) => {
  await jobs.chooseAction('Bruno Keller', 'Mark as done');
  await expect(shell.toast).toHaveText('Job finished');
  await expect(jobs.statusOf('Bruno Keller')).toHaveText('Done');
});

test('archives a job', async ({ jobs }) => {
  await jobs.chooseAction('Dev Patel', 'Archive');
  await expect(jobs.count).toHaveText('11 jobs');
  await expect(jobs.row('Dev Patel')).toHaveCount(0);
});

test('deletes a job once that is confirmed', async ({ jobs }) => {
  await jobs.chooseAction('Chloe Martin', 'Delete');
  await jobs.confirmDeletion();
  await expect(jobs.count).toHaveText('11 jobs');
  await expect(jobs.row('Chloe Martin')).toHaveCount(0);
});

test('keeps a job whose deletion is cancelled', async ({ jobs }) => {
  await jobs.chooseAction('Chloe Martin', 'Delete');
  await expect(jobs.confirmation).toContainText('Delete this job?');
  await jobs.confirmation.getByRole('button', { name: 'Cancel' }).click();
  await expect(jobs.confirmation).toBeHidden();
  await expect(jobs.row('Chloe Martin')).toBeVisible();
});
