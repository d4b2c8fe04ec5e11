import { stopOnSignals, terminalProgress } from '../runner/progress.js';
import type { RunnerOptions } from '../runner/suite-runner.js';

/** Prints what a command found, as JSON or in words, and sets the exit code. */
export function show<Result>(
  result: Result,
  json: boolean | undefined,
  print: (result: Result) => string,
  isOk = true,
): void {
  console.log(json ? JSON.stringify(result, null, 2) : print(result));
  process.exitCode = isOk ? 0 : 1;
}

/** Runs long work with its progress on stderr, and lets Ctrl+C stop it. */
export function withProgress<Result>(work: (options: RunnerOptions) => Promise<Result>): Promise<Result> {
  const { onProgress, end } = terminalProgress();
  return work({ onProgress, signal: stopOnSignals() }).finally(end);
}
