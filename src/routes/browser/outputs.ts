import { compareNames, sameText } from '../../match/names.js';
import { saysEmpty } from '../../match/notices.js';
import type { Reading, Table } from '../../model/route-api.js';
import { callPage } from '../../browser/page-call.js';
import type { Spot } from './dispatch.js';
import { entriesOf } from './look.js';
import { noticesOn } from './notices.js';
import { isFoundInRows, isSearchTerm } from './search-terms.js';
import type { RouteContext } from './route-context.js';
import type { Output } from '../route.js';
import { wordPattern } from '../../secrets/masker.js';
import { revealed } from '../../match/reveal.js';
import { withoutDigests } from '../../model/plain-text.js';

export type Answer = string | Pick<Table, 'columns' | 'rows'> | { readonly file: string; readonly bytes: number };

/** An answer as the page gives it now. */
export interface Observation {
  readonly reading: Reading;
  readonly output: Output;
}

const NOT_AN_ANSWER =
  /^(?:[\p{P}\p{S}\s]*|n\/a|tbd|unknown|(?:loading|updating|calculating|please wait)\b.{0,30}|error\b.{0,60}|.{0,30}\b(?:undefined|null|NaN|unavailable|not available|went wrong|failed to|could not|try again)\b.{0,60})$/isu;

export async function observe(
  context: RouteContext,
  { frame, ref }: Spot,
  { name, searches = [] }: Pick<Output, 'name' | 'searches'>,
): Promise<Observation | undefined> {
  const { values } = context;
  await context.stamp([frame]);
  const [reading, age, choices, entries] = await Promise.all([
    callPage(frame, 'read', ref),
    callPage(frame, 'ageOf', ref),
    callPage(frame, 'choices', ref),
    values.parameters.size > 0 ? entriesOf(context) : [],
  ]);
  if (!reading || !age || !choices) return undefined;
  // The rows below a message hold a parameter only by chance.
  const around = reading.isMessage ? entries.filter(({ row }) => row === undefined) : entries;
  const shown = [...around.map(({ wording }) => wording), reading.isMessage ? reading.text : ''].join('\n');
  const heldBy = (text: string): string[] =>
    [...values.parameters].flatMap(([each, value]) =>
      !values.faint.has(each) && wordPattern(value).test(text) ? each : [],
    );
  // A search finds parts of words too.
  const partlyHeldBy = (text: string): string[] =>
    [...values.parameters].flatMap(([each, value]) =>
      !values.faint.has(each) && /\p{L}/u.test(value) && text.toLowerCase().includes(value.toLowerCase()) ? each : [],
    );
  const asChosen = (choice: string): string => {
    const faint = [...values.faint].find((each) => values.named(each) === choice);
    return faint ? `{{${faint}}}` : values.mask(choice);
  };
  // An answer may equal a parameter by chance.
  const withFigures = (text: string): string =>
    text.replace(/\{\{\w[\w-]*\}\}/g, (each) => (/^[\d.,]+$/.test(values.fill(each)) ? '0' : each));
  const valueOf = (parameter: string): string => values.named(parameter) ?? '';
  const foundNothing = searches.length > 0 && (await hasBecomeEmpty(context));
  const answered = searches.filter((each) => foundNothing || isFoundInRows(valueOf(each), around));
  const terms = reading.table ? [] : heldBy(shown).filter((each) => isSearchTerm(valueOf(each), around));
  const output: Output = {
    name,
    columns: reading.table?.columns.map((column) => values.mask(column)),
    shape: reading.table ? shapeOfTable(reading.table) : shapeOf(withFigures(values.mask(reading.text))),
    isStruck: reading.isStruck || undefined,
    isMessage: reading.isMessage,
    writtenBy: age.writtenBy,
    shows: [...new Set([...heldBy(shown), ...(reading.table ? partlyHeldBy(shown) : answered)])],
    searches: terms.length > 0 ? terms : undefined,
    addressHolds: heldBy(
      context.page
        .url()
        .replace(/^\w+:\/\/[^/]*/, '')
        .replaceAll('+', ' '),
    ),
    choices: Object.fromEntries(
      Object.entries(choices).map(([label, choice]) => [values.mask(label), asChosen(choice)]),
    ),
  };
  return { reading, output };
}

const hasBecomeEmpty = async (context: RouteContext): Promise<boolean> =>
  (await noticesOn(context)).some(
    ({ kind, text }) => kind === 'empty' && !context.noticesBefore.some((earlier) => earlier.text === text),
  );

/** What stands in place of the rows has to say that there are none. Anything else may be an error. */
function shapeOfTable({ notice, rows }: Table): string | undefined {
  if (notice && !saysEmpty(notice)) return 'none';
  return rows.length === 0 ? 'empty' : undefined;
}

/** A short text with figures keeps its words, such as `Total: £#`. Any other keeps only its caption, if it has one. */
function shapeOf(text: string): string {
  if (NOT_AN_ANSWER.test(text.replace(/\{\{[^}]*\}\}/g, 'x'))) return 'none';
  const shape = text.replace(/\{\{\*\}\}|[-+−]?\d(?:[\d.,\s]*\d)?/g, '#').replace(/[-+−](?=\p{Sc})/gu, '');
  if (shape.includes('#') && shape.split(/\s+/).length <= 4) return shape;
  const caption = /^[^:#]{1,40}:(?=\s)/.exec(shape)?.[0];
  return caption ? `${caption} …` : 'text';
}

type Rule = (learnt: Output, now: Output, fill: (text: string) => string) => string | undefined;

