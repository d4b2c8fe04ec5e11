import { orUndefined } from '../../model/or-undefined.js';

/** What a field's markup says about its value. Empty texts and -1 stand for nothing declared, as in the DOM. */
export interface Declared {
  readonly type: string;
  readonly required: boolean;
  readonly readOnly: boolean;
  readonly filled: boolean;
  readonly min: string;
  readonly max: string;
  readonly step: string;
  readonly minLength: number;
  readonly maxLength: number;
  readonly pattern: string;
  readonly placeholder: string;
}

const BY_TYPE: Readonly<Record<string, string>> = {
  email: 'sam@example.com',
  url: 'https://example.com',
  tel: '07700900123',
  // Apps refuse a password that resembles the user's name.
  password: 'Zy-4827-Xo-9153',
  date: '2030-01-15',
  month: '2030-01',
  week: '2030-W03',
  time: '10:30',
  'datetime-local': '2030-01-15T10:30',
  color: '#336699',
};

const BY_NAME: readonly (readonly [RegExp, string])[] = [
  [/e-?mail/i, 'sam@example.com'],
  [/phone|mobile/i, '07700900123'],
  [/user/i, 'sample'],
  [/(?:first|last|full|given|family|sur|your) ?name/i, 'Sam Sample'],
  [/address|street/i, '1 Sample Street'],
  [/zip|post ?code/i, '12345'],
];

export interface SampleStyle {
  /** It tells the record that a value goes into from all others. Empty where no record is made. */
  readonly mark: string;
  /** What the form makes, such as "product". */
  readonly noun?: string | undefined;
  /** One word for each value, for a form that has refused the usual ones. */
  readonly isPlain?: boolean | undefined;
}

/** Each field gets its own words, so that a check can tell where a value went. */
function sampleText(name: string, { noun, isPlain }: SampleStyle): string {
  const words = noun && /^(?:name|title)$/i.test(name) ? noun : (name.match(/\p{L}+/gu) ?? []).slice(0, 2).join(' ');
  return isPlain ? 'sample' : `Sample ${words.toLowerCase() || 'text'}`;
}

const LONGEST_SAMPLE = 200;

/** Browsers ignore a pattern that does not compile. */
const fitsPattern = (value: string, pattern: string): boolean =>
  !pattern || (orUndefined(() => new RegExp(`^(?:${pattern})$`, 'v').test(value)) ?? true);

/** A sample of words takes the mark. One with a format of its own, such as a date, cannot. */
function marked(sample: string, mark: string, { type }: Declared): string {
  if (!mark || /^\d|^#/.test(sample) || /^(?:password|url)$/.test(type)) return sample;
  return sample.includes('@') ? sample.replace('@', `.${mark}@`) : `${sample}${sample.includes(' ') ? ' ' : ''}${mark}`;
}

/** Undefined where no sample fits the field's pattern. */
export function validValue(name: string, field: Declared, style: SampleStyle): string | undefined {
  const { type, min, max, minLength, maxLength, pattern, placeholder } = field;
  if (type === 'number' || type === 'range') return min || (max && Number(max) < 1 ? max : '1');
  if (min || max) return min || max;
  const usual = BY_TYPE[type] ?? BY_NAME.find(([words]) => words.test(name))?.[1] ?? sampleText(name, style);
  const digits = Array.from({ length: 16 }, (_, at) => '1234567890123456'.slice(0, at + 1));
  const short = style.mark && usual.startsWith('Sample') ? [`sample${style.mark}`, style.mark] : [];
  const own = [marked(usual, style.mark, field), ...short].filter(({ length }) => maxLength < 0 || length <= maxLength);
  return [...own, usual, placeholder.replace(/^e\.g\.?\s*/i, ''), 'sample', 'SAMPLE', ...digits]
    .map((value) => value.padStart(minLength, value[0]).slice(0, maxLength < 0 ? undefined : maxLength))
    .find((value) => value && fitsPattern(value, pattern));
}

const isFreeText = ({ type, pattern }: Declared): boolean =>
  !pattern && /^(?:text|textarea|password|search)$/.test(type);

const beyond = (limit: string, { type, step }: Declared, side: 1 | -1): string | false =>
  type === 'number' && limit !== '' && String(Number((Number(limit) + side * (Number(step) || 1)).toFixed(6)));

/** One for each rule that the field declares. */
export const invalidValues = (field: Declared): string[] =>
  [
    field.type === 'email' && 'not-an-email',
    field.type === 'url' && 'not-an-address',
    beyond(field.min, field, -1),
    beyond(field.max, field, 1),
    field.minLength > 1 && field.minLength <= LONGEST_SAMPLE && 'a'.repeat(field.minLength - 1),
    ['?', 'a', '1'].find((value) => !fitsPattern(value, field.pattern)),
  ].filter((value) => typeof value === 'string');

/** The last values that are allowed, at each end. */
export const boundaryValues = (field: Declared): string[] => [
  ...[field.min, field.max].filter(Boolean),
  ...[field.minLength, field.maxLength]
    .filter((length) => length > 0 && length <= LONGEST_SAMPLE && isFreeText(field))
    .map((length) => 'a'.repeat(length)),
];
