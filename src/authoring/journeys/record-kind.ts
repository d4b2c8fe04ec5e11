// What the app calls its records, for titles and sample values.
import { quote } from '../../english/engine.js';
import { singular } from '../../match/vocabulary.js';
import { isChrome } from '../../model/view.js';
import { isInForm, isPressable } from '../explore/controls.js';
import { saysItAdds } from '../explore/ownership.js';
import type { Screen } from '../explore/screen.js';
import { nameOf } from '../explore/wording.js';

export interface RecordKind {
  /** Such as "product". Undefined where the app does not say. */
  readonly noun: string | undefined;
  /** Such as "a product". */
  readonly one: string;
  /** Such as "the products". */
  readonly all: string;
  /** The heading of its cases in a plan. */
  readonly group: string;
}

const ANY_RECORD = /^(?:row|item|entry|record|object)$/;

/** "product" from "Add a new product". "Add to cart" and "Add another" name no record. */
export function nounIn(text: string | undefined): string | undefined {
  const words = text?.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  const rest = words.slice(1).filter((word) => !/^(?:an?|the|new|another|your)$/.test(word));
  const isNoun =
    rest.length <= 2 && rest.every((word) => /^\p{L}{2,}$/u.test(word) && !/^(?:to|in|as|from)$/.test(word));
  const last = rest.at(-1);
  return saysItAdds(text) && isNoun && last && !(rest.length === 1 && ANY_RECORD.test(last))
    ? [...rest.slice(0, -1), singular(last)].join(' ')
    : undefined;
}

const pluralOf = (noun: string): string => `${noun.replace(/(?<=[^aeiou])y$/, 'ie').replace(/(?:s|x|[cs]h)$/, '$&e')}s`;

export function kindCalled(noun: string | undefined, screen: Screen): RecordKind {
  if (!noun) return { noun, one: `an entry on ${quote(screen.name)}`, all: quote(screen.name), group: screen.name };
  const many = pluralOf(noun);
  const one = `${/^(?:[aeio]|u(?![nst][aeiou]))/.test(noun) ? 'an' : 'a'} ${noun}`;
  return { noun, one, all: `the ${many}`, group: many.charAt(0).toUpperCase() + many.slice(1) };
}

/** A list is of the records that its screen offers to add. Where it offers only "Add", its heading names them. */
export function kindListedOn(screen: Screen): RecordKind {
  const controls = screen.elements.filter(
    (element) => isPressable(element) && !isChrome(element) && !isInForm(element),
  );
  const [noun, ...others] = new Set(controls.flatMap((control) => nounIn(nameOf(control)) ?? []));
  const isTitled = controls.some((control) => saysItAdds(nameOf(control))) && noun === undefined;
  return kindCalled(
    isTitled ? nounIn(`Add ${screen.heading?.text ?? ''}`) : others.length === 0 ? noun : undefined,
    screen,
  );
}
