import { testCombinations } from './combinations.js';

// With pnpm.test.ts, every value appears, and so does every pair of source and manager, and of manager and layout.
testCombinations([
  ['1.56', '20.19.0', 'npm', 'tarball', 'several configs', 'commonjs'],
  ['1.58', '22.12.0', 'npm', 'tarball', 'one package', 'commonjs'],
  ['1.59', '20', 'pnpm@10', 'git', 'one package', 'commonjs'],
  ['1.60', '24', 'npm', 'tarball', 'a monorepo', 'commonjs'],
  ['1.61', '20', 'pnpm@10', 'tarball', 'several configs', 'esm'],
  ['1.62', '24', 'npm', 'git', 'a path with spaces', 'esm'],
  ['1.63', '24', 'pnpm@latest', 'tarball', 'a path with spaces', 'commonjs'],
  ['1.64', '20', 'npm', 'tarball', 'a monorepo', 'esm'],
  ['1.65', '24', 'pnpm@latest', 'git', 'a monorepo', 'esm'],
  ['latest', '20', 'npm', 'git', 'one package', 'esm'],
]);
