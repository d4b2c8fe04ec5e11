import type { z } from 'zod';
import type { AuthoringSession } from '../authoring/agents/authoring-session.js';
import type { BrowserSession } from '../routes/session/session.js';
import type { Routes } from '../routes/session/routes.js';
import type { Jobs, Reply } from './jobs.js';

/** What the tools of one server share. */
export interface ToolContext {
  readonly browser: BrowserSession;
  readonly routes: Routes;
  readonly authoring: AuthoringSession;
  readonly jobs: Jobs;
  /** The `-c` option. */
  readonly config: string | undefined;
}

export interface Tool<Input extends z.ZodObject = z.ZodObject> {
  readonly name: string;
  readonly description: string;
  readonly input: Input;
  /** Calls that use the same thing wait for each other. */
  readonly uses: 'browser' | 'tests';
  readonly readOnly?: boolean;
  /** Such a call waits for no other, and never becomes a job. */
  skipsQueue?(input: z.output<Input>): boolean;
  /** Throws a UserError that says what to do next. `signal` fires when the call is cancelled or the server ends. */
  run(
    input: z.output<Input>,
    context: ToolContext,
    signal: AbortSignal,
    onProgress: (step: string) => void,
  ): Reply | Promise<Reply>;
}

export const tool = <Input extends z.ZodObject>(definition: Tool<Input>): Tool => definition;
