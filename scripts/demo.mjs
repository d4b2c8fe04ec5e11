// npm run demo: the example shop's red suite is mended. Then it goes green, heals its redesign, and stays red for each bug.
import { once } from 'node:events';
import { cpSync, mkdtempSync, readFileSync, realpathSync, rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { styleText } from 'node:util';
import { installPackage } from '../tests/support/install-package.js';
import { prepareBrowser } from './set-up/browser.mjs';
import { preparePackage } from './set-up/package.mjs';
import { ROOT, run, runNode } from './set-up/run.mjs';

const SHOP = join(ROOT, 'examples/shop');
const RED_SPECS = ['sign-in', 'cart.spec.ts:9'];

const bug = (name, title, spec) => ({
  title: `A bug on top of the redesign: ${title}`,
  outcome: 'stayed red',
  play: () => failsSoOften(1, SHOP, { SHOP_REDESIGN: '1', SHOP_BUG: name }, [spec]),
});

const SCENES = [
  { title: 'A redesign has turned a suite red that has never seen Mendwright', outcome: 'mended', play: mendRedSuite },
  { title: 'Before the redesign, Mendwright remembers the suite', outcome: 'green', play: () => failsSoOften(0, SHOP) },
  {
    title: 'The redesign changes classes, ids, wrappers and order',
    outcome: 'healed',
    play: () => failsSoOften(0, SHOP, { SHOP_REDESIGN: '1' }),
  },
  bug('review-order', '"Place order" becomes "Review order"', 'checkout'),
  bug('zero-total', 'the total is £0.00', 'cart.spec.ts:9'),
  bug('slow-page', 'a page takes five seconds longer', 'checkout'),
];

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

function show(env, ...words) {
  const command = [...Object.entries(env).map(([name, value]) => `${name}=${value}`), ...words];
  console.log(`\n${styleText('dim', `$ ${command.join(' ')}`)}`);
}

function failsSoOften(failures, cwd, env = {}, filter = []) {
  const results = join(cwd, 'test-results/demo.json');
  show(env, 'npx playwright test', ...filter);
  rmSync(results, { force: true });
  runNode('node_modules/@playwright/test/cli.js', ['test', '--reporter=list,json', ...filter], {
    cwd,
    env: { ...shared, ...env, PLAYWRIGHT_JSON_OUTPUT_FILE: results },
  });
  const { stats, errors } = JSON.parse(readFileSync(results, 'utf8'));
  return errors.length === 0 && stats.unexpected === failures && stats.expected + stats.unexpected > 0;
}

/** It works on a copy, since approving edits the page objects. */
function mendRedSuite() {
  const cwd = realpathSync(mkdtempSync(join(tmpdir(), 'mendwright-demo-')));
  const env = { SHOP_REDESIGN: '1' };
  const cli = (args, stdio = 'inherit') =>
    run(process.execPath, ['node_modules/mendwright/dist/cli.js', ...args], { cwd, stdio, env: { ...shared, ...env } });
  try {
    cpSync(SHOP, cwd, { recursive: true, filter: (path) => path !== join(SHOP, 'node_modules') });
    installPackage(cwd);
    cli(['init', '--undo'], 'ignore');
    if (!failsSoOften(RED_SPECS.length, cwd, env, RED_SPECS)) return false;
    show({}, 'npx mendwright init');
    cli(['init']);
    show(env, 'npx mendwright heal', ...RED_SPECS);
    cli(['heal', ...RED_SPECS]);
    const { patches } = JSON.parse(readFileSync(join(cwd, '.mendwright/runs/triage.json'), 'utf8'));
    const ids = patches.flatMap(({ id, kind, status }) => (kind === 'locator' && status === 'proposed' ? id : []));
    show(env, 'npx mendwright approve', ...ids);
    return cli(['approve', ...ids]) && failsSoOften(0, cwd, { ...env, MENDWRIGHT: 'off' }, RED_SPECS);
  } finally {
    rmSync(cwd, { recursive: true, force: true });
  }
}

preparePackage();
const browser = await prepareBrowser();
for (const folder of ['node_modules', '.mendwright']) rmSync(join(SHOP, folder), { recursive: true, force: true });
installPackage(SHOP);

const inherited = Object.entries(process.env).filter(([name]) => !/^(?:SHOP_.*|BASE_URL|MENDWRIGHT)$/.test(name));
const shared = { ...Object.fromEntries(inherited), MENDWRIGHT_BROWSER: browser, PORT: String(await freePort()) };
const asPlanned = SCENES.map(({ title, play }, index) => {
  console.log(`\n${styleText('bold', `${index + 1}. ${title}`)}`);
  return play();
});

console.log(`\n${styleText('bold', 'Summary')}`);
for (const [index, { title, outcome }] of SCENES.entries()) {
  const [colour, word] = asPlanned[index] ? ['green', `✓ ${outcome}`] : ['red', '✗ UNEXPECTED'];
  console.log(`  ${styleText(colour, word.padEnd(13))} ${title}`);
}
console.log(
  `\nTo go on by hand: cd examples/shop, set MENDWRIGHT_BROWSER to ${browser}, and run a command from above.`,
);
process.exitCode = asPlanned.every(Boolean) ? 0 : 1;
