import { orUndefined } from '../model/or-undefined.js';

/** One value that a write carries. Files and empty lists have none. */
export interface Field {
  /** Its keys, outermost first. An item of a list is `[]`, and the query is `?`. */
  readonly path: readonly string[];
  readonly value: string | number | boolean | null | undefined;
}

const MAX_FIELDS = 5_000;
const MAX_DEPTH = 12;
/** Protocols on a socket put a number or a channel before their JSON, or a separator after it. */
const FRAMED_JSON = /^(?:\d+(?:\/[\w/-]*,\d*)?)?([[{].*[\]}])\p{Cc}?$/su;
const FORM = /^[^\s=&]+=[^\s&]*(?:&[^\s=&]+=[^\s&]*)*$/;

const parsed = (text: string): unknown =>
  orUndefined((): unknown => JSON.parse(FRAMED_JSON.exec(text.trim())?.[1] ?? ''));

function flatten(root: unknown, start: readonly string[]): Field[] {
  const fields: Field[] = [];
  const visit = (value: unknown, path: readonly string[]): void => {
    if (fields.length >= MAX_FIELDS || path.length > MAX_DEPTH) return;
    const content = (typeof value === 'string' ? parsed(value) : undefined) ?? value;
    if (typeof content !== 'object' || content === null) return void fields.push({ path, value: content as never });
    const isList = Array.isArray(content);
    if (isList && content.length === 0) fields.push({ path: [...path, '[]'], value: undefined });
    // A list at the top is a tuple, such as an event's name and its data.
    const keyOf = (key: string): string => (!isList ? key : path.length === 0 && key.length === 1 ? `[${key}]` : '[]');
    for (const [key, entry] of Object.entries(content)) visit(entry, [...path, keyOf(key)]);
  };
  visit(root, start);
  return fields;
}

const formFields = (text: string, start: readonly string[]): Field[] =>
  [...new URLSearchParams(text)].flatMap(([key, value]) => flatten(value, [...start, key]));

function multipartFields(text: string, boundary: string): Field[] {
  return text.split(`--${boundary}`).flatMap((part) => {
    const [head = '', ...content] = part.split('\r\n\r\n');
    const name = /\bname="([^"]*)"/.exec(head)?.[1];
    if (name === undefined) return [];
    return flatten(/\bfilename=/.test(head) ? undefined : content.join('\r\n\r\n').replace(/\r\n$/, ''), [name]);
  });
}

export const queryFields = (url: string): Field[] => formFields(URL.parse(url)?.search ?? '', ['?']);

/** Reads JSON, forms, multipart and plain text. Apps often send JSON under another type. */
export function bodyFields(text: string, contentType = ''): Field[] {
  if (text === '') return [];
  const boundary = /^multipart\/.*boundary="?([^";]+)/i.exec(contentType)?.[1];
  if (boundary) return multipartFields(text, boundary);
  const json = parsed(text);
  if (json !== undefined) return flatten(json, []);
  if (/urlencoded/i.test(contentType) ? text.includes('=') : FORM.test(text)) return formFields(text, []);
  // A command comes first, and what follows it may vary.
  return [
    { path: ['first word'], value: /^[^\s:,;|]*/.exec(text.trim())?.[0] },
    { path: ['text'], value: text },
  ];
}
