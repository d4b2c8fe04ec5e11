import type { Locator, Page } from '@playwright/test';

export class JobPage {
  readonly mechanic: Locator;
  readonly parts: Locator;
  readonly partsTotal: Locator;

  constructor(readonly page: Page) {
    this.mechanic = page.getByRole('combobox', { name: 'Mechanic' });
    this.parts = page.getByRole('tabpanel').locator('tbody tr');
    this.partsTotal = page.getByText('Total').locator('+ *');
  }

  fact(label: string) {
    return this.page.getByText(label, { exact: true }).locator('+ *');
  }

  async openTab(name: string) {
    await this.page.getByRole('tab', { name }).click();
  }

  async assign(mechanic: string) {
    await this.mechanic.click();
    await this.page.getByRole('option', { name: mechanic }).click();
  }

  async reschedule(day: string) {
    await this.page.getByLabel('New date').fill(day);
    await this.page.getByRole('button', { name: 'Reschedule' }).click();
  }

  async addNote(text: string) {
    await this.page.getByPlaceholder('Write a note').fill(text);
    await this.page.getByRole('button', { name: 'Add note' }).click();
  }
}
