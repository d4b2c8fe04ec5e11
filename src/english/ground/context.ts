import { isQuoted } from '../read/quotes.js';
import { isTitle, sectionOf } from './scopes.js';
import { lineOf, mainHeading, markupOf, type ViewElement } from '../../model/view.js';
import { markupSenses, senses } from '../../match/vocabulary.js';

/** Whether the words are what the screen, or a box around the element, is about. */
export function explains(element: ViewElement, words: string): boolean {
  if (isQuoted(words)) return false;
  const line = lineOf(element).filter((outer) => outer.parent);
  const titles = element.view.elements
    .filter((other) => isTitle(other) && other.index < element.index)
    .slice(-3)
    .filter((title) => sectionOf(title).elements.includes(element));
  const context = [
    ...senses(
      [
        mainHeading(element.view.elements)?.text,
        ...titles.map(({ text }) => text),
        ...line.slice(1).map(({ name, column }) => column ?? name),
      ].join(' '),
    ),
    ...markupSenses(line.map(markupOf).join(' ')),
  ];
  return senses(words).every((sense) => context.includes(sense));
}
