import { escapePattern } from '../model/escape-pattern.js';
import { withoutDigests } from '../model/plain-text.js';
import { type Handover, namedAsSecrets, type NamedValue, secretsInJson, withoutCredentials } from './credentials.js';
import { undigested } from './digest.js';
import { HandedValues, type Origins } from './handed-values.js';
import { type MaskedValue, maskValues, MIN_VALUE_LENGTH } from './masker.js';
import { pathPattern } from './path-pattern.js';
import { withoutPrivateShapes } from './public-prose.js';

/** Stands for a value that varies and that the test does not know, such as a date or an id. */
export const ANY = '{{*}}';

const MAX_STORED_LENGTH = 120;
const SECRET_LENGTH = 7;

const MONTH =
  '(?:Jan(?:uary)?|Feb(?:ruary)?|Mar(?:ch)?|Apr(?:il)?|May|June?|July?|Aug(?:ust)?|Sept?(?:ember)?|Oct(?:ober)?|Nov(?:ember)?|Dec(?:ember)?)\\.?';
const DAY = '\\d{1,2}(?:st|nd|rd|th)?';
const WEEKDAY = '(?:(?:Mon|Tues?|Wed(?:nes)?|Thu(?:rs)?|Fri|Sat(?:ur)?|Sun)(?:day)?,? )?';
const CURRENCY = `\\b(?:${Intl.supportedValuesOf('currency').join('|')})\\b`;
const VARYING = new RegExp(
  [
    '\\{\\{[^}]*\\}\\}',
    'https?://[^\\s/"\']+',
    '(?<=\\?)[\\w%.+-]+=[^\\s"\']*',
    '\\b(?:localhost|\\d+\\.\\d+\\.\\d+\\.\\d+):\\d+',
    '\\b[0-9a-fA-F]{8}(?:-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}\\b',
    '\\b\\d{4}-\\d\\d-\\d\\d(?:T[\\d:.]+Z?)?',
    `\\b${WEEKDAY}\\d{1,2}([/.-])\\d{1,2}\\1(?:\\d{4}|\\d\\d)\\b`,
    `\\b${WEEKDAY}(?:${DAY} ${MONTH}(?:,? \\d{4})?|${MONTH} ${DAY}(?:,? \\d{4})?|${MONTH},? \\d{4})\\b`,
    '\\b\\d{1,2}:\\d\\d(?::\\d\\d)?(?:\\s?[AaPp][Mm]\\b)?',
    '\\b(?:\\d+|an?) (?:second|minute|hour|day|week|month|year)s? ago\\b',
    '(?<=© ?)\\d{4}',
    `(?=\\d{6})(?<!\\d[.,]|(?:[\\p{Sc}\\d]|${CURRENCY})\\s?)\\d{6,}(?![.,]?\\d|\\s?(?:[\\p{Sc}%]|${CURRENCY}))`,
    '\\b(?=[A-Za-z\\d]*(?:[A-Za-z]\\d+[A-Za-z]|\\d[A-Za-z]+\\d))[A-Za-z\\d]{6,}\\b',
  ].join('|'),
  'gu',
);

/** A round number, or sizes such as `2x500ml`. No id looks like these. */
const AMOUNT = /^\d{1,6}000$|^\d+(?:[a-z]{0,2}x\d+)+[a-z]{0,2}$/;
/** On a button, a number of this length says what the button will do, unless it is marked as an id. */
const POSSIBLE_AMOUNT = /^\d{6,9}$/;

interface LiveValue extends MaskedValue {
  /** It is kept from output and pictures too. */
  readonly typed: boolean;
  /** It tells one element from the others, as the argument of a locator does. */
  readonly madeUp: boolean;
}

export interface Knowledge extends Origins {
  /** What a digest stood for, by this machine's private history. It serves messages, never matching. */
  readonly wordingOf?: ((hash: number) => string | undefined) | undefined;
}

/** The values of one run of a test that memory must not hold: what it typed, made up, or handed to the app. */
export class LiveValues {
  readonly handed: HandedValues;
  readonly #values: LiveValue[] = [];
  readonly #isWritten: (text: string) => boolean;
  readonly #knowledge: Omit<Knowledge, 'isWritten'>;
  #variables: NamedValue[] | undefined;
  #secrets: NamedValue[] | undefined;

  /** `isWritten` says whether a text stands in the test's source, and so is the same in every run. */
  constructor(isWritten: (text: string) => boolean, knowledge: Omit<Knowledge, 'isWritten'> = {}) {
    this.#isWritten = isWritten;
    this.#knowledge = knowledge;
    this.handed = new HandedValues({ isWritten, environment: knowledge.environment });
  }

  /** Returns the value's placeholder. `origin` names where it comes from, in a way that is equal in every run. */
  add(text: string, origin: string, typed = false): string {
    const value = text.replace(/\s+/g, ' ').trim();
    const isShort = value.length < MIN_VALUE_LENGTH;
    const isFromHere = (known: LiveValue): boolean => known.placeholder.startsWith(`{{${origin}`);
    const equals = this.#values.filter((other) => other.value === value && (!isShort || isFromHere(other)));
    const [known] = equals;
    if (known && (!typed || equals.some((other) => other.typed))) return known.placeholder;
    const earlier = this.#values.filter(isFromHere).length;
    const placeholder = known?.placeholder ?? `{{${origin}${earlier > 0 ? `.${earlier}` : ''}}}`;
    this.#values.push({ value, placeholder, typed: typed || this.#isFromEnvironment(value), madeUp: !typed });
    return placeholder;
  }

