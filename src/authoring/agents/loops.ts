import { contentHash } from '../../store/content-hash.js';
import type { Role } from './roles.js';

export const SERVER = 'mendwright';

/** How a client starts our server. */
export interface Launch {
  readonly command: string;
  readonly args: readonly string[];
}

export interface ClientConfig {
  /** The first that exists is used, or else the first. */
  readonly files: readonly string[];
  /** The property that holds the servers. */
  readonly key: string;
  /** A property below that one, which holds them instead where the config has it. */
  readonly newerKey?: string;
  entry(launch: Launch): Readonly<Record<string, unknown>>;
}

export interface Loop {
  fileOf(role: Role): string;
  define(role: Role, launch: Launch): string;
  readonly config: ClientConfig;
  readonly note?: string;
}

/** On Windows `npx` is a batch file, which a client cannot start without a shell. */
export const launchOn = (platform: string, args: readonly string[]): Launch =>
  platform === 'win32' ? { command: 'cmd', args: ['/c', 'npx', ...args] } : { command: 'npx', args };

/** A JSON string or list of strings is valid in YAML and in TOML too. */
const value = (data: string | readonly string[]): string =>
  typeof data === 'string' ? JSON.stringify(data) : `[${data.map(value).join(', ')}]`;

const markdown = (header: readonly string[], { instructions }: Role): string =>
  `---\n${header.join('\n')}\n---\n\n${instructions}\n`;

const inServer = ({ tools }: Role): string[] => tools.map((tool) => `${SERVER}/${tool}`);

const VS_CODE: ClientConfig = {
  files: ['.vscode/mcp.json'],
  key: 'servers',
  entry: (launch) => ({ type: 'stdio', ...launch }),
};

const copilot: Loop = {
  fileOf: ({ name }) => `.github/agents/${name}.agent.md`,
  define: (role, { args }) =>
    markdown(
      [
        `name: ${role.name}`,
        `description: ${value(role.description)}`,
        `tools: ${value(['read', 'search', ...inServer(role)])}`,
        // Only the agent on github.com reads this, and that one runs on Linux.
        'mcp-servers:',
        `  ${SERVER}:`,
        '    type: stdio',
        '    command: npx',
        `    args: ${value(args.slice(args.indexOf('npx') + 1))}`,
        `    tools: ${value(role.tools)}`,
      ],
      role,
    ),
  config: VS_CODE,
};

/** A cold `npx` can take longer than the ten seconds that Codex allows by default. */
const STARTUP_TIMEOUT_SECONDS = 60;

/** Codex hands a server only the variables that are named. */
const PASSED_ON = ['MENDWRIGHT_BROWSER', 'PLAYWRIGHT_BROWSERS_PATH'];
const WITHOUT_SHELL =
  'You have no shell. Read cases and test code with the `read` action of `tests`. Never patch a file yourself.';

export const LOOPS: Readonly<Record<string, Loop>> = {
  claude: {
    fileOf: ({ name }) => `.claude/agents/${name}.md`,
    define: (role) =>
      markdown(
        [
          `name: ${role.name}`,
          `description: ${value(role.description)}`,
          `tools: ${['Read', 'Glob', 'Grep', ...role.tools.map((tool) => `mcp__${SERVER}__${tool}`)].join(', ')}`,
        ],
        role,
      ),
    config: { files: ['.mcp.json'], key: 'mcpServers', entry: (launch) => ({ ...launch }) },
  },
  codex: {
    fileOf: ({ name }) => `.codex/agents/${name.replace('-', '_')}.toml`,
    define: ({ name, description, instructions }) =>
      [
        `name = ${value(name.replace('-', '_'))}`,
        `description = ${value(description)}`,
        // Only some versions of Codex take this from a role.
        'sandbox_mode = "read-only"',
        `developer_instructions = '''\n${instructions}\n\n${WITHOUT_SHELL}\n'''`,
        '',
        '[features]',
        'shell_tool = false\n',
      ].join('\n'),
    config: {
      files: ['.codex/config.toml'],
      key: 'mcp_servers',
      entry: (launch) => ({ ...launch, env_vars: PASSED_ON, startup_timeout_sec: STARTUP_TIMEOUT_SECONDS }),
    },
    note: 'Codex reads these files only in a project that you trust. The agents have no shell, but Codex cannot withhold its patch tool, so run "npx mendwright review" in CI as the gate.',
  },
  copilot,
  opencode: {
    fileOf: ({ name }) => `.opencode/agents/${name}.md`,
    define: (role) =>
      markdown(
        [
          `description: ${value(role.description)}`,
          'mode: subagent',
          'permission:',
          '  "*": deny',
          // A plain "allow" would lift OpenCode's own guard on files of secrets.
          '  read: { "*": allow, "*.env": deny, "*.env.*": deny }',
          ...['glob', 'grep', ...role.tools.map((tool) => `${SERVER}_${tool}`)].map((tool) => `  ${tool}: allow`),
        ],
        role,
      ),
    config: {
      files: ['opencode.json', 'opencode.jsonc'],
      key: 'mcp',
      newerKey: 'servers',
      entry: ({ command, args }) => ({ type: 'local', command: [command, ...args] }),
    },
  },
  vscode: copilot,
  'vscode-legacy': {
    fileOf: ({ name }) => `.github/chatmodes/${name}.chatmode.md`,
    define: (role) =>
      markdown(
        [
          `description: ${value(role.description)}`,
          `tools: ${value(['search/readFile', 'search/fileSearch', 'search/textSearch', 'search/listDirectory', ...inServer(role)])}`,
        ],
        role,
      ),
    config: VS_CODE,
  },
};

/** The last line of each definition. It tells our files from others', and current ones from old, on any system. */
export function stampOf(loop: Loop, role: Role): string {
  const hash = contentHash(loop.define(role, launchOn('linux', [SERVER])), 8);
  const words = `Written by "mendwright init-agents", which replaces it. Revision ${hash}`;
  return loop.fileOf(role).endsWith('.toml') ? `# ${words}` : `<!-- ${words} -->`;
}

export const isOurs = (text: string): boolean => text.includes('Written by "mendwright init-agents"');
