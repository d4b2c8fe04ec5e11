/** A number or a date in a text, and its currency or other unit. */
export interface Amount {
  readonly value: number;
  readonly unit: string;
}

const MONTH = '(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\\.?';
const DATE = new RegExp(
  `^(?:\\d{4}-\\d\\d-\\d\\d|${MONTH} \\d\\d?,? \\d{4}|\\d\\d? ${MONTH},? \\d{4})(?:[T, ]+\\d\\d?:\\d\\d(?::\\d\\d)?(?:\\s?[ap]m)?)?$`,
  'i',
);
const NUMBER =
  /^(?<sign>[-−+]?)\s?(?<before>\p{Sc}?)\s?(?<inner>[-−]?)(?<digits>\d(?:[\d.,]|\s(?=\d{3}))*)\s?(?<after>[%\p{Sc}]|[\p{L} ]*)$/u;

/** Undefined unless the text is one amount: "1/2/24" and "£50 £40" are none. */
export function amountOf(text: string): Amount | undefined {
  const trimmed = text.trim();
  if (DATE.test(trimmed)) {
    const value = Date.parse(`${trimmed.replace(/(?<=\d)T/, ' ')} UTC`);
    return Number.isNaN(value) ? undefined : { value, unit: 'date' };
  }
  const { sign, before, inner, digits, after = '' } = NUMBER.exec(trimmed)?.groups ?? {};
  // "5k" and "3 days ago" are not 5 and 3.
  if (!digits || /^(?:[kmb]|bn|million|billion|thousand)\b|\bago$/i.test(after)) return undefined;
  const plain = digits.replace(/\s/g, '');
  const value = /^(?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d+)?$/.test(plain)
    ? Number(plain.replaceAll(',', ''))
    : /^(?:\d{1,3}(?:\.\d{3})+|\d+),\d\d?$/.test(plain)
      ? Number(plain.replaceAll('.', '').replace(',', '.'))
      : undefined;
  return value === undefined
    ? undefined
    : { value: /[-−]/.test(`${sign}${inner}`) ? -value : value, unit: before || after.toLowerCase().replace(/s$/, '') };
}

/** A bare number takes the other's unit, unless that is a date. */
export const areComparable = (a: Amount, b: Amount): boolean =>
  a.unit === b.unit || ((a.unit === '' || b.unit === '') && a.unit !== 'date' && b.unit !== 'date');

const collator = new Intl.Collator('en', { numeric: true, sensitivity: 'base' });

/** For each value after the first, whether it is above (1) or below (-1) the one before. Undefined where they have no plain order. */
export function stepsBetween(texts: readonly string[]): number[] | undefined {
  const amounts = texts.flatMap((text) => amountOf(text) ?? []);
  if (amounts.length === texts.length && amounts.every((each) => amounts.every((other) => areComparable(each, other))))
    return amounts.slice(1).map(({ value }, at) => Math.sign(value - (amounts[at]?.value ?? 0)));
  const areWords = texts.every(
    (text) => /^(?:\p{L}|#\d+$)/u.test(text) && !new RegExp(`^${MONTH} \\d`, 'i').test(text),
  );
  return areWords ? texts.slice(1).map((text, at) => Math.sign(collator.compare(text, texts[at] ?? ''))) : undefined;
}
