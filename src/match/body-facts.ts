import type { BodyFacts } from '../model/effect.js';
import type { Field } from './body-fields.js';
import { isConstantNumber, isNumber } from './body-numbers.js';

/** Where the values of a write may have come from in this run. */
export interface ValueSources {
  /** The test typed, selected or made up the text, or it has the shape of a date or an id. */
  varies(text: string): boolean;
  /** The text is a whole value that the test made up. Unlike `varies`, this is the same in each run of a test. */
  isMadeUp(text: string): boolean;
  /** The page was handed the text, in a hidden field, an address, an earlier answer or a list of choices. */
  wasGiven(text: string): boolean;
  /** The test's source spells the text. */
  isWritten(text: string): boolean;
}

const MAX_KEYS = 200;
const MAX_CONSTANT_LENGTH = 60;
const ACTION_KEY = /^_?(?:action|op|operation|cmd|command|intent|method)$/i;
/** Telemetry uses these too, so they name an action only on a socket. */
const MESSAGE_KEY = /^(?:type|event|kind|target|first word|\[\d\])$/i;
/** A key that is missing here only costs a heal, when its value happens to look like a word. */
const VARYING_KEY =
  /(?:^|[^a-z])(?:[gu]?u?ids?|key|ref|code|slug|sig|signature|hash|salt|seed|session|time ?zone|tz)$|token|nonce|[cx]srf|secret|password/;
const KEEPS_ALIVE = /^(?:ping|pong|heartbeat|keep-?alive)$/i;

/** FNV-1a, cut so short that a digest fits countless texts and gives none away. */
function digest(text: string): number {
  let hash = 0x811c9dc5;
  for (let index = 0; index < text.length; index++) hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  return (hash >>> 0) % 999_983;
}

const spaced = (name: string): string => name.replace(/([a-z])([A-Z])/g, '$1 $2').toLowerCase();

const looksLikeWords = (text: string): boolean =>
  /^[\p{L}\p{M} _./:-]+$/u.test(text) &&
  !/(?:[a-z][A-Z]{1,2}){2}[a-z]?[A-Z]/.test(text) &&
  !/\p{L}{21}|[b-df-hj-np-tv-xz]{6}/u.test(spaced(text));

const lastKey = ({ path }: Field): string => path.findLast((key) => key !== '[]') ?? '';

function isConstant(field: Field, sources: ValueSources): boolean {
  const { value } = field;
  if (isNumber(value)) return isConstantNumber(field, sources);
  if (typeof value !== 'string') return typeof value === 'boolean' || value === null;
  if (value.length > MAX_CONSTANT_LENGTH || !/\p{L}/u.test(value) || sources.varies(value)) return false;
  if (value.length > 2 && sources.isWritten(value)) return true;
  if (!looksLikeWords(value)) return false;
  return ACTION_KEY.test(lastKey(field)) || !(sources.wasGiven(value) || VARYING_KEY.test(spaced(lastKey(field))));
}

/** A key can be data, such as a record's id. */
function nameOf({ path }: Field, sources: ValueSources): string {
  const lasting = (key: string): string => {
    if (/^(?:\?|\[\d?\])$/.test(key)) return key;
    const bare = key.replace(/\[\d+\]|(?<=[._-])\d+(?=$|[._-])/g, '');
    return /^\d|\d\d|\d[a-z]|@/i.test(bare) || sources.isMadeUp(bare) ? '*' : bare;
  };
  return path.map(lasting).join('.').replaceAll('.[', '[').replace('?.', '?');
}

function actionIn(fields: readonly Field[], isMessage: boolean): string[] {
  const names = (key: string): boolean => ACTION_KEY.test(key) || (isMessage && MESSAGE_KEY.test(key));
  return fields.flatMap(({ path, value }) => {
    const [key = '', ...deeper] = path[0] === '?' ? path.slice(1) : path;
    return deeper.length === 0 && names(key) && typeof value === 'string' && looksLikeWords(value) ? value : [];
  });
}

/** A message that only keeps its socket open. */
export const isHeartbeat = (text: string, fields: readonly Field[]): boolean =>
  /^\d?$/.test(text) || (fields.length <= 5 && actionIn(fields, true).some((name) => KEEPS_ALIVE.test(name)));

export function bodyFacts(fields: readonly Field[], sources: ValueSources, isMessage = false): BodyFacts {
  const byName = new Map<string, Field[]>();
  const names = new Map<string, string>();
  for (const field of fields) {
    const path = field.path.join('\n');
    const name = names.get(path) ?? nameOf(field, sources);
    names.set(path, name);
    if (!byName.has(name)) byName.set(name, []);
    byName.get(name)?.push(field);
  }
  // Memory has room for few values, and those near the top say most about what a write does.
  const depth = ([name, [first]]: [string, Field[]]): number =>
    first && ACTION_KEY.test(lastKey(first)) ? 0 : name.split('.').length;
  const entries = [...byName]
    .sort((a, b) => depth(a) - depth(b) || (a[0] < b[0] ? -1 : 1))
    .slice(0, MAX_KEYS)
    .map(([name, group]) => ({
      name,
      key: `k${digest(name).toString(36)}`,
      digest: digest(name + [...new Set(group.map(({ value }) => String(value)))].sort().join('\n')),
      isConstant: group.every((field) => isConstant(field, sources)),
      isAction: group.some(
        (field) => ACTION_KEY.test(lastKey(field)) && field.path.filter((key) => key !== '?').length === 1,
      ),
      isText: group.every(({ value }) => typeof value === 'string' && !isNumber(value)),
    }));
  const keys = digest([...byName.keys()].sort().join('\n'));
  const action = actionIn(fields, isMessage).filter((name) => !sources.isMadeUp(name));
  return {
    keys,
    action: action.length > 0 ? digest(action.join()) : isMessage ? keys : undefined,
    values: Object.fromEntries(entries.filter((entry) => entry.isConstant).map((entry) => [entry.key, entry.digest])),
    seen: Object.fromEntries(
      entries.map((entry) => [
        entry.key,
        { name: entry.name, digest: entry.digest, isFixed: entry.isAction || (entry.isText && entry.isConstant) },
      ]),
    ),
  };
}

const ALL_CONSTANT: ValueSources = {
  varies: () => false,
  isMadeUp: () => false,
  wasGiven: () => false,
  isWritten: () => true,
};

/** In a format such as protobuf, nothing tells a command from data. So only the same bytes are the same message. */
export const unreadBodyFacts = (hash: string): BodyFacts =>
  bodyFacts([{ path: ['bytes'], value: `#x${hash}` }], ALL_CONSTANT, true);
