import type { Locator, Page } from '@playwright/test';

export class JobPage {
  readonly mechanic: Locator;
  readonly parts: Locator;
  readonly partsTotal: Locator;

  constructor(readonly page: Page) {
    this.mechanic = page.locator('#job-mechanic');
    this.parts = page.locator('.tab-pane.active tbody tr');
    this.partsTotal = page.locator('.parts-total');
  }

  fact(label: string) {
    return this.page.locator('.card', { hasText: label }).locator('.card-text');
  }

  async openTab(name: string) {
    await this.page.locator('.nav-tabs').getByRole('tab', { name }).click();
  }

  async assign(mechanic: string) {
    await this.mechanic.selectOption(mechanic);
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
