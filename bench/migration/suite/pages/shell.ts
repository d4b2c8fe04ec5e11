import type { Locator, Page } from '@playwright/test';

export class Shell {
  readonly toast: Locator;
  readonly successToast: Locator;

  constructor(readonly page: Page) {
    this.toast = page.locator('.toast-body');
    this.successToast = page.locator('.toast.bg-success');
  }

  async goTo(section: string) {
    await this.page.locator('.navbar').getByRole('link', { name: section }).click();
  }
}
