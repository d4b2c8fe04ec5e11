// How a hook stands in a page's code. A plain word such as `error` is in every script, so there it needs its attribute.
import { escapePattern } from '../../model/escape-pattern.js';
import type { WrittenHook } from '../../model/hook.js';
import type { CodePatterns } from '../../model/page-api.js';

const PLAIN_WORD = /^[A-Za-z][a-z]*$/;
/** How far the word may stand behind its attribute, as in `className={busy ? 'field error' : 'field'}`. */
const REACH = 80;

const whole = (pattern: string): string => `(?<![\\w-])(?:${pattern})(?![\\w-])`;

export function codePatterns({ attribute, value, partial }: WrittenHook): CodePatterns {
  // `data-is-open` is `isOpen` in a script that uses `dataset`.
  const property = attribute.replace(/^data-/, '').replace(/-(\w)/g, (_, letter: string) => letter.toUpperCase());
  if (/^(?:true|false)?$/.test(value)) {
    const name = escapePattern(attribute);
    return { style: `\\[${name}(?![\\w-])`, script: whole(`${name}|dataset\\.${escapePattern(property)}`) };
  }
  const text = escapePattern(value);
  const word = partial ? text : whole(text);
  const sign = attribute === 'class' ? '\\.' : attribute === 'id' ? '#' : '=["\']?';
  const name = (/[a-z]+$/i.exec(attribute)?.[0] ?? '').replace(/^./, (first) => `[${first}${first.toUpperCase()}]`);
  const quoted = partial ? text : `(?<=["'\`\\s=])${text}(?=["'\`\\s>])`;
  return {
    style: partial ? text : `${sign}${text}(?![\\w-])`,
    script: PLAIN_WORD.test(value) ? `${name}(?:Name|List)?\\b[^;\\n]{0,${REACH}}?${quoted}` : word,
  };
}
