import type { Locator, Page } from '@playwright/test';

export class SettingsPage {
  readonly hourlyRate: Locator;
  readonly textCustomers: Locator;

  constructor(readonly page: Page) {
    this.hourlyRate = page.getByRole('spinbutton', { name: 'Hourly rate' });
    this.textCustomers = page.locator('#text-customers');
  }

  async save() {
    await this.page.getByTestId('save-settings').click();
  }
}
