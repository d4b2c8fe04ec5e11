import { createContext, Script } from 'node:vm';
import type { Fact } from './fact.js';

const TEST = new Script('new RegExp(source, flags).test(text)');
let context: object | undefined;

/** A pattern with no repeated group and few repetitions cannot run for long. */
const isQuick = (source: string): boolean =>
  !/\)[*+{]|\\[1-9k]/.test(source) && (source.match(/[*+{?]/g) ?? []).length <= 3 && source.split('|').length <= 12;

/** Tries a pattern from reviewed code, which may be written never to finish. */
export function matches(pattern: Fact | undefined, text: string | undefined): boolean {
  if (pattern?.form !== 'regex' || text === undefined) return false;
  const [source, flags] = [String(pattern.value), pattern.name];
  try {
    if (isQuick(source) && text.length < 300) return new RegExp(source, flags).test(text);
    return (
      TEST.runInContext(Object.assign((context ??= createContext()), { source, flags, text }), { timeout: 500 }) ===
      true
    );
  } catch {
    return false;
  }
}
