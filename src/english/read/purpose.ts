import type { Phrase } from './intent.js';
import { isQuoted, shape } from './quotes.js';
import { isVerb } from './verbs.js';

const plainly = shape('(?<target>.+?),? (?:(?:in order|so as) to|so that) .+|(?<again>.+) (?:again|once more)');
const withTo = shape('(?<target>.+?),? to (?<verb>\\w+)(?<more>(?<object> (?:the|an?|it|my)\\b)?.*)');

/** "Save to keep the draft" as "Save". Undefined where the words after "to" may be part of a name, as in "Move to archive". */
export function withoutPurpose(phrase: Phrase): Phrase | undefined {
  const plain = plainly(phrase);
  if (plain) return plain.target ?? plain.again;
  const { target = '', verb = '', more, object } = withTo(phrase) ?? {};
  const isNamed = isQuoted(target) || / (?:button|link|icon|tab|header|box|field)$/i.test(target);
  const isPurpose = object
    ? verb !== 'all'
    : isVerb(verb) && (isNamed || !!more || /^(?:continue|confirm|proceed|submit|finish)$/.test(verb));
  return isPurpose ? target : undefined;
}
