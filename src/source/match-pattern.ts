import { runInNewContext } from 'node:vm';
import type { Fact } from './fact.js';

/** Tries a pattern from reviewed code, which may be written never to finish. */
export function matches(pattern: Fact | undefined, text: string | undefined): boolean {
  if (pattern?.form !== 'regex' || text === undefined) return false;
  try {
    return (
      runInNewContext(
        'new RegExp(source, flags).test(text)',
        { source: pattern.value, flags: pattern.name, text },
        { timeout: 500 },
      ) === true
    );
  } catch {
    return false;
  }
}
