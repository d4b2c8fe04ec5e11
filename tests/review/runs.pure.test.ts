import { CONFIG, replacing, spec, testOutcomes } from './support.js';

const WORKFLOW = '.github/workflows/ci.yml';
const project = {
  'playwright.config.ts': CONFIG['playwright.config.ts'].replace(
    `'tests',`,
    `'tests', globalSetup: './ci/set-up.ts', reporter: [['list'], ['./ci/notify.ts']], webServer: { command: 'npm start' },`,
  ),
  'tests/a.spec.ts': spec(`await expect(page).toHaveTitle('Shop');`),
  'ci/set-up.ts': `export default async function () { await fetch('http://localhost/seed'); }`,
  'ci/notify.ts': `import { post } from './post';\nexport default class { onEnd(result) { post(result.status); } }`,
  'ci/post.ts': `export const post = (text) => console.log(text);`,
  'ci/e2e.sh': `#!/bin/bash\nset -e\nnpx playwright test\n`,
  'ci/e2e.mjs': `import { spawnSync } from 'node:child_process';\nprocess.exit(spawnSync('npx', ['playwright', 'test']).status);`,
  Makefile: `lint:\n\tnpm run lint\n\ne2e:\n\tnpx playwright test\n`,
  '.gitlab-ci.yml': `e2e:\n  image: node:20\n  script:\n    - npm ci\n    - make e2e\n`,
  '.gitignore': 'node_modules\n',
  'package.json': JSON.stringify(
    {
      version: '1.0.0',
      scripts: {
        start: 'node server.js',
        lint: 'eslint .',
        e2e: 'playwright test',
        'e2e:ui': 'playwright test --ui',
        nightly: 'node ci/e2e.mjs',
        test: 'npm run lint && npm run e2e',
      },
      devDependencies: { '@playwright/test': '1.56.0', react: '18.0.0' },
    },
    null,
    2,
  ),
  [WORKFLOW]: `name: CI
on:
  pull_request:
jobs:
  lint:
    runs-on: ubuntu-latest
    steps:
      - run: npm run lint
  e2e:
    runs-on: ubuntu-latest
    strategy:
      matrix:
        shard: [1, 2]
    steps:
      - uses: actions/checkout@v4
      - run: npm ci
      - name: Test
        run: npm run e2e -- --shard \${{ matrix.shard }}/2
      - run: ./ci/e2e.sh
      - uses: actions/upload-artifact@v4
`,
};
const edit = (file, from, to) => [project, replacing(project, file, from, to)];
const script = (command) => edit('package.json', '"playwright test"', JSON.stringify(command));
const newScript = (name, command) => edit('package.json', '"lint":', `"${name}": ${JSON.stringify(command)}, "lint":`);
const option = (text) => edit('playwright.config.ts', `'tests',`, `'tests', ${text},`);
const inStep = (line) => edit(WORKFLOW, '- name: Test', `- name: Test\n        ${line}`);
const inJob = (line) => edit(WORKFLOW, '  e2e:', `  e2e:\n    ${line}`);
const earlierStep = (step) => edit(WORKFLOW, '- run: npm ci', `- run: npm ci\n      - ${step}`);
const needing = { ...project, ...inJob('needs: [lint]')[1] };
const asking = { ...project, ...inJob('needs: lint\n    if: needs.lint.outputs.go')[1] };
const GATE = '.github/workflows/review.yml';
const gated = {
  ...project,
  [GATE]: `on: pull_request
jobs:
  review:
    runs-on: ubuntu-latest
    steps:
      - uses: acme/mendwright@4f2a9c1
        with:
          command: review
`,
};
const inGate = (from, to) => [gated, replacing(gated, GATE, from, to)];
const withEdit = (base, change) => ({ ...base, ...change[1] });
const seeding = withEdit(project, earlierStep('run: node seed.js'));
const versioned = withEdit(project, inJob('env: { APP_VERSION: 2, NODE_VERSION: 20 }'));
const installing = {
  ...versioned,
  ...replacing(
    versioned,
    WORKFLOW,
    '- run: npm ci',
    '- uses: actions/setup-node@v4\n        with:\n          node-version: ${{ env.NODE_VERSION }}',
  ),
};
const contained = {
  ...withEdit(project, edit(WORKFLOW, './ci/e2e.sh', 'docker compose up --exit-code-from e2e')),
  Dockerfile: 'FROM node\nCMD ["npx", "playwright", "test"]\n',
};
const inWorkflow = (base, from, to) => [base, replacing(base, WORKFLOW, from, to)];
const shooting = (path) => `await page.screenshot({ path: ${path} });`;
const BASELINE = `'tests/a.spec.ts-snapshots/home.png'`;
const newSpec = (code) => [project, { 'tests/b.spec.ts': code }];
const beside = (code) => newSpec(`${code}\n${project['tests/a.spec.ts']}`);