const unitsOf = (shape: string): string => shape.match(/[\p{Sc}%]|\b[A-Z]{3}\b/gu)?.join() ?? '';
const captionOf = (shape: string): string => /^[^#\p{Sc}]*/u.exec(shape)?.[0].trim() ?? '';
const equivalent = (a: string, b: string): boolean => a === b || compareNames(a, b) === 'equivalent';
const withoutArrows = (column: string): string => column.replace(/[↑↓▲▼△▽⬆⬇↕]/g, '').trim();

/** Each says why the element, though it was found, may not hold the answer that was asked for. */
const ELEMENT_RULES: readonly Rule[] = [
  function otherKind(learnt, now) {
    return !learnt.columns === !now.columns ? undefined : `it is ${now.columns ? 'now' : 'no longer'} a table`;
  },
  function struckOut(learnt, now) {
    return now.isStruck && !learnt.isStruck ? 'it is struck through' : undefined;
  },
  function columnGone({ columns = [] }, now, fill) {
    const lost = columns.find((_, index) => columnOrder(columns.map(fill), now.columns?.map(fill) ?? [])[index] === -1);
    return lost === undefined ? undefined : `the table has no column "${fill(lost)}" any more`;
  },
  function otherCaption({ shape = '' }, now, fill) {
    // "Owner: Ada" and "5 open tickets" say in their own words what they are.
    const wordsIn = (text: string): string | undefined =>
      (/^[^:#]+(?=:)/.exec(text) ?? /(?<=^# )[\p{Ll} ]+$/u.exec(text))?.[0].replace(/s\b/g, '');
    const [old, present] = [wordsIn(fill(shape)), wordsIn(fill(now.shape ?? ''))];
    return !old || equivalent(old, present ?? '')
      ? undefined
      : `it used to read like "${fill(shape)}", and now does not`;
  },
  function otherFigure({ shape = '', choices }, now, fill) {
    if (!shape.includes('#')) return undefined;
    const [old, present] = [fill(shape), fill(now.shape ?? '')];
    const isFigure = !/\p{L}{4}/u.test(old.slice(old.indexOf('#'))) || /^#\s\S+$/.test(old);
    if (!isFigure) return undefined;
    // A parameter that picks from a list may well pick the currency.
    const isAsked = Object.values(choices).some((choice) => /\{\{\w/.test(choice));
    const sameUnits = isAsked || unitsOf(old) === unitsOf(present);
    const isSame = present.includes('#') && sameUnits && equivalent(captionOf(old), captionOf(present));
    return isSame ? undefined : `it used to read like "${old}", and now does not`;
  },
];

/** Each says why the page has no answer to the question that was asked. No other element would mend that. */
const PAGE_RULES: readonly Rule[] = [
  function noValue(learnt, now) {
    return now.shape === 'none' && learnt.shape !== 'none'
      ? 'it shows a placeholder or an error, not a value'
      : undefined;
  },
  function notUpdated({ writtenBy }, now) {
    return now.writtenBy < writtenBy
      ? `step ${writtenBy + 1} used to update it and this time did not, so it may show an old value`
      : undefined;
  },
  function parameterIgnored(learnt, now) {
    const lost = [
      ...learnt.shows.filter((name) => !now.shows.includes(name) && now.shape !== 'empty'),
      ...learnt.addressHolds.filter((name) => !now.addressHolds.includes(name)),
    ];
    return lost[0] && `the page does not show the value of "${lost[0]}", as it did when the route was learnt`;
  },
  function otherChoice(learnt, now, fill) {
    const [label, choice] =
      Object.entries(learnt.choices)
        .map(([name, old]) => [name, revealed(old, now.choices[name])] as const)
        .find(
          ([name, old]) => Object.hasOwn(now.choices, name) && !sameText(fill(old), fill(now.choices[name] ?? '')),
        ) ?? [];
    return (
      label && `"${label}" is set to "${fill(now.choices[label] ?? '')}", not "${withoutDigests(fill(choice ?? ''))}"`
    );
  },
];

const firstObjection =
  (rules: readonly Rule[]) =>
  ({ values }: RouteContext, learnt: Output, now: Output): string | undefined =>
    rules.map((rule) => rule(learnt, now, (text) => values.fill(text))).find(Boolean);

export const whyMissing = firstObjection(PAGE_RULES);
export const whyDifferent = firstObjection(ELEMENT_RULES);

/** Where each learnt column stands now, or -1. */
function columnOrder(learnt: readonly string[], now: readonly string[]): number[] {
  const placesOf = (column: string, columns: readonly string[]): number[] =>
    columns.flatMap((other, index) => (equivalent(withoutArrows(column), withoutArrows(other)) ? index : []));
  return learnt.map((column, index) => {
    const [before, after] = [placesOf(column, learnt), placesOf(column, now)];
    return before.length === after.length ? (after[before.indexOf(index)] ?? -1) : -1;
  });
}

/** A table comes with the learnt columns in the learnt order, since callers index them. */
export function answerOf(
  { values }: RouteContext,
  learnt: Output,
  { reading: { text, table }, output }: Observation,
): Answer {
  if (!table || !learnt.columns?.length) return table ? { columns: table.columns, rows: table.rows } : text;
  const fill = (columns: readonly string[] = []): string[] => columns.map((column) => values.fill(column));
  const order = columnOrder(fill(learnt.columns), fill(output.columns));
  const arranged = (cells: readonly string[]): string[] => order.map((index) => cells[index] ?? '');
  return { columns: arranged(table.columns), rows: table.rows.map(arranged) };
}
