// What a person calls an element in a step.
import { itemAround, ordinalWord, quote, titleOf } from '../../english/engine.js';
import type { ViewElement } from '../../model/view.js';
import { isQuotable } from './screen.js';

/** A label's colon or star is not said. */
export const nameOf = (element: ViewElement): string => {
  // A placeholder is often an example or a default, and the label beside the field says what it is.
  const isHinted = element.name !== undefined && element.name === element.attributes?.placeholder;
  const name = (isHinted ? element.label : undefined) ?? element.name ?? element.label ?? element.text ?? '';
  return element.accepts ? name.replace(/[\s:*]+$/, '') : name;
};

/** "Cart 2" is the same link as "Cart 0". */
export const withoutCount = (name: string): string => name.replace(/(?<=\p{L})\s*\(?\d+\)?$/u, '');

const NOUNS: Readonly<Record<string, string>> = {
  link: 'link',
  button: 'button',
  tab: 'tab',
  menuitem: 'menu item',
  checkbox: 'checkbox',
  radio: 'radio button',
};

function rowTitleOf(element: ViewElement): string | undefined {
  const row = itemAround(element);
  const title = row && titleOf(row)?.text;
  return title === nameOf(element) ? undefined : title;
}

const PLACES: readonly (readonly [words: string, titleOf: (element: ViewElement) => string | undefined])[] = [
  ['in the row for', rowTitleOf],
  ['in the dialog', ({ dialog }) => dialog],
  ['under', ({ sections }) => sections?.[0]],
];

/** The row, dialog or section that none of the element's namesakes is in. */
function placeAmong(namesakes: readonly ViewElement[], element: ViewElement): string | undefined {
  for (const [words, titleAround] of PLACES) {
    const title = titleAround(element);
    if (isQuotable(title) && !namesakes.some((other) => titleAround(other) === title))
      return `${words} ${quote(title)}`;
  }
  return undefined;
}

/** Such as `the "Remove" button in the row for "Kettle"`. A position is the last resort. */
export function phraseFor(element: ViewElement, name = nameOf(element)): string {
  const twins = element.view.elements.filter(
    (other) => other.role === element.role && nameOf(other) === nameOf(element) && other.tag === element.tag,
  );
  const namesakes = twins.filter((other) => other !== element && (!other.href || other.href !== element.href));
  const place = namesakes.length > 0 ? placeAmong(namesakes, element) : undefined;
  const position = namesakes.length > 0 && !place && ordinalWord(twins.indexOf(element));
  const noun =
    element.accepts === 'option' ? 'dropdown' : element.accepts === 'text' ? 'field' : NOUNS[element.role ?? ''];
  return [(noun ?? position) && 'the', position, quote(name), noun, place].filter(Boolean).join(' ');
}
