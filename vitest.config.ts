import { defineConfig } from 'vitest/config';

const PURE = 'tests/**/*.pure.test.ts';
const SLOW = 'tests/slow/**/*.test.ts';

const pure = { name: 'pure', include: [PURE], setupFiles: 'tests/support/forbid-processes.js' };
const integration = { name: 'integration', include: ['tests/**/*.test.ts'], exclude: [PURE, SLOW] };
const slow = { name: 'slow', include: [SLOW] };

export default defineConfig(({ mode }) => ({
  test: {
    projects: (mode === 'slow' ? [slow] : [pure, integration]).map((project) => ({
      test: { testTimeout: 120_000, hookTimeout: 300_000, ...project },
    })),
    globalSetup: 'tests/support/temporary-folder.js',
    // Most files start a Playwright run of their own, and more than two at once make good tests time out.
    maxWorkers: 2,
  },
}));
