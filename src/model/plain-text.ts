/** Stands in memory for words that may be private. */
export const DIGEST = /\{\{#[a-z\d]{8}(?:-[a-z\d]+)*\}\}/g;

/** A digest says nothing to a person. */
export const withoutDigests = (text: string): string => text.replace(DIGEST, '…');

/** Text from a page or a file, made safe for a terminal: one line, with no control or direction characters. */
export const plainText = (text: string): string =>
  withoutDigests(text).replace(/[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]+/gu, ' ');

/** They come through every encoding, spacing and case. */
export const lettersAndDigits = (text: string): string => text.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, '');

export const plural = (count: number, noun: string, many = `${noun}s`): string =>
  `${count} ${count === 1 ? noun : many}`;

/** A path or an id as one word of a command that a person will copy. */
export const shellWord = (text: string): string =>
  /^[\w./-]+$/.test(text) ? text : `'${text.replaceAll("'", `'\\''`)}'`;

export type Row = readonly [label: string, text: string | undefined];

export const printRows = (rows: readonly Row[], indent = '  '): string[] =>
  rows.flatMap(([label, text]) => (text ? `${indent}${label.padEnd(12)}${plainText(text)}` : []));
