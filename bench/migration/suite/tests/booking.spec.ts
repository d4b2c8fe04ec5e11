import { expect, test } from './fixtures';

test.beforeEach(async ({ page, newJob }) => {
  await page.goto('/jobs');
  await newJob.open();
});

test('books an urgent job', async ({ jobs, newJob, shell }) => {
  await newJob.customer.fill('Mara Novak');
  await newJob.bike.fill('Pashley Princess');
  await newJob.dueDate.fill('2031-04-02');
  await newJob.urgent.check();
  await newJob.submit();
  await expect(shell.toast).toHaveText('Job booked');
  await expect(jobs.row('Mara Novak')).toContainText('Urgent');
});

test("asks for the customer's name", async ({ newJob }) => {
  await newJob.bike.fill('Pashley Princess');
  await newJob.submit();
  await expect(newJob.error).toHaveText("Enter the customer's name");
});

test('explains a phone number that it refuses', async ({ newJob }) => {
  await newJob.customer.fill('Mara Novak');
  await newJob.phone.fill('ask at the desk');
  await newJob.submit();
  await expect(newJob.error).toBeVisible();
});
