import { isChrome, lineOf, rowAround, under, type ViewElement } from '../../model/view.js';
import { quote } from '../../english/engine.js';
import { reachable } from './controls.js';
import { boundaryValues, type Declared, invalidValues, validValue } from './field-values.js';
import { type Move, step } from './move.js';
import type { FormUse } from './ownership.js';
import type { Omission, PlannedStep } from './scenario.js';
import { isQuotable, nameOf, phraseFor, type Screen } from './screen.js';

interface Field extends Declared {
  readonly element: ViewElement;
  readonly name: string;
  readonly phrase: string;
  /** A value that it takes. */
  readonly sample: string | undefined;
}

export interface Form {
  readonly key: string;
  readonly fields: readonly ViewElement[];
  readonly submit: ViewElement | undefined;
}

const holderOf = (element: ViewElement): ViewElement | undefined =>
  lineOf(element).find(({ tag, role, isDialog }) => tag === 'form' || role === 'form' || role === 'search' || isDialog);

/** A field outside any form is a form of its own. */
export function formsOn(screen: Screen): Form[] {
  const elements = reachable(screen);
  const fields = elements.filter((element) => element.accepts && element.accepts !== 'file');
  return [...new Set(fields.map((field) => holderOf(field) ?? field))].map((holder) => {
    const own = fields.filter((field) => (holderOf(field) ?? field) === holder);
    const buttons = elements.filter(
      (element) => element.role === 'button' && holderOf(element) === holder && isQuotable(element.name),
    );
    const submit =
      buttons.find(({ submits }) => submits) ??
      buttons.findLast(({ name }) => !/cancel|close|reset|back/i.test(name ?? ''));
    return { key: `form ${[...own, submit].map((element) => element && nameOf(element)).join()}`, fields: own, submit };
  });
}

/** Runs in the page. It never reads a value. */
export const readDeclared = (field: HTMLInputElement): Declared => ({
  type: field.type ?? 'text',
  required: field.required === true,
  readOnly: field.readOnly === true,
  filled: /^(?:checkbox|radio)$/.test(field.type) ? field.checked : Boolean(field.value),
  min: field.min ?? '',
  max: field.max ?? '',
  step: field.step ?? '',
  minLength: field.minLength ?? -1,
  maxLength: field.maxLength ?? -1,
  pattern: field.pattern ?? '',
  placeholder: field.placeholder ?? '',
});

/** The form's ordinary use, and the negative and boundary cases that follow from what its fields declare. */
export async function formMoves(
  form: Form,
  screen: Screen,
  mark: string,
  declaredBy: (phrase: string) => Promise<Declared | undefined>,
): Promise<{ moves: Move[]; omissions: Omission[] }> {
  const fields: Field[] = [];
  for (const element of form.fields.filter((each) => isQuotable(nameOf(each)))) {
    const declared = await declaredBy(phraseFor(element));
    if (!declared || declared.readOnly) continue;
    const name = nameOf(element);
    fields.push({ ...declared, element, name, phrase: phraseFor(element), sample: validValue(name, declared, mark) });
  }
  const [first] = fields;
  const omissions = form.fields
    .filter((element) => !fields.some((field) => field.element === element))
    .map((element) => ({
      what: `The field ${quote(nameOf(element))}`,
      why: 'no wording picks it out, or it is read-only',
    }));
  if (!first) return { moves: [], omissions };
  const control = form.submit?.name ?? first.name;
  const lastText = fields.findLast(({ element }) => element.accepts === 'text');
  const sending = form.submit ? `Click ${phraseFor(form.submit)}` : lastText && `Press Enter in ${lastText.phrase}`;
  const send = (...expected: string[]): PlannedStep[] => (sending ? [step(sending, ...expected)] : []);
  const passwords = fields.filter(({ type }) => type === 'password').length;
  const move = (kind: Move['kind'], title: string, steps: readonly PlannedStep[], isNegative?: boolean): Move[] => {
    const locksOut = kind === 'use' && passwords === fields.length;
    const used = { control, element: form.submit ?? first.element, form: useOf(form, fields) };
    return steps.length > 0 ? [{ key: `${form.key} ${title}`, kind, title, steps, ...used, locksOut, isNegative }] : [];
  };
  const limits = [
    ...move('limit', `${quote(control)} needs its required fields`, leftEmpty(fields, send)),
    ...move('limit', `${quote(control)} refuses invalid values`, filledWrongly(fields, send)),
    ...move('limit', `${quote(control)} takes values at its limits`, fields.flatMap(atLimits)),
  ];
  if (fields.length === 1 && lastText && isSearch(first)) {
    const item = itemOn(screen) ?? '';
    const word = item.match(/\p{L}{4,}/gu)?.at(-1);
    const expected = [{ text: `${quote(item)} is shown`, observed: true }];
    const found = word
      ? move('use', `Search for ${quote(word)}`, [
          typing(first, word),
          ...send().map((each) => ({ ...each, expected })),
        ])
      : [];
    const missed = move('use', 'Search for something that is not there', [typing(first, 'qzxjv'), ...send()], true);
    return { moves: [...found, ...missed, ...limits], omissions };
  }
  const unfilled = fields.find((field) => field.required && !field.filled && !filling(field, fields));
  if (unfilled)
    omissions.push({ what: `Sending ${quote(control)}`, why: `no sample value fits ${quote(unfilled.name)}` });
  if (passwords > 0)
    omissions.push({
      what: `What lies behind ${quote(control)}`,
      why: 'it needs a real password, so have the seed test sign in',
    });
  const steps = fields.flatMap((field) => filling(field, fields) ?? []);
  const title = sending ? `Send ${quote(control)} with sample values` : `Change ${quote(control)}`;
  return { moves: [...(unfilled ? [] : move('use', title, [...steps, ...send()])), ...limits], omissions };
}

