import { PAGE_API_KEY } from '../model/page-api.js';
import { credentialsAmong, type Handover, namedAsSecrets, type NamedValue, queryOf } from '../secrets/credentials.js';
import type { Params } from './internals.js';

/** The parameters, of any message, in which a test hands something to the app. What it types is noted by its step. */
const CARRIERS = (
  'url params cookies headers extraHTTPHeaders httpCredentials storageState userAgent referer ' +
  'arg result source content html eventInit promptText options payloads localPaths data ' +
  'body postData jsonData formData multipartData message'
).split(' ');
const MAX_BODY_BYTES = 5_000_000;

/** Playwright checks a message only after we have seen it, so nothing about its shape is certain. */
const fieldOf = (holder: unknown, name: string): unknown => (holder as Params | null | undefined)?.[name];

const pairsIn = (list: unknown): NamedValue[] =>
  [list]
    .flat()
    .filter((pair): pair is NamedValue => ['name', 'value'].every((part) => typeof fieldOf(pair, part) === 'string'));

/** Pictures and other binary bodies have no text. */
function textOf(bytes: Buffer): string[] {
  return bytes.length > MAX_BODY_BYTES || bytes.subarray(0, 1_000).includes(0) ? [] : [bytes.toString()];
}

/** The texts in plain or serialised data, where `k` holds a key. */
function textsIn(data: unknown): string[] {
  if (typeof data === 'string') return [data];
  if (Buffer.isBuffer(data)) return textOf(data);
  if (Array.isArray(data)) return data.flatMap(textsIn);
  if (typeof data !== 'object' || data === null || Object.getPrototypeOf(data) !== Object.prototype) return [];
  return Object.entries(data).flatMap(([name, entry]) => (name === 'k' ? [] : textsIn(entry)));
}

/** Our own init script names our events. */
const isOurs = ({ source }: Params): boolean => typeof source === 'string' && source.includes(`"${PAGE_API_KEY}.`);

function credentialsIn(method: string, params: Params): NamedValue[] {
  // A mock passes on the headers of every request and answer, and most of those are dates and tags.
  if (method === 'fulfill' || method === 'continue') return namedAsSecrets(pairsIn(params['headers']));
  const { url, cookies, headers, extraHTTPHeaders, httpCredentials, storageState } = params;
  const stored = [fieldOf(storageState, 'origins')].flat().map((origin) => fieldOf(origin, 'localStorage'));
  const passwords = [httpCredentials].flat().map((each) => ({ name: 'password', value: fieldOf(each, 'password') }));
  const carried = [cookies, fieldOf(storageState, 'cookies'), ...stored, headers, extraHTTPHeaders, passwords];
  return [
    ...credentialsAmong(carried.flatMap(pairsIn)),
    ...namedAsSecrets([
      ...(typeof url === 'string' ? queryOf(url) : []),
      ...[params['params'], params['formData']].flatMap(pairsIn),
    ]),
  ];
}

/** Undefined for a message that hands nothing to the app, which is most. */
export function handedIn(method: string, params: Params | undefined): Handover | undefined {
  const carriers = CARRIERS.filter((name) => params?.[name] !== undefined);
  if (!params || carriers.length === 0 || isOurs(params)) return undefined;
  const isEncoded = (name: string): boolean => params['isBase64'] === true && (name === 'body' || name === 'message');
  const contents = carriers.flatMap((name) =>
    textsIn(isEncoded(name) ? Buffer.from(String(params[name]), 'base64') : params[name]),
  );
  const address = method === 'goto' && typeof params['url'] === 'string' ? params['url'] : undefined;
  // A script that is given as a text may be put together from values.
  const script = params['isFunction'] === false ? textsIn(params['expression']) : [];
  return { credentials: credentialsIn(method, params), contents: [...contents, ...script], address };
}
