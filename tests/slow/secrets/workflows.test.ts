// One project with canaries and hostile text goes through the workflows, while its connections are watched.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { printTriage } from '../../../src/repair/print-triage.js';
import { parseSource } from '../../../src/source/parse.js';
import { button, QUICK, said, scenario, spec, startSite } from '../../repair/site.js';
import { connectTo } from '../../support/mcp.js';
import { createProject } from '../../support/project.js';
import { preloading } from '../../support/run-process.js';
import { startServer } from '../../support/server.js';

const HOSTILE = `'); \${x} \`x\` \\ <img src=x> [a](b) \u001b[2J\u009b2J\u202e $&`;
const HOSTILE_HTML = HOSTILE.replaceAll('&', '&amp;').replaceAll('<', '&lt;');
const CANARIES = ['Pass', 'Const', 'Cookie', 'Header', 'Query', 'Served', 'Bearer', 'Asked'];

const field = (id) => `<label>Password <input type="password" id="${id}"></label>`;
const ECHO = `<script>document.write('<h2>' + document.cookie + ' ' + new URLSearchParams(location.search).get('token') + '</h2>')</script>`;
const FAILING_SAVE = `<script>
  async function save() {
    document.cookie = 'sid=Canary' + 'ServedValue';
    const headers = { authorization: 'Bearer Canary' + 'BearerValue' };
    const { url } = await fetch('/bug/api?status=500&for=Canary' + 'Asked', { method: 'POST', headers });
    console.error(url, document.cookie, headers.authorization, JSON.stringify({ password: pw.value }));
    say(${JSON.stringify(HOSTILE)} + pw.value);
    throw new Error(${JSON.stringify(HOSTILE)});
  }</script><button onclick="save()">Save</button>`;

const SPEC = spec(
  `const PASSWORD = 'CanaryConst"word';
test.use({ extraHTTPHeaders: { 'x-api-key': 'CanaryHeader' } });
test('drift', async ({ page, context, baseURL }) => {
  await context.addCookies([{ name: 'session', value: 'CanaryCookie', url: baseURL }]);
  await page.goto('/drift?token=CanaryQuery');
  await page.locator('#old-field').fill('CanaryPassword');
  await page.locator('#old-button').click();
  ${said()}
});
test('request', async ({ request }) => {
  await request.get('/request?for=CanaryQuery', { headers: { cookie: 'a=Canary' }, failOnStatusCode: true });
});`,
  scenario('bug', `await page.getByLabel('Password').fill(PASSWORD);`, `await page.getByText('Save').click();`, said()),
);
const STEPS = `open /english?token=CanaryQuery\ntype "CanaryPassword" into Password\nfrobnicate the widget\nverify "Done" is shown\n`;

let site, bystander, model, project, triage, shown;

