import type { FieldValues } from '../model/page-api.js';
import { is, queryAll } from './tree.js';

const FIELDS =
  'meta[content], textarea, option:checked, input:checked, [role=option][aria-selected=true], ' +
  'input:not([type=submit], [type=button], [type=image], [type=radio], [type=checkbox], [type=password])';

export function fieldValues(): FieldValues {
  const [entered, given] = [new Set<string>(), new Set<string>()];
  for (const element of queryAll(FIELDS)) {
    const { value, type } = element as HTMLInputElement;
    if (is(element, 'input, textarea, option')) (type === 'hidden' ? given : entered).add(value);
    else if (is(element, 'meta')) given.add(element.getAttribute('content') ?? '');
    else given.add(element.textContent.trim()).add(element.getAttribute('data-value') ?? '');
  }
  return { entered: [...entered], given: [...given] };
}
