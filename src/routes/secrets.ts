import { UserError } from '../model/user-error.js';
import { maskValues } from '../secrets/masker.js';

/** Values that may be typed but never shown or stored. */
export class Secrets {
  readonly #allowed: readonly string[] | 'any';
  readonly #known = new Map<string, string>();

  /** `allowed` names the environment variables that may be read. */
  constructor(allowed: readonly string[] | 'any') {
    this.#allowed = allowed;
    for (const name of allowed === 'any' ? [] : allowed) if (process.env[name]) this.fromEnvironment(name);
  }

  fromEnvironment(name: string): string {
    if (this.#allowed !== 'any' && !this.#allowed.includes(name)) {
      const known = this.#allowed.length > 0 ? ` It has: ${this.#allowed.join(', ')}.` : '';
      throw new UserError(`the server has no secret ${name}.${known} Ask the user to start it with --secret ${name}.`);
    }
    const value = Object.hasOwn(process.env, name) ? process.env[name] : undefined;
    if (!value) throw new UserError(`the environment variable ${name} is not set, or is empty. Set it and try again.`);
    this.#known.set(value, name);
    return value;
  }

  /** Hides a password that was given as plain text. Returns the variable that a route will read it from. */
  adopt(value: string, url: string): string {
    const host = URL.parse(url)?.hostname.replace(/^www\./, '') ?? '';
    const base = `${/^[a-z]/.test(host) ? host.replace(/\W/g, '_').toUpperCase() : 'SITE'}_PASSWORD`;
    const earlier = [...this.#known.values()].filter((name) => name.startsWith(base)).length;
    const name = this.#known.get(value) ?? (earlier > 0 ? `${base}_${earlier + 1}` : base);
    this.#known.set(value, name);
    return name;
  }

  get values(): string[] {
    return [...this.#known.keys()];
  }

  has(name: string): boolean {
    return [...this.#known.values()].includes(name);
  }

  nameOf(value: string): string | undefined {
    return this.#known.get(value);
  }

  /** The text with each secret as `{{NAME}}`, however the page or an address spells it. */
  hide(text: string): string {
    const values = Array.from(this.#known, ([value, name]) => ({ value, placeholder: `{{${name}}}` }));
    return maskValues(text, values, 'anywhere');
  }

  /** A copy of plain data with every text hidden. */
  hideIn<T>(data: T): T {
    const hideTexts = (_: string, value: unknown): unknown => (typeof value === 'string' ? this.hide(value) : value);
    return JSON.parse(JSON.stringify(data, hideTexts)) as T;
  }
}
