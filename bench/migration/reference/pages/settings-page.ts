import type { Locator, Page } from '@playwright/test';

export class SettingsPage {
  readonly hourlyRate: Locator;
  readonly textCustomers: Locator;

  constructor(readonly page: Page) {
    this.hourlyRate = page.getByLabel('Hourly rate');
    this.textCustomers = page.getByRole('switch', { name: 'Text customers' });
  }

  async save() {
    await this.page.getByTestId('save-settings').click();
  }
}
