import { spawn } from 'node:child_process';
import { stripVTControlCharacters } from 'node:util';

// Whatever would make a run depend on the shell or the CI job that started it.
const AMBIENT = /^(?:BASE_URL|CI|GITHUB_.*|MENDWRIGHT|NO_COLOR|NODE_PATH|PW_TEST_REPORTER)$/;

/** The environment in which each Node process first loads `file`. */
export const preloading = (file) => ({
  NODE_OPTIONS: `${process.env.NODE_OPTIONS ?? ''} --require ${JSON.stringify(file)}`,
});

/**
 * Starts a program. The promise gives `{ exitCode, stdout, stderr, output, duration }`, where `output` is both streams
 * without colours. Its `child` is the process, for tests that interrupt it.
 */
export function runProcess(command, args, { cwd, env = {}, stdin = 'ignore' }) {
  const inherited = Object.fromEntries(Object.entries(process.env).filter(([name]) => !AMBIENT.test(name)));
  const started = performance.now();
  const child = spawn(command, args, {
    cwd,
    env: { ...inherited, FORCE_COLOR: '0', ...env },
    stdio: [stdin, 'pipe', 'pipe'],
  });
  const text = { stdout: '', stderr: '', output: '' };
  for (const name of ['stdout', 'stderr']) {
    child[name].setEncoding('utf8').on('data', (chunk) => {
      text[name] += chunk;
      text.output += chunk;
    });
  }
  const finished = new Promise((resolve, reject) => {
    child.on('error', reject).on('close', (exitCode) => {
      const output = stripVTControlCharacters(text.output);
      resolve({ ...text, output, exitCode, duration: performance.now() - started });
    });
  });
  return Object.assign(finished, { child });
}
