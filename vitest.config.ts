import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { defineConfig } from 'vitest/config';
import { preloading } from './tests/support/run-process.js';

const PURE = 'tests/**/*.pure.test.ts';
const SLOW = 'tests/slow/**/*.test.ts';
const INSTALLING = 'tests/slow/{install,docs}/**/*.test.ts';
const RELEASE = 'tests/slow/**/*.release.test.ts';

const env = preloading(join(import.meta.dirname, 'tests/support/cache-compiled-code.cjs'));

// Pure files share their modules and globals, which is what makes them quick. The linter bans module mocks there.
const pure = {
  name: 'pure',
  include: [PURE],
  setupFiles: 'tests/support/forbid-processes.js',
  isolate: false,
  restoreMocks: true,
  unstubEnvs: true,
};
const integration = {
  name: 'integration',
  include: ['tests/**/*.test.ts'],
  exclude: [PURE, SLOW],
  // These tests need no registry, and Node 20 would read a proxy's certificates at the start of every process.
  env: { ...env, NODE_EXTRA_CA_CERTS: '' },
};
const slow = { ...integration, name: 'slow', include: [SLOW], exclude: [INSTALLING, RELEASE] };
// An install takes every core, and would make the steps of other tests time out. These run last, one at a time.
const installing = {
  name: 'installing',
  include: [INSTALLING],
  exclude: [RELEASE],
  env,
  maxWorkers: 1,
  sequence: { groupOrder: 1 },
};
const release = { name: 'release', include: [RELEASE], env };

const PROJECTS_BY_MODE = { ci: [pure, integration, slow, installing], slow: [slow, installing, release] };

export default defineConfig(({ mode }) => ({
  test: {
    projects: (PROJECTS_BY_MODE[mode] ?? [pure, integration]).map((project) => ({
      test: { testTimeout: 240_000, hookTimeout: 600_000, ...project },
    })),
    globalSetup: 'tests/support/temporary-folder.js',
    // A file spends part of its time waiting, on steps that are meant to time out. CI trades that gain for steadiness.
    maxWorkers: availableParallelism() + (mode === 'ci' ? 0 : 1),
  },
}));