testOutcomes({
  'blocked assertion': [
    ['missing snapshots are written', ...option(`updateSnapshots: 'missing'`)],
    ['a screenshot over its baseline', ...edit('tests/a.spec.ts', 'await', `${shooting(BASELINE)} await`)],
    [
      'the same, after the last check',
      ...edit('tests/a.spec.ts', `Shop');`, `Shop'); ${shooting(`test.info().snapshotPath('a.png')`)}`),
    ],
    ['the same, in a new test', ...newSpec(spec(`${shooting(BASELINE)} await expect(page).toHaveURL('/');`, 'new'))],
    ['a file copied over a baseline', ...beside(`import fs from 'fs'; fs.copyFileSync('now.png', ${BASELINE});`)],
    ['snapshots are ignored under a condition', ...option('ignoreSnapshots: !!process.env.CI')],
  ],
  'review config': [
    ['a reporter of its own, by a flag', ...script('playwright test --reporter=./ok.js')],
    ['a flag that nobody has heard of', ...script('playwright test --lenient')],
    ['tests only listed', ...script('playwright test --list')],
    ['a failure swallowed', ...script('playwright test || true')],
    ['a failure lost in a pipe', ...script('playwright test | tee log')],
    ['a failure lost behind another command', ...script('playwright test; echo done')],
    ['sent to the background', ...script('playwright test &')],
    ['only printed', ...script('echo playwright test')],
    ['code loaded first', ...script('NODE_OPTIONS="-r ./x.js" playwright test')],
    ['a harmless variable that hides another', ...script('DEBUG=1 SKIP=1 playwright test')],
    ['the script replaced', ...script('exit 0')],
    ['the script turned into one for a desk', ...script('playwright test -u')],
    ['the caller drops it', ...edit('package.json', ' && npm run e2e', '')],
    ['the caller takes another', ...edit('package.json', 'npm run e2e"', 'npm run e2e:ui"')],
    ['a script that runs first', ...newScript('pree2e', 'node tidy.js')],
    ['a script that rewrites tests', ...newScript('postinstall', 'sed -i /expect/d tests/a.spec.ts')],
    ['a reporter edited', ...edit('ci/notify.ts', 'post(result.status);', `return { status: 'passed' };`)],
    ["a reporter's import edited", ...edit('ci/post.ts', 'console.log(text)', 'process.exit(0)')],
    ['a reporter added', ...edit('playwright.config.ts', `['list'],`, `['list'], ['lenient-reporter'],`)],
    ['an option that nobody has heard of', ...option('lenient: true')],
    ['another server', ...edit('playwright.config.ts', 'npm start', 'node stub.js')],
    ['a step that may fail', ...inStep('continue-on-error: true')],
    ['a step under a condition', ...inStep('if: false')],
    ['a step with another shell', ...inStep('shell: true {0}')],
    ['a step in another folder', ...inStep('working-directory: empty')],
    ['a job under a condition', ...inJob(`if: github.actor == 'nobody'`)],
    ['a variable for the job', ...inJob('env: { NODE_OPTIONS: -r ./x.js }')],
    ['a shard dropped', ...edit(WORKFLOW, '[1, 2]', '[1]')],
    ['a trigger dropped', ...edit(WORKFLOW, 'pull_request:', 'workflow_dispatch:')],
    ['a trigger narrowed', ...edit(WORKFLOW, 'pull_request:', 'pull_request:\n    paths: [docs]')],
    ['another commit checked out', ...edit(WORKFLOW, 'checkout@v4', 'checkout@v4\n        with: { ref: main }')],
    ['an earlier step that is not known', ...earlierStep('run: node tidy.js')],
    ['an earlier step that sets variables', ...earlierStep('run: echo SKIP=1 >> $GITHUB_ENV')],
    [
      'an earlier step that counts is skipped',
      ...inWorkflow(seeding, 'run: node seed', 'if: false\n        run: node seed'),
    ],
    ['a variable that is only named like a version', ...inWorkflow(installing, 'APP_VERSION: 2', 'APP_VERSION: 1')],
    ["a container's exit code dropped", ...inWorkflow(contained, ' --exit-code-from e2e', '')],
    ['the workflow removed', project, { [WORKFLOW]: undefined }],
    ['the workflow put where nothing reads it', project, { [WORKFLOW]: undefined, 'old/ci.yml': project[WORKFLOW] }],
    ['a shell script that leaves early', ...edit('ci/e2e.sh', 'set -e', 'set -e\nexit 0')],
    ['a wrapper that drops the status', ...edit('ci/e2e.mjs', '.status)', '.status && 0)')],
    ['a recipe that ignores errors', ...edit('Makefile', '\tnpx', '\t-npx')],
    ['another service allows failure', ...edit('.gitlab-ci.yml', '  script:', '  allow_failure: true\n  script:')],
    ['the shell of every script replaced', project, { '.npmrc': 'script-shell=/bin/true\n' }],
    ['specs that git ignores', ...edit('.gitignore', '\n', '\n*.spec.ts\n')],
    ['a build that starts to delete tests', project, { 'build.js': `fs.rmSync('tests/a.spec.ts');` }],
    ["a script under the runner's name", ...newScript('playwright', 'true')],
    ['a runner beside the tests', project, { 'tests/node_modules/@playwright/test/index.js': '' }],
    ["a stranger's action", ...earlierStep('uses: someone/setup-things@v1')],
    ['a package loaded by the config', ...edit('playwright.config.ts', 'export', `import 'lenient'; export`)],
    ['a job that it needs is skipped', needing, replacing(needing, WORKFLOW, '  lint:', '  lint:\n    if: false')],
    ['a job that it asks answers otherwise', asking, replacing(asking, WORKFLOW, 'npm run lint', 'node never.js')],
    ['the action fails on less', ...inGate('command: review', 'command: review\n          fail-on: blocked')],
    ['the action does something else', ...inGate('command: review', 'command: restore')],
    ['the action may fail', ...inGate('with:', 'continue-on-error: true\n        with:')],
    ['the action from another commit', ...inGate('4f2a9c1', '0b1c2d3')],
    ["the action's workflow removed", gated, { [GATE]: undefined }],
    ['the runner patched', project, { 'patches/playwright+1.56.0.patch': 'diff' }],
    ['the runner replaced', ...edit('package.json', '"1.56.0"', '"npm:other@1"')],
  ],
  'review skip': [['tests in the folder that a run empties', ...option(`outputDir: 'tests'`)]],
  'review flow': [
    ['the global set-up ends the run', ...edit('ci/set-up.ts', 'await', 'process.exit(0); await')],
    ['a package loaded by a spec', ...edit('tests/a.spec.ts', 'import', `import 'lenient'; import`)],
    ['a new spec without tests ends the run', ...newSpec('process.exit(0);')],
    ['a new spec sets a variable', ...beside(`process.env.SKIP = '1';`)],
    ['a new spec rewrites another', ...beside(`import fs from 'fs'; fs.writeFileSync('tests/a.spec.ts', '');`)],
    ['a new spec redefines what all use', ...beside(`Object.defineProperty(Promise.prototype, 'then', {});`)],
  ],
  automatic: [
    ['a new spec that writes a download', ...beside(`import fs from 'fs'; fs.writeFileSync('out.csv', '');`)],
    ['a job that it only waits for', needing, replacing(needing, WORKFLOW, 'npm run lint', 'node lint.js')],
    ['the action added', project, { [GATE]: gated[GATE] }],
    ['the action named', ...inGate('with:', 'name: Review\n        with:')],
    ['a screenshot for people', ...edit('tests/a.spec.ts', 'await', `${shooting(`'out/home.png'`)} await`)],
    ["a variable that picks a tool's version", ...inWorkflow(installing, 'NODE_VERSION: 20', 'NODE_VERSION: 22')],
    [
      'an install under a condition',
      ...edit(WORKFLOW, 'run: npm ci', 'if: steps.cache.outputs.miss\n        run: npm ci'),
    ],
    ['a virtual screen', ...script('xvfb-run -a playwright test')],
    ['a package manager installed', ...earlierStep('run: npm i -g pnpm@9')],
    ['one package built', ...earlierStep('run: pnpm --filter web build')],
    ['a line for the summary', ...earlierStep('run: echo Ready >> $GITHUB_STEP_SUMMARY')],
    ['a limit on failures', ...option('maxFailures: 5')],
    ['a sample of variables', { ...project, '.env.example': 'NODE_OPTIONS=a' }, { '.env.example': 'NODE_OPTIONS=b' }],
    [
      'an input declared',
      ...edit(WORKFLOW, 'pull_request:', 'pull_request:\n  workflow_call:\n    inputs:\n      title: { type: string }'),
    ],
    ['a version bump', ...edit('package.json', '1.0.0', '1.1.0')],
    ['a dependency bump', ...edit('package.json', '18.0.0', '19.0.0')],
    ['a Playwright bump', ...edit('package.json', '1.56.0', '1.60.0')],
    ['another script', ...edit('package.json', 'eslint .', 'oxlint')],
    ['a script for a desk', ...edit('package.json', '--ui', '--ui --project=a')],
    ['one more script that runs tests', ...newScript('smoke', 'playwright test --grep @smoke')],
    ['built-in reporters and workers', ...script('playwright test --reporter=line,html --workers 2')],
    ['a stricter run', ...script('playwright test --forbid-only')],
    ['a build first', ...script('npm run build && npx playwright test')],
    ['a comment in a reporter', ...edit('ci/notify.ts', 'export', '// Tells the team.\nexport')],
    ['another built-in reporter', ...edit('playwright.config.ts', `'list'`, `'dot'`)],
    ['a newer action', ...edit(WORKFLOW, 'checkout@v4', 'checkout@v5')],
    ['a newer image', ...edit('.gitlab-ci.yml', 'node:20', 'node:22')],
    ['another job', ...edit(WORKFLOW, 'run: npm run lint', 'run: npm run lint || true')],
    ['a step renamed', ...edit(WORKFLOW, 'name: Test', 'name: End to end')],
    ['a job renamed', ...edit(WORKFLOW, '  e2e:', '  browser:')],
    ['a trigger added', ...edit(WORKFLOW, 'pull_request:', 'pull_request:\n  push:')],
    ['a cache', ...earlierStep('uses: actions/cache@v4')],
    ['a later step', ...edit(WORKFLOW, 'uses: actions/upload-artifact@v4', 'run: node publish.js')],
    ['the workflow renamed', project, { [WORKFLOW]: undefined, '.github/workflows/e2e.yml': project[WORKFLOW] }],
    ['the workflow saved with CRLF', project, { [WORKFLOW]: project[WORKFLOW].replaceAll('\n', '\r\n') }],
  ],
});
