// Tells a number that the app's code fixes, such as a plan or a status, from one that is data.
import type { Field } from './body-fields.js';

/** A key that is missing here only costs a heal, when its number is short and the page was not seen to get it. */
const ID_WORD = /^(?:[gu]?u?ids?|pk|key|ref|no|nr|num|number)$/;
const MEASURING_WORD = new RegExp(
  `^(?:${[
    'count|counter|total|sum|length|size|seq|sequence|serial|tick|clock|attempt|retry|retries|version|rev|revision',
    'index|idx|pos|position|order|rank|offset|cursor|page|width|height|top|left|scroll',
    'at|ts|time|timestamp|date|year|month|week|weekday|day|hour|minute|second|sec|ms|milli|tz|timezone',
    'age|duration|elapsed|delay|latency|random|rand|nonce|seed|salt|token',
  ].join('|')})s?$`,
);
/** A shorter number stands in the test's source by chance. */
const SPELLED_DIGITS = 4;
/** Times, random numbers and most sums have more. */
const SIGNIFICANT_DIGITS = 2;

const wordsOf = (name: string): string[] =>
  name
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .match(/\p{L}+/gu) ?? [];

export const isNumber = (value: Field['value']): boolean =>
  typeof value === 'number' || (typeof value === 'string' && /^-?\d+(?:\.\d+)?$/.test(value));

/** `plan`, `planId` and `plans` are all about a "plan". */
const subjectsOf = (name: string): string[] =>
  wordsOf(name).flatMap((word) => (ID_WORD.test(word) ? [] : word.replace(/(?:ie|e)?s$|[ey]$/, '')));

const keysOf = ({ path }: Field): string[] => path.filter((key) => key !== '[]');

/** The names under which a number may have been noted as given: by itself, or as one about this key's subject. */
const givenNames = (field: Field): string[] => [
  String(field.value),
  ...subjectsOf(keysOf(field).at(-1) ?? '').map((subject) => `${subject}=${field.value}`),
];

/**
 * The names to note a number of an answer by. Nearly every answer holds a 0, 1 or 2, so a single digit explains only a
 * field about the same subject, unless it is the id of what a write has just made.
 */
export function answeredNames(field: Field, answer: { readonly path: string; readonly isToWrite: boolean }): string[] {
  const [key = '', holder = ''] = keysOf(field).reverse();
  const isId = wordsOf(key).some((word) => ID_WORD.test(word));
  if (String(field.value).length > 1 || (isId && answer.isToWrite)) return [String(field.value)];
  return subjectsOf(isId ? `${key} ${holder} ${answer.path}` : key).map((subject) => `${subject}=${field.value}`);
}

/** The numbers of an address, without those of its host. */
export const numbersInAddress = (url: string): string[] =>
  url.replace(/^\w+:\/\/[^/]*/, '').match(/(?<=[/=#-])\d+(?=$|[/?&#-])/g) ?? [];

const DATA_IN_MARKUP =
  /\s(?:data-[\w-]*id|href|action)=["']?(?:[^"'\s>]*[/=])?(\d+)(?=["'\s>/?&])|(?:"|&quot;)([\w-]+)(?:"|&quot;): ?(\d+)\b/g;

/** The numbers that a server wrote into a document as data: in links, in id attributes and in JSON. */
export const numbersInMarkup = (html: string): Field[] =>
  [...html.matchAll(DATA_IN_MARKUP)].map(([whole, id, key, value]) =>
    key ? { path: [key], value } : { path: [whole, 'id'], value: id },
  );

export function isConstantNumber(
  field: Field,
  sources: { varies(text: string): boolean; wasGiven(text: string): boolean; isWritten(text: string): boolean },
): boolean {
  const text = String(field.value);
  const digits = text.replace(/\D/g, '');
  const words = wordsOf(keysOf(field).at(-1) ?? '');
  const isRound = digits.replace(/^0+|0+$/g, '').length <= SIGNIFICANT_DIGITS;
  if (words.join('').length < 2 || words.some((word) => MEASURING_WORD.test(word)) || sources.varies(text))
    return false;
  if (!isRound) return digits.length >= SPELLED_DIGITS && sources.isWritten(text);
  return !words.some((word) => ID_WORD.test(word)) && !givenNames(field).some((name) => sources.wasGiven(name));
}
