// The config says where snapshots are kept, and a test may write files anywhere else.
import { CONFIG, replacing, spec, testOutcomes } from './support.js';

const titled = `await expect(page).toHaveTitle('Shop');`;
const projectWith = (options) => ({
  ...replacing(CONFIG, 'playwright.config.ts', `'tests',`, `'tests', ${options},`),
  'tests/a.spec.ts': spec(`await expect(page).toHaveScreenshot('home.png');`),
});
const adding = (options, body) => [
  projectWith(options),
  {
    'tests/b.spec.ts': `import fs from 'node:fs'; import path from 'node:path';\n${spec(`${body} ${titled}`, 'opens')}`,
  },
];
const shot = (path) => `await page.screenshot({ path: ${path} });`;
const template = (text) => `snapshotPathTemplate: '${text}'`;
const [golden, folder] = [template('golden/{arg}{ext}'), `snapshotDir: './golden'`];
const home = shot(`'golden/home.png'`);
const old = projectWith(golden);

testOutcomes({
  'blocked assertion': [
    ["into a template's folder", ...adding(golden, home)],
    ['into `snapshotDir`', ...adding(folder, home)],
    ["into a project's", ...adding(`projects: [{ name: 'a', ${folder} }]`, home)],
    [
      "into a matcher's",
      ...adding(`expect: { toHaveScreenshot: { pathTemplate: 'golden{/projectName}/{arg}{ext}' } }`, home),
    ],
    [
      'below the tests',
      ...adding(
        template('{testDir}/golden/{platform}/{arg}{ext}'),
        shot(`path.join(__dirname, 'golden', process.platform, 'home.png')`),
      ),
    ],
    ['beside the tests', ...adding(template('{testDir}/{testFileDir}/{arg}{ext}'), shot(`'tests/home.png'`))],
    [
      'by writing a file',
      ...adding(golden, 'fs.writeFileSync(`./golden/${process.env.NAME}.png`, await page.screenshot());'),
    ],
    ['by copying one', ...adding(folder, `await fs.promises.copyFile('now.png', 'golden/home.png');`)],
    ['in an old test', old, replacing(old, 'tests/a.spec.ts', 'await expect', `${home} await expect`)],
  ],
  automatic: [
    ['a picture elsewhere', ...adding(golden, shot(`'debug/home.png'`))],
    ['a folder of the same name elsewhere', ...adding(template('{testDir}/golden/{arg}{ext}'), home)],
    ['a folder whose name begins alike', ...adding(folder, shot(`'golden-drafts/home.png'`))],
    ["the run's own output", ...adding(golden, shot(`test.info().outputPath('golden/home.png')`))],
    ['where neither folder is known', ...adding('snapshotDir: process.env.GOLDEN', shot('process.env.OUT'))],
    [
      'another file beside the tests',
      ...adding(template('{testDir}/{arg}{ext}'), `fs.writeFileSync('tests/out.csv', '');`),
    ],
    ['a snapshot is read', ...adding(golden, `expect(fs.readFileSync('golden/home.png')).toBeTruthy();`)],
    ['a snapshot is copied out', ...adding(golden, `fs.copyFileSync('golden/home.png', 'debug/home.png');`)],
  ],
});
