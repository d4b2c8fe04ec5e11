import type { Locator, Page } from '@playwright/test';

export class Shell {
  readonly toast: Locator;
  readonly successToast: Locator;

  constructor(readonly page: Page) {
    this.toast = page.getByRole('alert');
    this.successToast = page.getByRole('alert').and(page.locator('[style*="green"]'));
  }

  async goTo(section: string) {
    await this.page.getByRole('navigation').getByRole('link', { name: section }).click();
  }
}
