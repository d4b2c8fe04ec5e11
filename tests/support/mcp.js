import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { browserPath } from './browser.js';

/** Starts an MCP server with this Node, and connects the official client to it. */
export async function connect(args, { cwd, env }) {
  const transport = new StdioClientTransport({
    command: process.execPath,
    args,
    cwd,
    env: { TMPDIR: process.env.TMPDIR, NODE_OPTIONS: process.env.NODE_OPTIONS, ...env },
  });
  const client = new Client({ name: 'tests', version: '1.0.0' });
  await client.connect(transport);
  const agent = {
    client,
    pid: transport.pid,
    /** The text of every reply so far. */
    replies: [],
    /** Gives `{ text, data, isError }`. It has the SDK's default options, and waits for a job as an agent would. */
    async call(name, input = {}) {
      const result = await client.callTool({ name, arguments: input });
      const { status, job } = result.structuredContent ?? {};
      if (status === 'running') return agent.call('tests', { action: 'wait', job });
      const text = result.content.map((part) => part.text ?? '').join('\n');
      agent.replies.push(text);
      return { text, data: result.structuredContent, isError: result.isError === true };
    },
    /** The same, for a call that must succeed. */
    async must(name, input) {
      const reply = await agent.call(name, input);
      if (reply.isError) throw new Error(`${name} ${JSON.stringify(input)}: ${reply.text}`);
      return reply;
    },
    /** The ref of the first element printed like `wanted`, on a line that holds `line`. */
    async ref(wanted, line = wanted) {
      const { text } = await agent.must('browser_look', { find: line });
      const entry = text
        .split('\n')
        .slice(1)
        .flatMap((each) => each.split(' | '))
        .find((each) => each.includes(wanted));
      if (!entry) throw new Error(`${wanted} is not on the page:\n${(await agent.must('browser_look')).text}`);
      return entry.split(' ')[0];
    },
    act: async (action, wanted, rest) =>
      agent.must('browser_act', { action, ref: await agent.ref(...[wanted].flat()), ...rest }),
    read: async (wanted, output, rest) =>
      agent.must('browser_check', { ref: await agent.ref(...[wanted].flat()), output, ...rest }),
    close: () => client.close(),
  };
  return agent;
}

/** `mendwright mcp ...args` in a project from `createProject`. */
export const connectTo = (project, args = [], env = {}) =>
  connect([project.path('node_modules/mendwright/dist/cli.js'), 'mcp', ...args], {
    cwd: project.root,
    env: { MENDWRIGHT_BROWSER: browserPath, ...env },
  });
