import { spawn } from 'node:child_process';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { orUndefined } from '../model/or-undefined.js';
import { UserError } from '../model/user-error.js';

export interface InstalledPlaywright {
  readonly version: string;
  /** The script behind the `playwright` command. */
  readonly cli: string;
}

export interface RunOptions {
  /** Where Playwright is looked for, and the working directory unless `cwd` is given. */
  readonly root: string;
  readonly cwd?: string | undefined;
  /** Added to this process's environment. `undefined` removes a variable. */
  readonly env?: Readonly<Record<string, string | undefined>> | undefined;
  /** `'inherit'` gives Playwright the terminal, and leaves `output` empty. Default: `'capture'`. */
  readonly stdio?: 'capture' | 'inherit' | undefined;
  readonly onOutput?: ((text: string) => void) | undefined;
  /** Stops the run as Ctrl+C does, so that Playwright closes its browsers and web servers. */
  readonly signal?: AbortSignal | undefined;
}

export interface FinishedRun {
  /** 130 when the run was interrupted. */
  readonly exitCode: number;
  /** Both streams, in the order they were written. */
  readonly output: string;
}

/** The project's own Playwright. A folder that has none, as for plain-English tests, gets the one beside us. */
export function findPlaywright(root: string): InstalledPlaywright {
  for (const from of [join(root, 'package.json'), import.meta.url]) {
    const require = createRequire(from);
    const manifest = orUndefined(() => require.resolve('@playwright/test/package.json'));
    if (!manifest) continue;
    const { version } = require(manifest) as { version: string };
    return { version, cli: join(dirname(manifest), 'cli.js') };
  }
  throw new UserError(`@playwright/test is not installed in ${root}. Run "npm install --save-dev @playwright/test".`);
}

/** Runs `playwright ...args` with this Node and no shell, so it works on Windows and in paths with spaces. */
export function runPlaywright(args: readonly string[], options: RunOptions): Promise<FinishedRun> {
  const { root, cwd = root, env, stdio, onOutput, signal } = options;
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const child = spawn(process.execPath, [findPlaywright(root).cli, ...args], {
      cwd,
      env: { ...process.env, PLAYWRIGHT_HTML_OPEN: 'never', ...env },
      stdio: stdio === 'inherit' ? 'inherit' : ['ignore', 'pipe', 'pipe'],
    });
    let output = '';
    for (const stream of [child.stdout, child.stderr]) {
      stream?.setEncoding('utf8').on('data', (text: string) => {
        output += text;
        onOutput?.(text);
      });
    }
    const interrupt = (): void => void child.kill('SIGINT');
    signal?.addEventListener('abort', interrupt);
    child.on('error', reject).on('close', (code) => {
      signal?.removeEventListener('abort', interrupt);
      resolve({ exitCode: code ?? 130, output });
    });
  });
}
