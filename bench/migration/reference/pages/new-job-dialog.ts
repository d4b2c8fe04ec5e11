import type { Locator, Page } from '@playwright/test';

export class NewJobDialog {
  readonly dialog: Locator;
  readonly customer: Locator;
  readonly phone: Locator;
  readonly bike: Locator;
  readonly dueDate: Locator;
  readonly urgent: Locator;
  readonly error: Locator;

  constructor(readonly page: Page) {
    this.dialog = page.getByRole('dialog', { name: 'New job' });
    this.customer = this.dialog.getByLabel('Customer');
    this.phone = this.dialog.getByLabel('Phone');
    this.bike = this.dialog.getByLabel('Bike');
    this.dueDate = this.dialog.getByLabel('Due date');
    this.urgent = this.dialog.getByRole('switch', { name: 'Urgent' });
    this.error = this.dialog.locator('[id$="-error"]');
  }

  async open() {
    await this.page.getByRole('button', { name: 'New job' }).click();
  }

  async submit() {
    await this.dialog.getByRole('button', { name: 'Book job' }).click();
  }
}
