import { printString } from '../model/chain.js';
import { contentHash } from '../store/content-hash.js';

/** A range of source text. */
export interface Site {
  readonly file: string;
  readonly start: number;
  readonly end: number;
}

export type Primitive = string | number | boolean | bigint | null | undefined;

type Form =
  | 'literal'
  | 'regex'
  /** Something from outside the project: a fixture, a global or a package. */
  | 'name'
  | 'member'
  /** Parts: the receiver or callee, then the arguments. */
  | 'call'
  /** A call that makes a locator. Parts as for a call. */
  | 'link'
  | 'array'
  | 'object'
  | 'field'
  | 'template'
  | 'operator'
  /** Parts: a condition, the value if it holds, the value if not. */
  | 'choice'
  /** Parts: what the function does, then what it returns. */
  | 'function';

/**
 * What an expression means once constants, imports and helpers are followed.
 * Two facts mean the same exactly when their `text` is equal, apart from which draws they hold.
 */
export interface Fact {
  readonly type: 'fact';
  readonly form: Form;
  /** The name, method, key or operator; the flags of a regular expression. */
  readonly name: string;
  readonly parts: readonly Fact[];
  readonly text: string;
  readonly value?: Primitive;
  /** Where a literal or link was written. */
  readonly site?: Site | undefined;
  /** For a value read from the page: how many actions came before the read. */
  readonly readAt?: number;
  /** For the same: how many steps of any kind did. */
  readonly readAfter?: number;
  /** For a locator's text: whether it was written as the value of an attribute in a selector. */
  readonly isAttribute?: boolean;
  readonly draw?: Draw;
}

/** One call that is given nothing, such as `Date.now()`, and so may give another value each time. */
export interface Draw {
  /** The text of the call. */
  readonly source: string;
  /** A later call has a higher number. */
  readonly order: number;
  readonly stepsBefore: number;
}

const LONGEST_TEXT = 2000;

export function fact(form: Form, name: string, parts: readonly Fact[] = [], site?: Site): Fact {
  const texts = parts.map((part) => part.text);
  const whole = print(form, name, texts);
  const text = whole.length > LONGEST_TEXT ? `${whole.slice(0, 200)}…${contentHash(whole, 16)}` : whole;
  return { type: 'fact', form, name, parts, site, text };
}

export function literal(value: Primitive, site?: Site): Fact {
  const text = typeof value === 'string' ? printString(value) : String(value);
  return { type: 'fact', form: 'literal', name: '', parts: [], text, value, site };
}

export const UNDEFINED = literal(undefined);

export const regex = (source: string, flags: string, site?: Site): Fact => ({
  ...literal(source, site),
  form: 'regex',
  name: flags,
  text: `/${source}/${flags}`,
});

export const named = (name: string): Fact => fact('name', name);

export const operator = (name: string, ...parts: Fact[]): Fact => fact('operator', name, parts);

export const list = (items: readonly Fact[]): Fact => fact('array', '', items);

export function record(fields: Iterable<readonly [string, Fact]>): Fact {
  const sorted = [...fields].sort(([a], [b]) => (a < b ? -1 : 1));
  const parts = sorted.map(([key, value]) => fact('field', key, [value]));
  return fact('object', '', parts);
}

export const fieldsOf = (object: Fact | undefined): Map<string, Fact> =>
  new Map(object?.form === 'object' ? object.parts.map(({ name, parts }) => [name, parts[0] ?? UNDEFINED]) : []);

export const stringOf = (value: Fact | undefined): string | undefined =>
  value?.form === 'literal' && typeof value.value === 'string' ? value.value : undefined;

export const numberOf = (value: Fact | undefined): number | undefined =>
  typeof value?.value === 'number' ? value.value : undefined;

export function not(condition: Fact): Fact {
  const [first = UNDEFINED, second = UNDEFINED] = condition.parts;
  if (condition.form === 'literal') return literal(!condition.value);
  if (condition.form === 'operator' && condition.name === '!') return first;
  if (condition.form === 'operator' && condition.name === '===') return operator('!==', first, second);
  if (condition.form === 'operator' && condition.name === '!==') return operator('===', first, second);
  return operator('!', condition);
}

export const allOf = (conditions: readonly Fact[]): Fact => conditions.reduce((all, next) => operator('&&', all, next));

/** Joined text has one form, whether it was written with `+` or as a template. */
export function template(pieces: readonly Fact[], site?: Site): Fact {
  const parts: Fact[] = [];
  for (const piece of pieces.flatMap((each) => (each.form === 'template' ? each.parts : [each]))) {
    const last = parts.at(-1);
    if (piece.form !== 'literal') parts.push(piece);
    else if (last?.form === 'literal')
      parts[parts.length - 1] = literal(String(last.value) + String(piece.value), site);
    else if (piece.value !== '') parts.push(literal(String(piece.value), piece.site));
  }
  return parts.every((part) => part.form === 'literal')
    ? literal(parts[0]?.value ?? '', site)
    : fact('template', '', parts, site);
}

export const mapParts = (value: Fact, change: (part: Fact) => Fact): Fact => ({
  ...value,
  ...fact(value.form, value.name, value.parts.map(change), value.site),
});

/** A fact and everything in it. A part that is shared appears once. */
export function within(...roots: readonly Fact[]): Fact[] {
  const found = new Set(roots);
  for (const each of found) for (const part of each.parts) found.add(part);
  return [...found];
}

/** What a chain of members and calls starts from. */
export function rootOf(value: Fact): Fact {
  const [receiver] = value.parts;
  return receiver && ['member', 'call', 'link'].includes(value.form) ? rootOf(receiver) : value;
}

function print(form: Form, name: string, parts: readonly string[]): string {
  const [first = '', ...rest] = parts;
  switch (form) {
    case 'member':
      return rest.length > 0 ? `${first}[${rest.join()}]` : `${first}.${name}`;
    case 'call':
    case 'link':
      return `${first}${name && `.${name}`}(${rest.join(', ')})`;
    case 'array':
      return `[${parts.join(', ')}]`;
    case 'object':
      return `{ ${parts.join(', ')} }`;
    case 'field':
      return `${/^[\w$]+$/.test(name) ? name : printString(name)}: ${first}`;
    case 'template':
      return `(${parts.join(' + ')})`;
    case 'operator':
      if (name === 'if') return `${first} if ${rest.join()}`;
      return rest.length === 1 && !/^[a-z]/.test(name)
        ? `(${first} ${name} ${rest.join()})`
        : `${name}(${parts.join(', ')})`;
    case 'choice':
      return `(${first} ? ${rest.join(' : ')})`;
    case 'function':
      return parts.length === 1 ? `() => ${first}` : `() => { ${parts.join('; ')} }`;
    default:
      return name;
  }
}

export const startOf = (file: string, start = 0): Site => ({ file, start, end: start });

export const contains = (outer: Site, inner: Site): boolean =>
  outer.file === inner.file && outer.start <= inner.start && inner.end <= outer.end;
