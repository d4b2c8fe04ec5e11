// Bundles, because each module that a test worker loads passes through Playwright's loader.
import { execFileSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { build } from 'esbuild';

const root = join(import.meta.dirname, '..');
const shared = { absWorkingDir: root, outdir: 'dist', bundle: true, logLevel: 'warning' };

/** The page script is loaded into every document, and each browser has its own `Set` and `Array.from`. */
const withoutPolyfills = {
  name: 'without-polyfills',
  setup: (bundler) =>
    bundler.onLoad({ filter: /polyfills.(SetLike|array\.from)\.mjs$/ }, ({ path }) => ({
      contents: `export default ${path.includes('SetLike') ? 'Set' : 'Array.from'}`,
    })),
};

rmSync(join(root, 'dist'), { recursive: true, force: true });

const forNode = { ...shared, platform: 'node', target: 'node20', format: 'esm', splitting: true, packages: 'external' };

// Built apart, or each command that it loads on demand would cut the code of a test worker into more chunks.
await build({ ...forNode, entryPoints: { cli: 'src/cli/main.ts' } });

// action.yml runs this in a clone of the repository. The package leaves it out.
await build({ ...forNode, entryPoints: { action: 'src/action/main.ts' } });

await build({
  ...forNode,
  entryPoints: {
    index: 'src/index.ts',
    reporter: 'src/report/reporter.ts',
    teardown: 'src/hook/teardown.ts',
    english: 'src/english/index.ts',
    // Not exported: `mendwright run` hands these to Playwright.
    'english-spec': 'src/english/command/spec.ts',
    'english-reporter': 'src/english/command/reporter.ts',
    // Not exported: `plan`, `generate` and the agents work on the seed's page through this.
    'seed-spec': 'src/authoring/seed-spec.ts',
    // Not exported: the English benchmark judges each call before it is made.
    'english-reader': 'src/english/read/read-steps.ts',
    'english-session': 'src/english/run/session.ts',
    // Not exported: the scripts and the test harness choose a browser by the product's own rule.
    'find-browser': 'src/runner/find-browser.ts',
  },
});

await build({
  ...shared,
  entryPoints: { 'serve-patches': 'src/runner/serve-patches.ts' },
  outExtension: { '.js': '.cjs' },
  platform: 'node',
  format: 'cjs',
});

await build({
  ...shared,
  entryPoints: {
    'page-script': 'src/page/main.ts',
    'report-script': 'src/report/app/main.tsx',
    'report-style': 'src/report/app/styles/report.css',
  },
  target: 'es2022',
  format: 'iife',
  minify: true,
  plugins: [withoutPolyfills],
});

const typescript = dirname(createRequire(import.meta.url).resolve('typescript/package.json'));
execFileSync(process.execPath, [join(typescript, 'bin/tsc'), '-p', 'tsconfig.build.json'], {
  cwd: root,
  stdio: 'inherit',
});
