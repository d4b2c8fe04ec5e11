import { isField, type ViewElement } from '../../model/view.js';
import { columnOf } from '../ground/cells.js';
import { withoutArticle } from '../ground/description.js';
import { FIT, fitText, namesOf, wording } from '../ground/fit.js';
import type { Scope } from '../ground/scopes.js';
import { labelIn, valueBeside } from '../ground/subjects.js';
import type { Extent, Phrase, Written } from '../read/intent.js';
import { cutsAt, hasQuotation, isQuoted, quote } from '../read/quotes.js';
import { written } from '../read/values.js';

/** A column or a label of the page, and the value that a sentence gives it. */
export interface Property {
  readonly name: Phrase;
  readonly value: Written;
  readonly extent: Extent;
}

function labelsOf(element: ViewElement): (string | undefined)[] {
  if (isField(element)) return namesOf(element);
  const isLabel = element.hasOwnText && !element.level && !element.column && (element.text?.length ?? 0) < 60;
  return [
    columnOf(element),
    ...(isLabel && (/:/.test(element.text ?? '') || valueBeside(element)) ? [labelIn(element.text)] : []),
  ];
}

/** The ways to read words such as "the status New", "owned by Ada" or "Ada under Owner" with the labels that the page has. */
export function propertiesIn(pair: Phrase, { elements }: Scope): Property[] {
  const labels = [...new Set(elements.flatMap(labelsOf))].filter((label): label is string => !!label);
  const called = (words: Phrase): Phrase | undefined => {
    const bare = withoutArticle(words).replace(/ (?:column|field)$/i, '');
    if (labels.some((label) => fitText(wording(bare), label) >= FIT.synonym)) return bare;
    // "Paid by" is the column "Who paid?", and "owned by" the column "Owner".
    const stem = /^([a-z]{3,}?)(?:e?d)? (?:by|to)$/i.exec(bare)?.[1]?.toLowerCase();
    const [label, ...others] = labels.filter(
      (each) => stem && wording(each).words.some((word) => new RegExp(`^${stem}(?:e?d|[eo]?r|e?e)?$`).test(word)),
    );
    return label && others.length === 0 ? quote(label) : undefined;
  };
  const property = (words: Phrase, value: Phrase, extent: Extent): Property[] => {
    const name = isQuoted(value) || !hasQuotation(value) ? called(words) : undefined;
    return name ? [{ name, value: written(value), extent }] : [];
  };
  return [
    ...cutsAt(pair, /\s(?:under|in|as|for)\s/gi).flatMap(({ before, after }) => property(after, before, 'part')),
    ...cutsAt(pair, /:?\s+(?:(?:of|set to|=) )?/gi)
      .toReversed()
      .flatMap(({ before, after }) => property(before, after, 'whole')),
  ];
}
