import { test as base } from '@playwright/test';
import { JobPage } from '../pages/job-page';
import { JobsPage } from '../pages/jobs-page';
import { NewJobDialog } from '../pages/new-job-dialog';
import { SettingsPage } from '../pages/settings-page';
import { Shell } from '../pages/shell';

interface Pages {
  shell: Shell;
  jobs: JobsPage;
  newJob: NewJobDialog;
  job: JobPage;
  settings: SettingsPage;
}

export const test = base.extend<Pages>({
  page: async ({ page }, use, { title }) => {
    await page.request.post('/api/seed', { data: { test: title } });
    await use(page);
  },
  shell: ({ page }, use) => use(new Shell(page)),
  jobs: ({ page }, use) => use(new JobsPage(page)),
  newJob: ({ page }, use) => use(new NewJobDialog(page)),
  job: ({ page }, use) => use(new JobPage(page)),
  settings: ({ page }, use) => use(new SettingsPage(page)),
});

export { expect } from '@playwright/test';