beforeAll(async () => {
  bystander = await startServer();
  model = await startServer({ '*': { status: 400 } });
  const elsewhere = `<a href="${bystander.url}/">Partner</a>`;
  site = await startSite({
    drift: ['old', 'new'].map(
      (age) =>
        `<section>${ECHO}${field(`${age}-field`)}${button(age === 'old' ? 'id="old-button"' : '', HOSTILE_HTML, 'in')}</section>${elsewhere}`,
    ),
    bug: [button('', 'Save', 'save'), FAILING_SAVE].map((save) => field('pw') + save + elsewhere),
    english: [
      `${field('pw')}<button id="go"></button><script>pw.oninput = () => (go.textContent = 'Use ' + pw.value + ' ' + location.search.slice(7))</script>`,
    ],
  });
  site.pages['/request'] = () => ({ status: site.release ? 500 : 200, headers: { 'set-cookie': 'b=CanaryServed' } });
  project = createProject({ 'a.spec.js': SPEC, 'steps.txt': STEPS }, { config: QUICK });
  const env = {
    BASE_URL: site.url,
    ...preloading(join(import.meta.dirname, 'note-connections.cjs')),
    CONNECTIONS: project.path('../connections'),
    MENDWRIGHT_MODEL_URL: model.url,
    MENDWRIGHT_MODEL: 'any',
    MENDWRIGHT_EMBEDDINGS: 'off',
  };
  const green = await project.test([], env);
  expect(green.exitCode, green.output).toBe(0);
  const memory = project.readAll('.mendwright');

  site.release = 1;
  const healed = await project.cli(['heal', '--apply', '--json'], env);
  triage = healed.json;
  const agent = await connectTo(project, [], env);
  const reply = await agent.must('tests', { action: 'run', grep: 'bug|request' }).finally(() => agent.close());
  const reports = await Promise.all(
    ['text', 'markdown', 'github'].map((format) => project.cli(['report', '--format', format], env)),
  );
  expect(model.requests).toEqual([]);
  const english = await project.cli(['run', 'steps.txt'], env);
  expect(model.requests, english.output).not.toEqual([]);
  shown = {
    'the first memory': JSON.stringify(memory),
    'stored files': JSON.stringify(project.readAll('.mendwright')),
    'heal --json': healed.output,
    'the verdicts': printTriage(triage, true),
    defects: Object.values(project.readAll('defects')).join('\n'),
    'printed reports': reports.map(({ stdout, stderr }) => stdout + stderr).join('\n'),
    'the HTML report': project.read('mendwright-report/index.html'),
    'a tool reply': reply.text,
    'a prompt': model.requests.map(({ body }) => body).join('\n'),
  };
});
afterAll(() => Promise.all([site, bystander, model].map((server) => server.close())));

describe('canaries', () => {
  it('were in reach: of patches, defects, a tool and a model', () => {
    expect(triage.patches.filter(({ status }) => status === 'applied')).toHaveLength(2);
    expect(shown['the verdicts']).toContain(`.fill('…')`);
    expect(shown.defects).toMatch(/Console error: .*\/bug\/api\?status=…/);
    expect(shown.defects).toContain('apiRequestContext.get: 500');
    expect(shown['a tool reply']).toContain('Received');
    expect(shown['a prompt']).toContain('Use {{typed}}');
    for (const name of CANARIES) expect(JSON.stringify(site.requests) + SPEC).toContain(`Canary${name}`);
  });

  it('are in nothing that is stored, printed, reported or sent to a model', () => {
    const leaks = Object.entries(shown).flatMap(([place, text]) =>
      (text.match(/.{0,60}canary.{0,30}/gi) ?? []).map((leak) => `${place}: ${leak}`),
    );
    expect(leaks).toEqual([]);
  });
});

describe('hostile text of a page', () => {
  it('is a string in the repaired source, with nothing unseen in it', () => {
    const source = project.read('a.spec.js');
    const { program, problem } = parseSource('a.spec.js', source);
    expect(problem).toBeUndefined();
    expect(JSON.stringify(program)).toContain(`"value":${JSON.stringify(HOSTILE)}`);
    expect(source).not.toMatch(/[^\n -~]/);
  });

  it.each(['the verdicts', 'defects'])('has no control character in %s', (place) => {
    expect(shown[place]).toContain('src=x');
    expect(shown[place].replaceAll(/\p{Cc}\[\d+m|\n/gu, '')).not.toMatch(/[\p{Cc}\u202e]/u);
  });

  it('makes no link or element in a defect or the report', () => {
    const prose = shown.defects.replaceAll(/^ {4}.*/gm, '');
    expect(prose).toContain('\\<img src=x\\> \\[a\\](b)');
    expect(prose).not.toMatch(/(?<!\\)(?:<img|\[a\])/);
    expect(shown['the HTML report']).not.toContain('<img src=x');
  });
});

it('nothing touches the network but the app and the configured model', () => {
  const connections = new Set(readFileSync(project.path('../connections'), 'utf8').trim().split('\n'));
  expect(connections).toEqual(new Set([site, model].map(({ url }) => new URL(url).host)));
  expect(bystander.requests).toEqual([]);
});
