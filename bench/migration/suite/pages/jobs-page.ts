import type { Locator, Page } from '@playwright/test';

export class JobsPage {
  readonly search: Locator;
  readonly rows: Locator;
  readonly count: Locator;
  readonly emptyMessage: Locator;
  readonly currentPage: Locator;
  readonly confirmation: Locator;

  constructor(readonly page: Page) {
    this.search = page.locator('#job-search');
    this.rows = page.locator('.jobs-table tbody tr');
    this.count = page.getByTestId('job-count');
    this.emptyMessage = page.locator('.alert-info');
    this.currentPage = page.locator('.pagination .page-item.active');
    this.confirmation = page.getByRole('dialog');
  }

  row(customer: string) {
    return this.rows.filter({ hasText: customer });
  }

  statusOf(customer: string) {
    return this.row(customer).locator('.badge.rounded-pill');
  }

  dueDateOf(customer: string) {
    return this.row(customer).locator('td').nth(2);
  }

  async filterByStatus(status: string) {
    await this.page.getByLabel('Status').selectOption(status);
  }

  async nextPage() {
    await this.page.getByRole('button', { name: 'Next' }).click();
  }

  async chooseAction(customer: string, action: string) {
    await this.row(customer).getByRole('button', { name: 'Actions' }).click();
    await this.page.locator('.dropdown-menu.show').getByRole('button', { name: action }).click();
  }

  async confirmDeletion() {
    await this.confirmation.locator('.btn-danger').click();
  }
}
