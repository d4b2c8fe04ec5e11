import { mapTexts } from '../match/map-texts.js';
import { LiveValues } from '../secrets/placeholders.js';
import { escapePattern } from '../model/escape-pattern.js';
import { UserError } from '../model/user-error.js';
import type { Secrets } from './secrets.js';
import { maskValues, MIN_VALUE_LENGTH } from '../secrets/masker.js';

const PLACEHOLDER = /\{\{([\w-]+)\}\}/g;
const JOINED_NUMBER = /(?<=\/)(?!step|oauth)([a-z]{3,}[_-]?)(\d+)(?=(?:\.\w+)?\/?$)/i;

export const isName = (name: string): boolean => /^[A-Za-z][\w-]{0,63}$/.test(name);

export function checkName(what: string, name: string): string {
  if (isName(name)) return name;
  throw new UserError(`"${name}" cannot name ${what}. Use letters, digits, - and _, starting with a letter.`);
}

export const placeholdersIn = (data: unknown): string[] => [
  ...new Set(Array.from(JSON.stringify(data ?? '').matchAll(PLACEHOLDER), ([, name = '']) => name)),
];

/** The parameters and secrets of one run. Unlike a test's values, they have names, and may be short or equal. */
export class RouteValues extends LiveValues {
  readonly parameters = new Map<string, string>();
  /** Typed values that are too short to be told from chance, and so are not looked for in the page. */
  readonly faint = new Set<string>();
  readonly secrets: Secrets;
  /** `/issue60` and `/issue61` are one screen. The first routes keep such paths whole. */
  numbersJoinWords = true;
  /** Words of the address that a parameter is joined to, as `issue` is in `issue60`. */
  readonly #joined = new Map<string, string>();
  readonly #secretValues = new Map<string, string>();

  constructor(secrets: Secrets) {
    super(() => false);
    this.secrets = secrets;
  }

  setParameter(name: string, value: string, how: 'declared' | 'typed' | 'faint'): void {
    const isShort = how === 'typed' && !this.parameters.has(name) && value.trim().length < MIN_VALUE_LENGTH;
    if (isShort || how === 'faint') this.faint.add(name);
    this.parameters.set(checkName('a parameter', name), value);
  }

  setSecret(name: string, value: string): void {
    this.#secretValues.set(name, value);
  }

  get secretNames(): string[] {
    return [...this.#secretValues.keys()];
  }

  named(name: string): string | undefined {
    return this.parameters.get(name) ?? this.#secretValues.get(name);
  }

  override hide(text: string): string {
    const values = [...this.parameters].flatMap(([name, value]) =>
      this.faint.has(name) ? [] : { value, placeholder: `{{${name}}}` },
    );
    return [...this.#joined].reduce(
      (hidden, [name, word]) =>
        hidden.replace(new RegExp(`(?<=\\b${word})${this.parameters.get(name)}\\b`, 'gi'), `{{${name}}}`),
      maskValues(this.secrets.hide(text), values, 'words'),
    );
  }

  /** Takes in an address that is opened. */
  noteAddress(url: string): void {
    const [, word, number] = JOINED_NUMBER.exec(URL.parse(url)?.pathname ?? '') ?? [];
    for (const [name, value] of this.parameters)
      if (word && value === number && this.numbersJoinWords && !this.faint.has(name)) this.#joined.set(name, word);
  }

  override pathOf(url: string): string {
    const path = super.pathOf(url);
    return this.numbersJoinWords ? path.replace(JOINED_NUMBER, ':id') : path;
  }

  /** A secret stays a placeholder, since the page's texts have it as one too. */
  override fill(text: string): string {
    return text.replace(PLACEHOLDER, (placeholder, name: string) => this.parameters.get(name) ?? placeholder);
  }

  fillAddress(address: string): string {
    return address.replace(PLACEHOLDER, (placeholder, name: string) =>
      encodeURIComponent((this.named(name) ?? placeholder).toWellFormed()),
    );
  }

  /** Locators and arguments, which keep their dates and numbers. */
  hideIn<T>(data: T): T {
    return mapTexts(data, (text, field) => this.hide(field === 'regex' ? this.#unescaped(text) : text));
  }

  fillIn<T>(data: T): T {
    return mapTexts(data, (text, field) =>
      text.replace(PLACEHOLDER, (placeholder, name: string) => {
        const value = this.named(name) ?? placeholder;
        return field === 'regex' ? escapePattern(value) : value;
      }),
    );
  }

  #unescaped(regex: string): string {
    return [...this.parameters.values()].reduce(
      (text, value) => text.replaceAll(escapePattern(value), () => value),
      regex,
    );
  }
}
