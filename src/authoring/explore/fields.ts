// The forms on a screen, and what their fields declare.
import { quote } from '../../english/engine.js';
import { lineOf, rowAround, under, type ViewElement } from '../../model/view.js';
import { reachable } from './controls.js';
import type { Declared } from './field-values.js';
import type { Omission } from './scenario.js';
import { isQuotable, type Screen } from './screen.js';
import { nameOf, phraseFor } from './wording.js';

export interface Form {
  readonly key: string;
  readonly fields: readonly ViewElement[];
  readonly submit: ViewElement | undefined;
  /** None of its fields came with words in it, as those of a stored record do. */
  readonly isBlank: boolean;
  /** It has tick boxes that pick rows. */
  readonly picksRows: boolean;
}

export interface Field extends Declared {
  readonly element: ViewElement;
  readonly name: string;
  readonly phrase: string;
}

const holderOf = (element: ViewElement): ViewElement | undefined =>
  lineOf(element).find(({ tag, role, isDialog }) => tag === 'form' || role === 'form' || role === 'search' || isDialog);

function picksRow(field: ViewElement): boolean {
  const row = field.accepts === 'tick' && rowAround(field);
  return (
    !!row &&
    under(row).some(({ href, column }) => href ?? column) &&
    !under(row).some(({ accepts }) => accepts === 'text')
  );
}

/** A field outside any form is a form of its own. */
export function formsOn(screen: Screen): Form[] {
  const elements = reachable(screen);
  const fields = elements.filter((element) => element.accepts && element.accepts !== 'file');
  return [...new Set(fields.map((field) => holderOf(field) ?? field))].map((holder) => {
    const all = fields.filter((field) => (holderOf(field) ?? field) === holder);
    // The rows come and go, and the form is the same.
    const own = all.filter((field) => field === holder || !picksRow(field));
    const buttons = elements.filter(
      (element) => element.role === 'button' && holderOf(element) === holder && isQuotable(element.name),
    );
    const submit =
      buttons.find(({ submits }) => submits) ??
      buttons.findLast(({ name }) => !/cancel|close|reset|back/i.test(name ?? ''));
    const isBlank = !own.some(({ accepts, value = '' }) => accepts === 'text' && /\p{L}/u.test(value));
    const key = `form ${[...own, submit].map((element) => element && nameOf(element)).join()}`;
    return { key, fields: own, submit, isBlank, picksRows: all.some(picksRow) };
  });
}

const searches = (element: ViewElement): boolean =>
  element.role === 'searchbox' || /search|filter/i.test(nameOf(element));

/** The one field of a form that searches. */
export function searchFieldOf({ fields, submit }: Form): ViewElement | undefined {
  const [field, ...others] = fields.filter(({ accepts }) => accepts === 'text');
  if (!field || others.length > 0) return undefined;
  return searches(field) || (submit && searches(submit)) || holderOf(field)?.role === 'search' ? field : undefined;
}

/** Runs in the page. It never reads a value. */
export const readDeclared = (field: HTMLInputElement): Declared => ({
  type: field.type ?? 'text',
  required: field.required === true || field.ariaRequired === 'true',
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

/** The fields that a step can name and fill, and those that it cannot. One that only narrows another's options is neither. */
export async function fieldsOf(
  form: Form,
  declaredBy: (phrase: string) => Promise<Declared | undefined>,
): Promise<{ fields: Field[]; omissions: Omission[] }> {
  const [fields, omissions] = [[] as Field[], [] as Omission[]];
  for (const element of form.fields.filter((each) => each.accepts !== 'text' || !searches(each))) {
    const [name, phrase] = [nameOf(element), phraseFor(element)];
    const declared = isQuotable(name) ? await declaredBy(phrase) : undefined;
    if (declared && !declared.readOnly) fields.push({ ...declared, element, name, phrase });
    else omissions.push({ what: `The field ${quote(name)}`, why: 'no wording picks it out, or it is read-only' });
  }
  return { fields, omissions };
}
