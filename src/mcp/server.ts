import { type CallToolResult, McpServer, type ServerContext } from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import { AuthoringSession } from '../authoring/agents/authoring-session.js';
import { UserError } from '../model/user-error.js';
import { briefly } from '../routes/browser/failure.js';
import { BrowserSession, type SessionSettings } from '../routes/session/session.js';
import { Routes } from '../routes/session/routes.js';
import { AUTHORING_TOOLS } from './authoring-tools.js';
import { BROWSER_TOOLS } from './browser-tools.js';
import { Jobs, type Reply } from './jobs.js';
import { ROUTE_TOOLS } from './route-tools.js';
import { TEST_TOOLS } from './test-tools.js';
import type { Tool, ToolContext } from './tool.js';

const TOOLS: readonly Tool[] = [...BROWSER_TOOLS, ...ROUTE_TOOLS, ...TEST_TOOLS, ...AUTHORING_TOOLS];

export interface ServerSettings extends SessionSettings {
  readonly version: string;
  /** In seconds. A call that takes longer goes on as a job. */
  readonly replyWithin: number;
  readonly config?: string | undefined;
}

/** Serves on stdio until the client goes away, and takes the browser and any test run along. */
export function serve(settings: ServerSettings): void {
  const browser = new BrowserSession(settings);
  const authoring = new AuthoringSession(browser);
  const jobs = new Jobs(settings.replyWithin * 1_000);
  const shared: ToolContext = { browser, authoring, jobs, routes: new Routes(browser), config: settings.config };
  const ending = new AbortController();
  const queues: Record<Tool['uses'], Promise<unknown>> = { browser: Promise.resolve(), tests: Promise.resolve() };

  const call = (tool: Tool, input: Record<string, unknown>, { mcpReq }: ServerContext): Promise<CallToolResult> => {
    const progressToken = mcpReq._meta?.progressToken;
    let progress = 0;
    const onProgress = (message: string): void => {
      if (progressToken === undefined) return;
      mcpReq
        .notify({ method: 'notifications/progress', params: { progressToken, progress: ++progress, message } })
        .catch(() => undefined);
    };
    const inTurn = (stop: AbortSignal, tell: (step: string) => void): Promise<Reply> => {
      const signal = AbortSignal.any([stop, ending.signal]);
      const reply = queues[tool.uses].then(async () => {
        signal.throwIfAborted();
        if (tool.uses === 'tests') await authoring.release();
        return tool.run(input, shared, signal, tell);
      });
      queues[tool.uses] = reply.catch(() => undefined);
      return reply;
    };
    const answer = async (): Promise<Reply> =>
      tool.skipsQueue?.(input)
        ? tool.run(input, shared, mcpReq.signal, onProgress)
        : jobs.start(inTurn, { signal: mcpReq.signal, onProgress });
    return answer()
      .then((reply) => resultOf(Buffer.isBuffer(reply) ? reply : browser.settings.secrets.hideIn(reply)))
      .catch((error: unknown) => ({ ...resultOf(browser.settings.secrets.hide(explain(error))), isError: true }));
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
    : Buffer.isBuffer(reply)
      ? { content: [{ type: 'image', mimeType: 'image/png', data: reply.toString('base64') }] }
      : { content: [{ type: 'text', text: JSON.stringify(reply) }], structuredContent: reply };

const explain = (error: unknown): string =>
  error instanceof UserError
    ? error.message
    : error instanceof Error && error.name === 'AbortError'
      ? 'it was cancelled.'
      : `${briefly(error)}. Try once more, and tell the user if it fails again.`;