const useOf = (form: Form, fields: readonly Field[]): FormUse => ({
  typed: fields.flatMap(({ element, sample }) => (element.accepts === 'text' && sample) || []),
  isBlank: !form.fields.some(({ accepts, value = '' }) => accepts === 'text' && /\p{L}/u.test(value)),
  picksRows: form.fields.some((field) => {
    const row = field.accepts === 'tick' && rowAround(field);
    return (
      row &&
      under(row).some(({ href, column }) => href ?? column) &&
      !under(row).some(({ accepts }) => accepts === 'text')
    );
  }),
});

type Send = (...expected: string[]) => PlannedStep[];

const typing = ({ phrase }: Field, value: string, ...expected: string[]): PlannedStep =>
  step(`Type ${quote(value)} into ${phrase}`, ...expected);

function filling(field: Field, all: readonly Field[]): PlannedStep | undefined {
  const { element, phrase, type, filled, required, sample } = field;
  const isAlone = all.length === 1;
  if (element.accepts === 'text') return (!filled || isAlone) && isQuotable(sample) ? typing(field, sample) : undefined;
  if (element.accepts === 'option') {
    const option = element.options?.findLast(isQuotable);
    return option && (!filled || isAlone) ? step(`Select ${quote(option)} from ${phrase}`) : undefined;
  }
  const group =
    type === 'radio'
      ? all.filter((other) => other.type === type && other.element.attributes?.name === element.attributes?.name)
      : [field];
  return (required || isAlone || type === 'radio') && group[0] === field && !group.some((each) => each.filled)
    ? step(`Tick ${phrase}`, `${phrase} is checked`)
    : undefined;
}

/**
 * What shows that a form was not sent. The browser also puts the focus on the first invalid field, but which of several
 * comes first is a matter of layout.
 */
const refused = (invalid: readonly Field[]): string[] =>
  invalid.flatMap(({ phrase }) => [`${phrase} is invalid`, ...(invalid.length === 1 ? [`${phrase} is focused`] : [])]);

function leftEmpty(fields: readonly Field[], send: Send): PlannedStep[] {
  const required = fields.filter((field) => field.required && (!field.filled || field.element.accepts === 'text'));
  const sending = required.length > 0 ? send(...refused(required)) : [];
  const clearing = required.filter(({ filled }) => filled).map(({ phrase }) => step(`Clear ${phrase}`));
  return sending.length > 0 ? [...clearing, ...sending] : [];
}

function filledWrongly(fields: readonly Field[], send: Send): PlannedStep[] {
  const invalid = fields.filter((field) => invalidValues(field).length > 0);
  if (invalid.length === 0) return [];
  const steps = fields.flatMap((field) => {
    const wrong = invalidValues(field).map((value) =>
      typing(field, value, holds(field, value), `${field.phrase} is invalid`),
    );
    return wrong.length > 0 ? wrong : (filling(field, fields) ?? []);
  });
  return [...steps, ...send(...refused(invalid))];
}

const holds = ({ phrase }: Field, value: string): string => `${phrase} has the value ${quote(value)}`;

const atLimits = (field: Field): PlannedStep[] =>
  boundaryValues(field).map((value) => typing(field, value, holds(field, value), `${field.phrase} is valid`));

const isSearch = ({ element, name, type }: Field): boolean =>
  type === 'search' || holderOf(element)?.role === 'search' || /search|filter/i.test(name);

/** A text of the app's own content, so that a search for one of its words finds something. */
function itemOn({ elements, heading }: Screen): string | undefined {
  const content = elements.filter(
    (element) => element.hasOwnText && isQuotable(element.text) && element !== heading && !isChrome(element),
  );
  const item = content.find((element) => lineOf(element).some(({ tag }) => /^(?:li|td|article|a)$/.test(tag)));
  return (item ?? content[0])?.text;
}
