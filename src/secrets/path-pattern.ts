import { hasPrivateShape } from './shapes.js';

/** A URL or path as a pattern: no host, no query, and `:id` for what varies or is private. */
export function pathPattern(url: string, mask: (segment: string) => string = (segment) => segment): string {
  if (/^(?:about|data|blob|chrome-error):/.test(url)) return url.slice(0, url.indexOf(':') + 1);
  const [, path = '', route = ''] =
    /^(?:[a-z]+:\/\/[^/]*)?([^?#;]*)[^#]*(#!?\/[^?]*)?/.exec(url.replace(/^file:.*(?=\/)/, '')) ?? [];
  const segment = (part: string): string => {
    const masked = mask(part);
    const isId = /^\d+$|^[\da-f]{12,}$|^(?=.*\d)[\w-]{20,}$/i.test(part) || hasPrivateShape(part);
    return isId || masked.includes('{{') ? ':id' : masked;
  };
  return (
    (path + route)
      .split('/')
      .map(segment)
      .join('/')
      .replace(/(.)\/$/, '$1') || '/'
  );
}
