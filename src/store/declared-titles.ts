// Reads the titles of a spec as text, because the end of a run loads no parser.
import { escapePattern } from '../model/escape-pattern.js';

const DECLARATION =
  /(?<![\w.])(?:it|setup|teardown|describe|\w*[tT]est)((?:\.(?:only|skip|fixme|fail|describe|serial|parallel))*)\(\s*(?:(['"`])((?:\\.|(?!\2)[^\\\n])*)\2\s*([,+])|[\w.[\]()]+\s*(?:\+|,\s*(?:async\b|function\b|[{(])))/g;

export interface DeclaredTitles {
  /** The tests' own titles that are plain strings, without backslashes. */
  readonly written: readonly string[];
  /** What the computed titles of tests and groups may come out as. */
  readonly computed: readonly RegExp[];
}

export function declaredTitles(source: string): DeclaredTitles {
  const written: string[] = [];
  const computed: RegExp[] = [];
  for (const [call, modifiers = '', quote, text = '', next] of source.matchAll(DECLARATION)) {
    const parts = (quote === '`' ? text.split(/\$\{.*\}/) : [text]).map((part) => part.replaceAll('\\', ''));
    if (next !== ',' || parts.length > 1)
      computed.push(new RegExp(`^${parts.map(escapePattern).join('.*')}${next === ',' ? '$' : ''}`, 's'));
    else if (!call.startsWith('describe') && !modifiers.includes('describe')) written.push(...parts);
  }
  return { written, computed };
}
