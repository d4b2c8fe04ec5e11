import { stripVTControlCharacters } from 'node:util';
import { messageOf } from '../../model/user-error.js';
import { briefly } from '../browser/failure.js';

interface Asked {
  readonly expect: string;
  readonly ref?: string | undefined;
  readonly value?: string | undefined;
}

const SUBJECTS: Readonly<Record<string, (ref: string) => string>> = {
  text: (ref) => `the text of ${ref} to be`,
  contains: (ref) => `the text of ${ref} to contain`,
  value: (ref) => `the value of ${ref} to be`,
  url: () => 'the address to end in',
  title: () => 'the title to be',
};

/** A failed check in the agent's own terms, which are not those of the matcher that ran. */
export function wordFailure({ expect, ref, value }: Asked, error: unknown): string {
  const message = stripVTControlCharacters(messageOf(error));
  const received = /^Received(?: string)?: +(.*)$/m.exec(message)?.[1];
  const quoted = JSON.stringify(value);
  if (!/expect\(/.test(message)) return briefly(error);
  if (expect === 'absent') return `expected ${quoted} to be absent, but it is on the page`;
  if (expect === 'visible' && !ref) return `expected ${quoted} to be visible, but nothing on show has that text`;
  const subject = SUBJECTS[expect]?.(ref ?? '');
  if (subject) return `expected ${subject} ${quoted}, but it is ${received ?? 'gone or different'}`;
  return `expected ${ref} to be ${expect}, but it is ${received ?? 'gone'}`;
}
