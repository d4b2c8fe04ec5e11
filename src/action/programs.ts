// The action drives Mendwright and Playwright through their command lines, with no shell between.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { orUndefined } from '../model/or-undefined.js';
import { UserError } from '../model/user-error.js';
import { withPlainLog } from './job-output.js';

export interface Finished {
  readonly exitCode: number;
  readonly stdout: string;
  readonly stderr: string;
}

/** The token is an input, and the runner's files would let a test set variables for later steps. */
const NOT_HANDED_ON = /^(?:INPUT_.*|GITHUB_(?:ENV|PATH|OUTPUT|STATE))$/;

export const childEnvironment = (): NodeJS.ProcessEnv =>
  Object.fromEntries(Object.entries(process.env).filter(([name]) => !NOT_HANDED_ON.test(name)));

/** The command line of the action's own commit. It is built beside the action. */
export const OWN_CLI = join(import.meta.dirname, 'cli.js');

/** Tests run with the version that their config imports. */
export function projectCli(root: string): string {
  const manifest = orUndefined(() => createRequire(join(root, 'package.json')).resolve('mendwright/package.json'));
  if (manifest) return join(dirname(manifest), 'dist', 'cli.js');
  throw new UserError(`Mendwright is not installed in ${root}. Install the project's packages before this step.`);
}

export const runScript = (script: string, args: readonly string[], cwd: string): Promise<Finished> =>
  withPlainLog(async () => {
    const env = { ...childEnvironment(), PLAYWRIGHT_HTML_OPEN: 'never' };
    const child = spawn(process.execPath, [script, ...args], { cwd, env, stdio: ['ignore', 'pipe', 'pipe'] });
    let stderr = '';
    // The runner reads the two streams apart, so only stdout keeps its order with the commands around it.
    child.stderr.setEncoding('utf8').on('data', (chunk: string) => {
      stderr += chunk;
      process.stdout.write(chunk);
    });
    const [stdout] = await Promise.all([text(child.stdout), once(child, 'close')]);
    return { exitCode: child.exitCode ?? 2, stdout, stderr };
  });

/** Throws unless the command gave an answer. Node's own crash exits with 1 too, but prints none. */
export async function runMendwright(cli: string, args: readonly string[], cwd: string): Promise<Finished> {
  const run = await runScript(cli, args, cwd);
  if (run.exitCode < 2 && run.stdout) return run;
  const reason = run.stderr.split(/^mendwright: /m).at(-1) ?? '';
  throw new UserError(`${args[0]} could not run: ${reason.trim().slice(0, 1_000)}`);
}
