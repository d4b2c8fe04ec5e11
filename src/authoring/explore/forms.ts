// The moves that a form offers: its ordinary use, and the negative and boundary cases that its fields declare.
import { quote } from '../../english/engine.js';
import type { ViewElement } from '../../model/view.js';
import { boundaryValues, invalidValues, type SampleStyle, validValue } from './field-values.js';
import type { Field, Form } from './fields.js';
import { type Move, step } from './move.js';
import type { Omission, PlannedStep } from './scenario.js';
import { isAppText, isQuotable, type Screen } from './screen.js';
import { nameOf, phraseFor } from './wording.js';

/** A form on its screen, with the fields that can be filled. */
export interface ReadForm extends Omit<Form, 'fields'> {
  readonly fields: readonly Field[];
  readonly screen: Screen;
}

/** What goes into one field. */
export interface Entry {
  readonly step: PlannedStep;
  /** The text that is typed or chosen. */
  readonly value?: string | undefined;
}

export const typing = (phrase: string, value: string, ...expected: string[]): PlannedStep =>
  step(`Type ${quote(value)} into ${phrase}`, ...expected);

/** Without a button, Enter sends the form. */
export function sending(submit: ViewElement | undefined, lastText: ViewElement | undefined): PlannedStep[] {
  if (submit) return [step(`Click ${phraseFor(submit)}`)];
  return lastText ? [step(`Press Enter in ${phraseFor(lastText)}`)] : [];
}

function send({ submit, fields }: ReadForm, ...expected: string[]): PlannedStep[] {
  const lastText = fields.findLast(({ element }) => element.accepts === 'text');
  return sending(submit, lastText?.element).map(({ text }) => step(text, ...expected));
}

export const controlOf = ({ submit, fields }: ReadForm): string => (submit ? nameOf(submit) : (fields[0]?.name ?? ''));

function formMove(form: ReadForm, kind: Move['kind'], title: string, entries: readonly Entry[]): Move[] {
  const { key, fields, submit, isBlank, picksRows } = form;
  const element = submit ?? fields[0]?.element;
  if (!element || entries.length === 0) return [];
  const locksOut = kind === 'use' && fields.every(({ type }) => type === 'password');
  const use = { typed: entries.flatMap(({ value }) => value ?? []), isBlank, picksRows };
  const steps = entries.map((entry) => entry.step);
  return [{ key: `${key} ${title}`, kind, title, steps, control: controlOf(form), element, form: use, locksOut }];
}

const asEntries = (steps: readonly PlannedStep[]): Entry[] => steps.map((each) => ({ step: each }));

function entryFor(field: Field, { fields, screen }: ReadForm, style: SampleStyle): Entry | undefined {
  const { element, phrase, type, filled, required } = field;
  const isAlone = fields.length === 1;
  const isWanted = isAlone || !filled;
  if (element.accepts === 'text') {
    const value = validValue(field.name, field, style);
    return isWanted && isQuotable(value) ? { step: typing(phrase, value), value } : undefined;
  }
  if (element.accepts === 'option') {
    const value = element.options?.findLast((option) => isAppText(option, screen));
    return isWanted && value ? { step: step(`Select ${quote(value)} from ${phrase}`), value } : undefined;
  }
  const group =
    type === 'radio'
      ? fields.filter((other) => other.type === type && other.element.attributes?.name === element.attributes?.name)
      : [field];
  return (required || isAlone || type === 'radio') && group[0] === field && !group.some((each) => each.filled)
    ? { step: step(`Tick ${phrase}`, `${phrase} is checked`) }
    : undefined;
}

/** Fills the form with sample values and sends it. A plain style leaves out what the form does not ask for. */
export function fillingMove(form: ReadForm, style: SampleStyle): { moves: Move[]; omissions: Omission[] } {
  const control = quote(controlOf(form));
  const unfilled = form.fields.find((field) => field.required && !field.filled && !entryFor(field, form, style));
  if (unfilled)
    return {
      moves: [],
      omissions: [{ what: `Sending ${control}`, why: `no sample value fits ${quote(unfilled.name)}` }],
    };
  const firstText = form.fields.find(({ element }) => element.accepts === 'text');
  const isAskedFor = (field: Field): boolean => field.required || field === firstText || field.type === 'password';
  const entries = form.fields.flatMap(
    (field) => ((!style.isPlain || isAskedFor(field)) && entryFor(field, form, style)) || [],
  );
  const title = send(form).length > 0 ? `Send ${control} with sample values` : `Change ${control}`;
  return { moves: formMove(form, 'use', title, [...entries, ...asEntries(send(form))]), omissions: [] };
}

/** `subject` starts each title, such as `"Save"` or `A new product`. */
export const limitMoves = (form: ReadForm, style: SampleStyle, subject: string): Move[] => [
  ...formMove(form, 'limit', `${subject} needs its required fields`, asEntries(leftEmpty(form))),
  ...formMove(form, 'limit', `${subject} refuses invalid values`, filledWrongly(form, style)),
  ...formMove(form, 'limit', `${subject} takes values at its limits`, asEntries(form.fields.flatMap(atLimits))),
];

/**
 * What shows that a form was not sent. The browser also puts the focus on the first invalid field, but which of several
 * comes first is a matter of layout.
 */
const refused = (invalid: readonly Field[]): string[] =>
  invalid.flatMap(({ phrase }) => [`${phrase} is invalid`, ...(invalid.length === 1 ? [`${phrase} is focused`] : [])]);

function leftEmpty(form: ReadForm): PlannedStep[] {
  const required = form.fields.filter((field) => field.required && (!field.filled || field.element.accepts === 'text'));
  const sent = required.length > 0 ? send(form, ...refused(required)) : [];
  const clearing = required.filter(({ filled }) => filled).map(({ phrase }) => step(`Clear ${phrase}`));
  return sent.length > 0 ? [...clearing, ...sent] : [];
}

function filledWrongly(form: ReadForm, style: SampleStyle): Entry[] {
  const invalid = form.fields.filter((field) => invalidValues(field).length > 0);
  if (invalid.length === 0) return [];
  const entries = form.fields.flatMap((field) => {
    const wrong = invalidValues(field).map((value) =>
      typing(field.phrase, value, holds(field, value), `${field.phrase} is invalid`),
    );
    return wrong.length > 0 ? asEntries(wrong) : (entryFor(field, form, style) ?? []);
  });
  return [...entries, ...asEntries(send(form, ...refused(invalid)))];
}

const holds = ({ phrase }: Field, value: string): string => `${phrase} has the value ${quote(value)}`;

const atLimits = (field: Field): PlannedStep[] =>
  boundaryValues(field).map((value) => typing(field.phrase, value, holds(field, value), `${field.phrase} is valid`));
