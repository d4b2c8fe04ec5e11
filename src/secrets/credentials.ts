// Cookies, headers and queries: what must not be stored or shown, though no test typed it.
import { isSecretField, isSecretName } from './secret-names.js';
import { withoutStrings } from './source-strings.js';

export interface NamedValue {
  readonly name: string;
  readonly value: string;
}

/** What one call of a test hands to the app. */
export interface Handover {
  readonly credentials: readonly NamedValue[];
  /** Bodies, scripts, arguments and files. */
  readonly contents: readonly string[];
  /** Where it sends the page. */
  readonly address?: string | undefined;
}

const ORDINARY_HEADER = /^(?::|accept|content-|sec-|user-agent|referer|origin|host|cache-|upgrade-|x-requested-with)/i;
/** A shorter value turns up in a page by chance. Under a name that says nothing, a word or a number takes more. */
const LEAST_LENGTH = { secret: 4, code: 6, inQuery: 8, other: 12 };
const FLAG = /^(?:true|false|null|none|undefined)$/i;

function mayBeCredential({ name, value }: NamedValue): boolean {
  const isCode = /\p{L}/u.test(value) && /\d/.test(value);
  const least = LEAST_LENGTH[isSecretName(name) ? 'secret' : isCode ? 'code' : 'other'];
  return value.length >= least && !FLAG.test(value) && !ORDINARY_HEADER.test(name);
}

/** Of cookies or headers. */
export const credentialsAmong = (pairs: readonly NamedValue[]): NamedValue[] =>
  pairs
    .map(({ name, value }) => ({ name, value: value.replace(/^(?:Bearer|Basic|Token) +/i, '') }))
    .filter(mayBeCredential);

/** Of a query or a form, whose other values, such as a search, are the page's own subject. So is a short one, as in `?key=name`. */
export const namedAsSecrets = (pairs: readonly NamedValue[]): NamedValue[] =>
  credentialsAmong(pairs.filter(({ name, value }) => isSecretName(name) && value.length >= LEAST_LENGTH.inQuery));

/** Of JSON, where a name such as `key` is too common to say anything. */
export const secretsInJson = (text: string): NamedValue[] =>
  Array.from(text.matchAll(/"([\w-]{3,40})"\s*:\s*"([!#-~]{12,})"/g), ([, name = '', value = '']) => ({
    name,
    value,
  })).filter(({ name }) => isSecretField(name));

export const queryOf = (url: string): NamedValue[] =>
  [...new URLSearchParams(url.replace(/^[^?#]*/, '').replace(/[?#]/g, '&'))].map(([name, value]) => ({ name, value }));

const QUERY_VALUE = /(?<=[?&#][\w.%[\]-]{1,80}=)[^\s&#"'<>]+/g;
const USER_IN_ADDRESS = /(?<=:\/\/)[^\s/@]+(?=@)/g;
/** The call log of a request lists its headers, and those of its answer. */
const LOGGED_HEADERS = /^ *- [→←] .*(?:\n *- +[\w-]+: .*)+/gm;
const CODE_FRAME_LINE = /^[> ]*\d+ \|.*/gm;

/** For an error or a console message, which may quote an address, a request or the source. */
export const withoutCredentials = (text: string): string =>
  text
    .replace(LOGGED_HEADERS, (lines) => lines.replace(/\n[^]*/, ''))
    .replace(CODE_FRAME_LINE, (line) => withoutStrings(line))
    .replace(USER_IN_ADDRESS, '…')
    .replace(QUERY_VALUE, '…');
