import { testCombinations } from './combinations.js';

// As far as can be from the other tests. matrix.release.test.ts has the rest.
testCombinations([['1.57', '24', 'pnpm@10', 'tarball', 'a monorepo', 'esm']]);
