import { parse as parseJsonc } from 'jsonc-parser';
import { parse as parseToml } from 'smol-toml';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { parse as parseYaml } from 'yaml';
import { LOOPS } from '../../src/authoring/agents/loops.js';
import { mergeToml } from '../../src/authoring/agents/merge-toml.js';
import { checkAgents } from '../../src/setup/check-agents.js';
import { connectTo } from '../support/mcp.js';
import { configSource, createProject } from '../support/project.js';

const SEED = { 'seed.spec.ts': "import { test } from '@playwright/test';\ntest('seed', async () => {});\n" };
const ROLES = ['planner', 'generator', 'healer'];
const SERVER = { command: 'npx', args: ['mendwright', 'mcp'] };

const header = (text) => parseYaml(/^---\n([^]*?)\n---\n\n\S/.exec(text)[1]);
const copilot = {
  file: (role) => `.github/agents/mendwright-${role}.agent.md`,
  keys: ['name', 'description', 'tools', 'mcp-servers'],
  tools: ({ tools }) => tools,
  prefix: 'mendwright/',
  reading: ['read', 'search'],
  config: ['.vscode/mcp.json', { servers: { mendwright: { type: 'stdio', ...SERVER } } }],
};

/** Each client's documented format. */
const CLIENTS = {
  claude: {
    file: (role) => `.claude/agents/mendwright-${role}.md`,
    keys: ['name', 'description', 'tools'],
    tools: ({ tools }) => tools.split(', '),
    prefix: 'mcp__mendwright__',
    reading: ['Read', 'Glob', 'Grep'],
    config: ['.mcp.json', { mcpServers: { mendwright: SERVER } }],
  },
  codex: {
    file: (role) => `.codex/agents/mendwright_${role}.toml`,
    parse: parseToml,
    keys: ['name', 'description', 'sandbox_mode', 'developer_instructions', 'features'],
    has: { sandbox_mode: 'read-only', features: { shell_tool: false } },
  },
  copilot,
  vscode: copilot,
  'vscode-legacy': {
    ...copilot,
    file: (role) => `.github/chatmodes/mendwright-${role}.chatmode.md`,
    keys: ['description', 'tools'],
    reading: ['search/readFile', 'search/fileSearch', 'search/textSearch', 'search/listDirectory'],
  },
  opencode: {
    file: (role) => `.opencode/agents/mendwright-${role}.md`,
    keys: ['description', 'mode', 'permission'],
    has: { mode: 'subagent', permission: { '*': 'deny' } },
    tools: ({ permission }) => Object.keys(permission).slice(1),
    prefix: 'mendwright_',
    reading: ['read', 'glob', 'grep'],
    config: ['opencode.json', { mcp: { mendwright: { type: 'local', command: ['npx', 'mendwright', 'mcp'] } } }],
  },
};

let project, served;

beforeAll(async () => {
  project = createProject(SEED);
  const agent = await connectTo(project);
  served = (await agent.client.listTools()).tools;
  await agent.close();
});

test('the server has at most 12 tools, in 12,000 characters', () => {
  expect(served.length).toBeLessThanOrEqual(12);
  expect(JSON.stringify(served).length).toBeLessThanOrEqual(12_000);
});

test.each(Object.entries(CLIENTS))('%s gets three agents, with only tools that exist', async (loop, client) => {
  const { json } = await project.cli(['init-agents', `--loop=${loop}`, '--json']);
  expect(json.files.map(({ file }) => file)).toEqual(
    expect.arrayContaining([...ROLES.map(client.file), 'specs/README.md']),
  );
  const names = served.map(({ name }) => name);
  for (const role of ROLES) {
    const text = project.read(client.file(role));
    const definition = (client.parse ?? header)(text);
    expect(Object.keys(definition)).toEqual(client.keys);
    expect(definition).toMatchObject(client.has ?? {});
    // A role of Codex has every tool of the servers in its config.
    if (!client.tools) continue;
    const tools = client.tools(definition);
    const ours = tools.filter((tool) => tool.startsWith(client.prefix)).map((tool) => tool.slice(client.prefix.length));
    expect(tools.filter((tool) => !tool.startsWith(client.prefix))).toEqual(client.reading);
    expect(names).toEqual(expect.arrayContaining(ours));
    expect(ours).toEqual(expect.arrayContaining(text.match(/(?<=`)[a-z]+_[a-z]+(?=`)/g)));
    const writing = ours.filter((tool) => /_(?:save|write|edit)$/.test(tool));
    expect(writing).toEqual([{ planner: 'plan_save', generator: 'test_write', healer: 'test_edit' }[role]]);
  }
  if (client.config) expect(JSON.parse(project.read(client.config[0]))).toEqual(client.config[1]);
});

