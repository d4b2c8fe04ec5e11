import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { defineConfig } from 'vitest/config';
import { preloading } from './tests/support/run-process.js';

const PURE = 'tests/**/*.pure.test.ts';
const SLOW = 'tests/slow/**/*.test.ts';

const env = preloading(join(import.meta.dirname, 'tests/support/cache-compiled-code.cjs'));

const pure = { name: 'pure', include: [PURE], setupFiles: 'tests/support/forbid-processes.js', isolate: false };
const integration = { name: 'integration', include: ['tests/**/*.test.ts'], exclude: [PURE, SLOW], env };
const slow = { name: 'slow', include: [SLOW], env };

export default defineConfig(({ mode }) => ({
  test: {
    projects: (mode === 'slow' ? [slow] : [pure, integration]).map((project) => ({
      test: { testTimeout: 120_000, hookTimeout: 300_000, ...project },
    })),
    globalSetup: 'tests/support/temporary-folder.js',
    // A file waits for a third of its time, on steps that are meant to time out.
    maxWorkers: availableParallelism() + 1,
  },
}));
