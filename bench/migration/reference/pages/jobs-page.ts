import type { Locator, Page } from '@playwright/test';

export class JobsPage {
  readonly search: Locator;
  readonly rows: Locator;
  readonly count: Locator;
  readonly emptyMessage: Locator;
  readonly currentPage: Locator;
  readonly confirmation: Locator;

  constructor(readonly page: Page) {
    this.search = page.getByPlaceholder('Search customers');
    this.rows = page.locator('tbody tr');
    this.count = page.getByTestId('job-count');
    this.emptyMessage = page.getByRole('alert');
    this.currentPage = page.locator('[aria-current="page"]');
    this.confirmation = page.getByRole('dialog');
  }

  row(customer: string) {
    return this.rows.filter({ hasText: customer });
  }

  statusOf(customer: string) {
    return this.row(customer).locator('td').nth(1);
  }

  dueDateOf(customer: string) {
    return this.row(customer).locator('td').nth(3);
  }

  async filterByStatus(status: string) {
    await this.page.getByPlaceholder('Any status').click();
    await this.page.getByRole('option', { name: status }).click();
  }

  async nextPage() {
    await this.page.getByRole('button', { name: 'Next' }).click();
  }

  async chooseAction(customer: string, action: string) {
    await this.row(customer).getByRole('button', { name: 'Actions' }).click();
    await this.page.getByRole('menuitem', { name: action }).click();
  }

  async confirmDeletion() {
    await this.confirmation.getByRole('button', { name: 'Delete job' }).click();
  }
}
