import { expect, test } from 'vitest';
import { copyWorkingTree, must } from '../../install/packages.js';

test(
  'as the first command in a clone, the demo mends a red suite, goes green, heals the redesign, and keeps each bug red for its own reason',
  { timeout: 900_000 },
  async () => {
    const { output } = await must(copyWorkingTree(), 'npm', 'run', 'demo');
    const [, red, mended, green, redesign, reviewOrder, zeroTotal, slowPage] =
      output.split(/^\$ .*npx playwright test.*$/m);
    expect(red).toMatch(/2 failed[^]*test-defect[^]*wrote pages\/sign-in.ts/);
    expect(mended).toContain('2 passed');
    expect(green).toContain('9 passed');
    expect(redesign).toContain('9 passed');
    expect(redesign).toContain(`locator('#add-to-cart')`);
    expect(reviewOrder).toContain(`did not heal getByRole('button', { name: 'Place order' })`);
    expect(zeroTotal).toContain('Received: "£0.00"');
    expect(slowPage).toContain(`getByRole('heading', { name: 'Thank you for your order' })`);
  },
);