  /** Credentials get placeholders, since they have names and change from run to run. */
  hand({ credentials, contents, address }: Handover): void {
    const secrets = this.#secretVariables.filter(({ value }) => contents.some((content) => content.includes(value)));
    const unwritten = [...secrets, ...contents.flatMap(secretsInJson)].filter(({ value }) => !this.#isWritten(value));
    this.addCredentials([...credentials, ...unwritten]);
    for (const content of contents) this.handed.add(content);
    if (address) this.handed.addAddress(address);
  }

  /** They are kept from memory, output and pictures as typed values are. */
  addCredentials(credentials: readonly NamedValue[]): void {
    for (const { name, value } of credentials)
      this.add(value, `secret-${name.replace(/[^a-z]/gi, '').slice(0, 20)}-`, true);
  }

  isWritten(text: string): boolean {
    return this.#isWritten(text);
  }

  get typed(): string[] {
    return [...this.#values.flatMap(({ value, typed }) => (typed ? value : [])), ...this.handed.fromEnvironment];
  }

  /** The values that the test made up and put into this text. */
  madeUpIn(text: string): string[] {
    const standsIn = (value: string): boolean =>
      new RegExp(`(?<![\\p{L}\\p{N}])${escapePattern(value)}(?![\\p{L}\\p{N}])`, 'u').test(text);
    return this.#values.flatMap(({ value, madeUp }) => (value && madeUp && standsIn(value) ? value : []));
  }

  /** The text with placeholders for all that varies. */
  mask(text: string, isOnButton = false): string {
    const hidden = this.hide(text);
    const isAmount = (found: string, at: number): boolean =>
      (AMOUNT.test(found) || (isOnButton && POSSIBLE_AMOUNT.test(found))) && !/[#\p{L}_-]$/u.test(hidden.slice(0, at));
    const masked = hidden.replace(VARYING, (found, _: unknown, at: number) =>
      found.startsWith('{{') || isAmount(found, at) || this.#isWritten(found) ? found : ANY,
    );
    return masked.length > MAX_STORED_LENGTH
      ? masked.slice(0, MAX_STORED_LENGTH).replace(/\{\{[^}]*\}?$|[\ud800-\udbff]$/, '')
      : masked;
  }

  /** Whether the text holds a live value, or a key or token that the test handed to the app. */
  holdsSecret(text: string): boolean {
    return this.hide(text) !== text || this.handed.digestIn(text, true) !== text;
  }

  /** Whether the text holds data that the test's source does not spell, and that may be private. */
  holdsData(text: string): boolean {
    return this.handed.digestIn(text, false) !== text || withoutPrivateShapes(text, this.#isWritten) !== text;
  }

  pathOf(url: string): string {
    return pathPattern(url, (segment) => (this.handed.isToken(segment) ? ANY : this.mask(segment)));
  }

  /** A remembered text as this run would show it. */
  fill(text: string): string {
    return text.replace(
      /\{\{[^}]*\}\}/g,
      (placeholder) => this.#values.find((known) => known.placeholder === placeholder)?.value ?? placeholder,
    );
  }

  /** The text with its live values as placeholders. */
  hide(text: string): string {
    return maskValues(text, this.#values, 'distinctive');
  }

  /** For a text that was masked before the test came to know all its values. */
  hideLate(text: string): string {
    const unwritten = this.#values.filter(({ value }) => !this.#isWritten(value));
    return maskValues(
      text,
      unwritten.map(({ value }) => ({ value, placeholder: ANY })),
      'distinctive',
    );
  }

  /** For a text that is shown or logged. */
  redact(text: string): string {
    // Typing "drill" does not make a secret of "Cordless drill", where the test spells that out.
    const isWordIn = (value: string): boolean =>
      value.length < SECRET_LENGTH && value !== text && this.#isWritten(text);
    const secrets = this.typed.filter((value) => !isWordIn(value));
    const readable = withoutDigests(undigested(text, (hash) => this.#knowledge.wordingOf?.(hash)));
    return maskValues(
      readable,
      secrets.map((value) => ({ value, placeholder: '{{typed}}' })),
      'distinctive',
    );
  }

  /** For an error or a message, which unlike a locator need not work afterwards. */
  redactProse(text: string): string {
    return withoutCredentials(this.redact(text));
  }

  get #environment(): NamedValue[] {
    return (this.#variables ??= Object.entries(this.#knowledge.environment ?? {}).flatMap(([name, value]) =>
      value && value.length >= SECRET_LENGTH ? { name, value } : [],
    ));
  }

  get #secretVariables(): NamedValue[] {
    return (this.#secrets ??= namedAsSecrets(this.#environment));
  }

  #isFromEnvironment(text: string): boolean {
    const isIn = ({ value }: NamedValue): boolean => text.includes(value) && !this.#isWritten(value);
    return this.#environment.some((each) => each.value === text && isIn(each)) || this.#secretVariables.some(isIn);
  }
}
