import { describe, expect, test } from 'vitest';
import { reviewChange } from '../../src/review/review-change.ts';
import { diskView, overlay } from '../../src/source/project-view.ts';

const viewOf = (files) => ({ files: () => Object.keys(files), read: (file) => files[file] });

export const reviewFiles = (before, after) => reviewChange(viewOf(before), viewOf(after));

/** Reviews the files under `root` against the same with some texts replaced. */
export const reviewPatches = (root, patches) =>
  reviewChange(diskView(root), overlay(diskView(root), patches), { changed: [...patches.keys()] });

export const IMPORT = `import { test, expect } from '@playwright/test';\n`;

export const spec = (body, title = 'pays') =>
  `${IMPORT}test('${title}', async ({ page, request }) => {\n${body}\n});\n`;

/** The same statements, in a spec file and behind a page object that a fixture supplies through a path alias. */
export const PLACES = {
  'in a spec': (body) => ({ 'tests/pay.spec.ts': spec(body) }),
  'behind a page object': (body) => ({
    'tsconfig.json': `{ "compilerOptions": { "paths": { "@pages/*": ["./pages/*"] } } } // aliases`,
    'pages/pay.ts': `${IMPORT}export class Pay {
      constructor(private readonly page, private readonly request) {}
      async run() {\nconst { page, request } = this;\n${body}\n}
    }`,
    'tests/fixtures.ts': `import { test as base } from '@playwright/test';
      import { Pay } from '@pages/pay';
      export const test = base.extend({ pay: async ({ page, request }, use) => { await use(new Pay(page, request)); } });`,
    'tests/pay.spec.ts': `import { test } from './fixtures.js';\ntest('pays', async ({ pay }) => { await pay.run(); });`,
  }),
};

/** The decision with the kind of its first finding, such as `review locator`. */
export function outcome({ decision, findings }) {
  return decision === 'automatic'
    ? decision
    : `${decision} ${findings.find((finding) => finding.decision === decision).kind}`;
}

/** Reviews a project against itself with some files changed. `undefined` removes a file. */
export function reviewEdit(project, changes, scope) {
  const after = Object.entries({ ...project, ...changes }).filter(([, text]) => text !== undefined);
  return reviewChange(viewOf(project), viewOf(Object.fromEntries(after)), scope);
}

/** The change that replaces one text in a file of a project. */
export function replacing(project, file, from, to) {
  const edited = project[file].replace(from, () => to);
  if (edited === project[file]) throw new Error(`${file} does not hold ${from}`);
  return { [file]: edited };
}

/** Declares a test for each `[name, project, changes]`, listed under the outcome that it must have. */
export function testOutcomes(edits) {
  describe.each(Object.entries(edits))('%s', (expected, cases) => {
    test.each(cases)('%s', (_name, project, changes) => {
      const review = reviewEdit(project, changes);
      expect(outcome(review), JSON.stringify(review.findings.map(({ message }) => message))).toBe(expected);
    });
  });
}

export const CONFIG = {
  'playwright.config.ts': `import { defineConfig } from '@playwright/test';\nexport default defineConfig({ testDir: 'tests', });`,
};
