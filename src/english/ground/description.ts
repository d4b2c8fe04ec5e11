import { hasQuotation, isQuoted, shape, type Shape } from '../read/quotes.js';
import { indexOf, ORDINAL } from '../read/values.js';
import { KINDS, type Kind } from './kinds.js';

/** One way to read words such as "the second Delete button". */
export interface Description {
  /** As written. Empty in "the dialog". */
  readonly name: string;
  readonly kind?: Kind | undefined;
  readonly position?: number | undefined;
}

export const withoutArticle = (phrase: string): string =>
  phrase.replace(/^(?:the|an?|any|my|your|our|some) (?=\S)/i, '');

const positioned = shape(
  `(?:very )?(?<ordinal>${ORDINAL}|top(?:most)?|bottom) (?<rest>.+)|(?<noun>row|item|result|line|entry|card) (?:number |no\\.? |#)?(?<number>\\d\\d?)`,
);

const KIND_SHAPES: readonly (readonly [Kind, Shape])[] = KINDS.map((kind) => [
  kind,
  shape(
    `(?:(?<before>.+?) )??(?:${kind.words})(?:s|es)?|(?:${kind.words}):? (?:(?:named|called|labell?ed|titled|saying|reading|that (?:says|reads)|with (?:the )?(?:text|label|name|title|placeholder)) (?<named>.+)|(?<after>QUOTE|[^\\s"]+(?: [^\\s"]+){0,3}))`,
  ),
]);

/** In `the todo "Buy milk"`, the noun is the app's own word, and the quotation says it all. */
const withNoun = shape(
  '(?:the|an?) (?:[a-z-]+(?<!ed) (?:named |called |titled )?(?<after>QUOTE)|(?<before>QUOTE) [a-z-]+(?<!ed|twice))',
);

/** Every reading, the most literal first: "First name" is a name before it is the first of several. */
export function descriptionsOf(phrase: string): Description[] {
  const bare = withoutArticle(phrase);
  const { ordinal, rest, noun, number } = positioned(bare) ?? {};
  const position = number ? Number(number) - 1 : ordinal ? indexOf(ordinal) : undefined;
  const placed = position === undefined ? [] : withKinds(rest ?? noun ?? '').map((each) => ({ ...each, position }));
  const page = /^page (\d+)$/i.exec(bare)?.[1];
  const readings = [...withKinds(bare), ...placed, ...(page ? withKinds(`${page} link`) : [])];
  const { before, after } = readings.length === 0 ? (withNoun(phrase) ?? {}) : {};
  return (before ?? after) ? [{ name: before ?? after ?? '' }] : readings;
}

function withKinds(words: string): Description[] {
  const kinded = KIND_SHAPES.flatMap(([kind, fits]) => {
    const groups = fits(words);
    // "button Save" names a button; "list of users" and "row for Ada" do not name anything.
    if (!groups || /^(?:of|for|in|on|with|containing|next|under)\b/i.test(groups.after ?? '')) return [];
    return [{ name: groups.before ?? groups.named ?? groups.after ?? '', kind }];
  });
  return [{ name: words }, ...kinded].filter(({ name }) => isQuoted(name) || !hasQuotation(name));
}
