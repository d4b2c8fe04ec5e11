import { stripVTControlCharacters } from 'node:util';
import { messageOf } from '../../model/user-error.js';

const TELLING =
  /^(?:Expected|Received)|intercepts pointer events|element is not (?:visible|enabled|editable)|did not find some options/;

/** Playwright's error in one line: its first, and those of the call log that say why. */
export function briefly(error: unknown): string {
  const [first = '', ...rest] = stripVTControlCharacters(messageOf(error))
    .split('\n')
    .map((line) =>
      line
        .replace(/^[\s-]+/, '')
        .replace(/\s+/g, ' ')
        .trim(),
    );
  const why = [...new Set(rest.filter((line) => TELLING.test(line)))].slice(0, 2);
  return [first.replace(/^\w+\.\w+: (?:Error: )?/, '').replace(/\.$/, ''), ...why].join('; ');
}
