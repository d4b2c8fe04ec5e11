import { isCheck, UnclearStep, type Intent } from '../read/intent.js';
import { isQuoted, quote } from '../read/quotes.js';
import { newUniqueWord, UNIQUE } from '../read/unique-word.js';
import { markVariables, variablesIn } from '../read/values.js';
import { printChain } from '../../model/chain.js';
import type { ResolvedStep } from '../../model/resolved-step.js';
import { namedAsSecrets, type NamedValue, queryOf } from '../../secrets/credentials.js';
import { type MaskedValue, maskValues } from '../../secrets/masker.js';
import { literal } from '../resolve/patterns.js';

/** The values that steps name, such as `$PASSWORD`. All of them are treated as secrets. */
export class Variables {
  readonly #used = new Map<string, string>();
  readonly #unique = newUniqueWord();

  constructor(private readonly values: Readonly<Record<string, string | undefined>>) {}

  get secrets(): string[] {
    return [...this.#used.values()];
  }

  /** Reads every variable that a text names, so that its value is hidden from then on. */
  note(text: string): void {
    for (const name of variablesIn(text)) {
      const value = this.#valueOf(name);
      if (value) this.#used.set(name, value);
    }
  }

  readonly fillIn = (template: string): string =>
    template.replace(/\$\{(\w+)\}/g, (_, name: string) => {
      const value = this.#valueOf(name);
      if (!value) throw new UnclearStep(`the environment variable ${name} is not set, or is empty.`);
      this.#used.set(name, value);
      return value;
    });

  /** A value to type stays a variable. One that describes an element or an expected text has to be known. */
  spelledOut(intent: Intent): Intent {
    const inPhrase = (phrase: string): string =>
      markVariables(phrase).replace(/\$\{\w+\}/g, (variable, at: number, whole: string) => {
        const before = whole.slice(0, at);
        const inQuotes = isQuoted(whole) || (before.match(/["“”]/g) ?? []).length % 2 === 1;
        return inQuotes ? this.fillIn(variable) : quote(this.fillIn(variable));
      });
    const target =
      'target' in intent && intent.target && variablesIn(intent.target).length > 0
        ? { target: inPhrase(intent.target) }
        : {};
    const value =
      isCheck(intent) && 'value' in intent && intent.value.variable
        ? { value: { text: this.fillIn(intent.value.text), quoted: true } }
        : {};
    const inner =
      intent.kind === 'property'
        ? { pair: inPhrase(intent.pair), otherwise: intent.otherwise.map((check) => this.spelledOut(check)) }
        : intent.kind === 'each'
          ? { check: this.spelledOut(intent.check) }
          : intent.kind === 'compare' && intent.to
            ? { to: inPhrase(intent.to) }
            : intent.kind === 'order'
              ? { before: inPhrase(intent.before) }
              : {};
    return { ...intent, ...target, ...value, ...inner } as Intent;
  }

  /** The text with each value as its variable's name. */
  hide(text: string): string {
    return maskValues(text, this.#masked, 'anywhere');
  }

  /** Whether data spells a value out, as a text or in a pattern. Such data is never stored. */
  areIn(data: unknown): boolean {
    const encoded = this.#masked.map((each) => ({ ...each, value: encodeURIComponent(each.value.toWellFormed()) }));
    let isFound = false;
    JSON.stringify(data, (_, text: unknown) => {
      isFound ||= typeof text === 'string' && maskValues(text, [...this.#masked, ...encoded], 'verbatim') !== text;
      return text;
    });
    return isFound;
  }

  #valueOf(name: string): string | undefined {
    if (Object.hasOwn(this.values, name)) return this.values[name];
    return name === UNIQUE ? this.#unique : undefined;
  }

  get #masked(): MaskedValue[] {
    return [...this.#used].flatMap(([name, value]) =>
      [...new Set([value, literal(value)])].map((spelling) => ({ value: spelling, placeholder: `$${name}` })),
    );
  }
}

/** What the call spells out for a field or a query whose name says that it is secret. */
export function secretsIn(step: ResolvedStep): NamedValue[] {
  const [value] = step.args;
  if (step.kind === 'check' || typeof value !== 'string') return [];
  if (step.method === 'goto') return namedAsSecrets(queryOf(value));
  return step.method === 'fill' ? namedAsSecrets([{ name: printChain(step.locator ?? []), value }]) : [];
}
