import type { RunnerOptions } from './suite-runner.js';

/** Where there is no terminal, as in CI, a long run says this often how far it is. */
const LOG_EVERY_MS = 30_000;

/** Such as `7 of 20 done, about 40 s left`. The estimate needs a few tests to go by. */
export function printWhatIsLeft(done: number, total: number, elapsedMs: number): string {
  const seconds = Math.ceil(((total - done) * elapsedMs) / done / 5_000) * 5;
  const time = seconds < 100 ? `${seconds} s` : `${Math.round(seconds / 60)} min`;
  return `${done} of ${total} done${done > 1 ? `, about ${time} left` : ''}`;
}

/** Shows on stderr what a long command is doing: a line for each run, and within it what is left. */
export function terminalProgress(): { readonly onProgress: RunnerOptions['onProgress']; readonly end: () => void } {
  const { stderr } = process;
  const erase = stderr.isTTY ? '\r\u001b[K' : '';
  let [startedAt, loggedAt] = [0, 0];
  return {
    onProgress(step, done = 0, total) {
      const now = performance.now();
      if (done === 0) startedAt = now;
      const line = total ? `${step}: ${printWhatIsLeft(done, total, now - startedAt)}` : step;
      if (stderr.isTTY) return void stderr.write(`${erase}${line.slice(0, (stderr.columns || Infinity) - 2)}…`);
      if (total && now - loggedAt < LOG_EVERY_MS) return;
      loggedAt = now;
      stderr.write(`mendwright: ${line}\n`);
    },
    end: () => void stderr.write(erase),
  };
}

/** Ctrl+C and `kill` stop the run that is under way, so that it closes its browsers and servers. */
function stopOnSignals(): AbortSignal {
  const controller = new AbortController();
  for (const name of ['SIGINT', 'SIGTERM'] as const) process.once(name, () => controller.abort());
  return controller.signal;
}

/** Runs long work with its progress on stderr, and lets Ctrl+C stop it. */
export function withProgress<Result>(work: (options: RunnerOptions) => Promise<Result>): Promise<Result> {
  const { onProgress, end } = terminalProgress();
  return work({ onProgress, signal: stopOnSignals() }).finally(end);
}
