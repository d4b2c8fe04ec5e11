import { expect, test } from 'vitest';
import { blocksOf, PAGES } from '../support/markdown.js';
import { typeErrors } from '../support/type-check.js';

test('every TypeScript example compiles against the package', async () => {
  const imports = `import { defineConfig, test } from '@playwright/test';\nimport { withMendwright } from 'mendwright';\n`;
  const files = PAGES.flatMap((page) =>
    blocksOf(page).flatMap(({ language, text }, at) =>
      language === 'ts' ? [[`${page}-${at}.ts`, /^import /m.test(text) ? text : imports + text]] : [],
    ),
  );
  expect(await typeErrors(Object.fromEntries(files))).toBe('');
});
