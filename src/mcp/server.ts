import { type CallToolResult, McpServer, type ServerContext } from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import { AuthoringSession } from '../authoring/agents/authoring-session.js';
import { UserError } from '../model/user-error.js';
import { briefly } from '../routes/browser/failure.js';
import { BrowserSession, type SessionSettings } from '../routes/session/session.js';
import { Routes } from '../routes/session/routes.js';
import { AUTHORING_TOOLS } from './authoring-tools.js';
import { BROWSER_TOOLS } from './browser-tools.js';
import { ROUTE_TOOLS } from './route-tools.js';
import { TEST_TOOLS } from './test-tools.js';
import type { Reply, Tool, ToolContext } from './tool.js';

const TOOLS: readonly Tool[] = [...BROWSER_TOOLS, ...ROUTE_TOOLS, ...TEST_TOOLS, ...AUTHORING_TOOLS];

export interface ServerSettings extends SessionSettings {
  readonly version: string;
  readonly config?: string | undefined;
}

/** Serves on stdio until the client goes away, and takes the browser and any test run along. */
export function serve(settings: ServerSettings): void {
  const browser = new BrowserSession(settings);
  const authoring = new AuthoringSession(browser);
  const shared: ToolContext = { browser, authoring, routes: new Routes(browser), config: settings.config };
  const ending = new AbortController();
  const queues: Record<Tool['uses'], Promise<unknown>> = { browser: Promise.resolve(), tests: Promise.resolve() };

  const call = (tool: Tool, input: Record<string, unknown>, { mcpReq }: ServerContext): Promise<CallToolResult> => {
    const signal = AbortSignal.any([mcpReq.signal, ending.signal]);
    const progressToken = mcpReq._meta?.progressToken;
    let progress = 0;
    // Clients restart their timeout on each of these, and evidence runs take minutes.
    const onProgress = (message: string): void => {
      if (progressToken === undefined) return;
      mcpReq
        .notify({ method: 'notifications/progress', params: { progressToken, progress: ++progress, message } })
        .catch(() => undefined);
    };
    const answered = queues[tool.uses]
      .then(async () => {
        signal.throwIfAborted();
        if (tool.uses === 'tests') await authoring.release();
        return tool.run(input, shared, signal, onProgress);
      })
      .then((reply) => resultOf(browser.settings.secrets.hideIn(reply)))
      .catch((error: unknown) => ({ ...resultOf(browser.settings.secrets.hide(explain(error))), isError: true }));
    queues[tool.uses] = answered;
    return answered;
  };

  serveStdio(() => {
    const server = new McpServer({ name: 'mendwright', version: settings.version });
    for (const tool of TOOLS) {
      const { name, description, input, readOnly } = tool;
      const annotations = readOnly ? { readOnlyHint: true } : undefined;
      server.registerTool(name, { description, inputSchema: input, annotations }, (given, context) =>
        call(tool, given, context),
      );
    }
    return server;
  });

  const end = (): void => {
    if (ending.signal.aborted) return;
    ending.abort();
    void Promise.allSettled([browser.close(), queues.tests, authoring.close()]).then(() => process.exit(0));
  };
  process.stdin.on('end', end).on('close', end);
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, end);
}

const resultOf = (reply: Reply): CallToolResult =>
  typeof reply === 'string'
    ? { content: [{ type: 'text', text: reply }] }
    : { content: [{ type: 'text', text: JSON.stringify(reply) }], structuredContent: reply };

const explain = (error: unknown): string =>
  error instanceof UserError ? error.message : `${briefly(error)}. Try once more, and tell the user if it fails again.`;