test("merges into a config with comments, beside Playwright's agents, and updates only its own files", async () => {
  const theirs =
    '\ufeff{\r\n\t// ours\r\n\t"servers": {\r\n\t\t"playwright-test": { "command": "npx" }, // kept\r\n\t},\r\n}\r\n';
  const other = '.github/agents/playwright-test-healer.agent.md';
  const scratch = createProject({ ...SEED, '.vscode/mcp.json': theirs, [other]: 'theirs', 'specs/README.md': 'mine' });
  await scratch.cli(['init-agents', '--loop=vscode']);
  const merged = scratch.read('.vscode/mcp.json');
  expect(Object.keys(parseJsonc(merged).servers).sort()).toEqual(['mendwright', 'playwright-test']);
  expect(merged).toMatch(/\/\/ ours\r\n[^]*\/\/ kept\r\n/);
  expect(merged).not.toMatch(/[^\r]\n/);

  const healer = copilot.file('healer');
  const current = scratch.read(healer);
  const withOption = merged.replace('"mcp"', '"mcp", "--headed"');
  scratch.write({ [healer]: current.replace(/Revision \w+/, 'Revision 0'), '.vscode/mcp.json': withOption });
  const doctor = await scratch.cli(['doctor', '--json']);
  expect(doctor.json.checks).toContainEqual({
    name: 'agents',
    ok: false,
    message: `out of date: ${healer}`,
    next: 'npx mendwright init-agents --loop=copilot',
  });
  const { json } = await scratch.cli(['init-agents', '--loop=vscode', '--json']);
  expect(json.files.filter(({ status }) => status !== 'unchanged')).toEqual([{ file: healer, status: 'updated' }]);
  expect([healer, other, 'specs/README.md'].map((file) => scratch.read(file))).toEqual([current, 'theirs', 'mine']);
});

test('Codex gets the server in its own config, which keeps what was there', async () => {
  const theirs = '# ours\r\nmodel = "big"\r\n[mcp_servers.docs]\r\ncommand = "docs" # kept';
  const scratch = createProject({ ...SEED, '.codex/config.toml': theirs });
  await scratch.cli(['init-agents', '--loop=codex']);
  const merged = scratch.read('.codex/config.toml');
  expect(merged.startsWith(theirs)).toBe(true);
  expect(merged).not.toMatch(/[^\r]\n/);
  expect(parseToml(merged).mcp_servers).toMatchObject({ docs: { command: 'docs' }, mendwright: SERVER });
  expect(checkAgents(scratch.root)).toMatchObject([{ ok: true }]);
  const merge = (text) => mergeToml('config.toml', text, LOOPS.codex.config, SERVER);
  expect(merge(merged)).toBe(merged);
  expect(() => merge('a = 1\nb = ')).toThrow('config.toml:2 is not valid TOML');
  expect(() => merge('mcp_servers = { docs = {} }')).toThrow('in one line');
  scratch.write({ '.codex/config.toml': theirs });
  expect(checkAgents(scratch.root)).toMatchObject([{ ok: false, message: expect.stringContaining('has no entry') }]);
});

test("keeps to OpenCode 2's layout where the config has it", async () => {
  const scratch = createProject({ ...SEED, 'opencode.jsonc': '{ "mcp": { "servers": { "docs": {} } } }' });
  await scratch.cli(['init-agents', '--loop=opencode']);
  expect(parseJsonc(scratch.read('opencode.jsonc'))).toEqual({
    mcp: { servers: { docs: {}, ...CLIENTS.opencode.config[1].mcp } },
  });
  expect(checkAgents(scratch.root)).toMatchObject([{ ok: true }]);
});

test("doctor notices when Playwright's init-agents has replaced the config", async () => {
  const scratch = createProject(SEED);
  await scratch.cli(['init-agents', '--loop=claude']);
  await scratch.playwright(['init-agents', '--loop=claude']);
  expect(checkAgents(scratch.root)).toMatchObject([{ ok: false, message: expect.stringContaining('has no entry') }]);
  await scratch.cli(['init-agents', '--loop=claude']);
  expect(Object.keys(JSON.parse(scratch.read('.mcp.json')).mcpServers)).toEqual(['mendwright', 'playwright-test']);
  expect(Object.keys(scratch.readAll('.claude/agents'))).toHaveLength(6);
});

test('writes nothing for a broken config or an unknown loop', async () => {
  const scratch = createProject({ ...SEED, '.mcp.json': '{\n  "mcpServers": {' });
  expect(await scratch.cli(['init-agents', '--loop=claude'])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('.mcp.json:2'),
  });
  expect((await scratch.cli(['init-agents', '--loop=emacs'])).stderr).toContain('Choose from: claude, codex');
  expect(scratch.exists('.claude')).toBe(false);
});

test('in a monorepo with two configs it names both, and then serves the chosen one', async () => {
  const scratch = createProject({
    'playwright.config.ts': null,
    'admin/playwright.config.ts': configSource(),
    'web shop/playwright.config.ts': configSource(),
    'web shop/seed.spec.ts': SEED['seed.spec.ts'],
  });
  for (const command of [['init-agents', '--loop=claude'], ['plan'], ['generate', 'specs']])
    expect((await scratch.cli(command)).stderr).toContain(
      '-c admin/playwright.config.ts\n  -c "web shop/playwright.config.ts"',
    );
  await scratch.cli(['init-agents', '--loop=claude', '-c', 'web shop']);
  const { args } = JSON.parse(scratch.read('.mcp.json')).mcpServers.mendwright;
  expect(args).toEqual(['mendwright', 'mcp', '-c', 'web shop/playwright.config.ts']);
  expect(scratch.exists('web shop/specs/README.md')).toBe(true);

  scratch.write({ 'web shop/seed.spec.ts': SEED['seed.spec.ts'].replace("'seed'", "'the shop'") });
  const [unnamed, named] = await Promise.all([connectTo(scratch), connectTo(scratch, args.slice(2))]);
  onTestFinished(() => Promise.all([unnamed.close(), named.close()]));
  expect((await unnamed.call('seed_open')).text).toMatch(/admin[^]*web shop/);
  expect((await named.must('tests', { action: 'list' })).text).toContain('the shop');
});
