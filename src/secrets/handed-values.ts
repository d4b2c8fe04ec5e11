import { digested, hashOfText, mapRanges, spansIn } from './digest.js';
import { MIN_VALUE_LENGTH, spellingsOf } from './masker.js';
import { hasPrivateShape, oddnessOf } from './shapes.js';

/** What the test's source and its environment hold. */
export interface Origins {
  /** The text stands in the test's source, and so is the same in every run. */
  readonly isWritten: (text: string) => boolean;
  readonly environment?: Readonly<Record<string, string | undefined>> | undefined;
}

/** What separates the values in JSON, markup, scripts, forms, tables and addresses. */
const DELIMITERS = /["'`<>{}[\](),;:=&?#/\\|\n\t]+/;
const QUOTED = /"((?:[^"\\\n]|\\.){1,200})"(\s*:)?/g;
const MAX_VALUE_LENGTH = 200;
const OPAQUE_LENGTH = 6;

const decoded = (text: string): string => new URLSearchParams(`v=${text.replaceAll('&', '%26')}`).get('v') ?? text;

function valuesIn(content: string): string[] {
  const quoted: string[] = [];
  const rest = content.replace(QUOTED, (_, value: string, isKey?: string) => {
    if (!isKey)
      quoted.push(value.replace(/\\u([\da-f]{4})/gi, (__, code: string) => String.fromCharCode(parseInt(code, 16))));
    return value.length < MAX_VALUE_LENGTH ? '"' : value;
  });
  const parts = [rest, ...quoted].flatMap((each) => each.split(DELIMITERS));
  return [content, ...quoted, ...parts, ...parts.filter((part) => /%[\da-f]{2}/i.test(part)).map(decoded)]
    .map((value) => value.trim())
    .filter(({ length }) => length >= MIN_VALUE_LENGTH && length <= MAX_VALUE_LENGTH);
}

/**
 * Mocks, scripts, uploads and addresses that a test hands to the app. Their values are many and have no names, so a
 * placeholder could stand for another value in the next run. They are stored as digests instead, and read only then.
 */
export class HandedValues {
  readonly #origins: Origins;
  readonly #unread = new Set<string>();
  readonly #unsearched = new Set<string>();
  readonly #values = new Map<number, string>();
  readonly #planted = new Set<string>();
  #environmentValues: ReadonlySet<string | undefined> | undefined;
  readonly #tokens = new Set<string>();

  constructor(origins: Origins) {
    this.#origins = origins;
  }

  add(content: string): void {
    this.#unread.add(content);
    this.#unsearched.add(content);
  }

  /** Notes the parts of an address that the source puts together, as in `/invite/${token}`. */
  addAddress(address: string): void {
    this.add(address);
    const { isWritten } = this.#origins;
    const segments = address.replace(/^\w+:\/\/[^/]*|\?[^#]*/g, '').split(/[/#]/);
    for (const [index, segment] of segments.entries()) {
      const before = `${segments[index - 1] ?? ''}/`;
      const isPutIn = before !== '/' && ['${', "' +", '" +'].some((joint) => isWritten(before + joint));
      if (segment && isPutIn && !isWritten(before + segment)) this.#tokens.add(decoded(segment));
    }
  }

  /** The values of environment variables among them, other than addresses and paths. */
  get fromEnvironment(): string[] {
    return [...this.#search()].filter((value) => !/^(?:\w+:\/)?\//.test(value) && !this.#origins.isWritten(value));
  }

  /** Whether a segment of a path came from the test, and may be another in the next run. */
  isToken(segment: string): boolean {
    if (this.#tokens.has(decoded(segment))) return true;
    const value = this.#isOpaque(decoded(segment)) ? this.#read().get(hashOfText(decoded(segment))) : undefined;
    return value !== undefined && !this.#origins.isWritten(value);
  }

  /** `isHook` is for a class or an id, whose plain words are the app's own even where a mock holds them too. */
  digestIn(text: string, isHook: boolean): string {
    const values = this.#read();
    if (values.size === 0) return text;
    const ranges = spansIn(text, (hash) => {
      const value = values.get(hash);
      return value !== undefined && (!isHook || this.#isOpaque(value)) && !this.#origins.isWritten(value);
    });
    return mapRanges(text, ranges, (part, isHanded) => (isHanded ? digested(part) : part));
  }

  #isOpaque(value: string): boolean {
    return (
      value.length >= OPAQUE_LENGTH &&
      (/\d/.test(value) ||
        value.split(/[\s_-]+/).some((word) => oddnessOf(word) > 0) ||
        hasPrivateShape(value) ||
        this.#environment.has(value))
    );
  }

  get #environment(): ReadonlySet<string | undefined> {
    return (this.#environmentValues ??= new Set(Object.values(this.#origins.environment ?? {})));
  }

  #search(): ReadonlySet<string> {
    for (const content of this.#unsearched) {
      for (const value of this.#environment)
        if (value && value.length >= OPAQUE_LENGTH && content.includes(value)) this.#planted.add(value);
    }
    this.#unsearched.clear();
    return this.#planted;
  }

  /** A test whose steps are all known never needs this. */
  #read(): ReadonlyMap<number, string> {
    if (this.#unread.size === 0) return this.#values;
    for (const value of new Set([...this.#unread].flatMap(valuesIn))) this.#values.set(hashOfText(value), value);
    for (const value of this.#search())
      for (const spelling of spellingsOf(value)) this.#values.set(hashOfText(spelling), value);
    this.#unread.clear();
    return this.#values;
  }
}
