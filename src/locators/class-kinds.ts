// What a class is for, by its form and by how the page uses it. No library is known by name.
import { withoutGenerated, wordsOfName } from '../match/hooks/words.js';
import { readsAsState } from '../match/tokens.js';
import type { ClassUse } from '../model/locator-evidence.js';

/** A prefix is a library's once it stands before this many different words. */
const LIBRARY_PARTS = 6;
/** Or before fewer, in this many classes that cover most of the page. */
const LIBRARY_CLASSES = 8;
/** A prefix this short may be in the page's text by chance. */
const SHORT_PREFIX = 3;
const UNRELATED_TAGS = 4;
const UTILITY_DECLARATIONS = 3;

export type ClassKind = 'generated' | 'state' | 'library' | 'styling' | 'meaningful';

export const namesState = (name: string): boolean =>
  readsAsState(name) || wordsOfName(name).some((word, index, all) => /^(?:is|has)$/.test(word) && !!all[index + 1]);

/** An app names its classes after what it shows. A library puts one word, which no user sees, before all its parts. */
function isOfLibrary([prefix = '']: readonly string[], { family, familyShare, isInText }: ClassUse): boolean {
  if (isInText && prefix.length > SHORT_PREFIX) return false;
  const parts = new Set(family.flatMap((name) => wordsOfName(name)[1] ?? []));
  return parts.size >= LIBRARY_PARTS || (family.length >= LIBRARY_CLASSES && familyShare > 0.5);
}

/** It declares little and is named after that, as `text-center` is, or abbreviates it, as `w-full` does. */
function isUtility(words: readonly string[], { declarations }: ClassUse): boolean {
  if (declarations.length === 0 || declarations.length > UTILITY_DECLARATIONS) return false;
  const declared = wordsOfName(declarations.join(' ').replace(/(?:var|url)\([^)]*\)/g, ''));
  return (words[0] ?? '').length <= 2 || words.some((word) => declared.includes(word));
}

/** Without `use`, only the name is judged. */
export function classKind(name: string, use?: ClassUse): ClassKind {
  const words = wordsOfName(name);
  if (name.includes('*') || withoutGenerated(name) !== name) return 'generated';
  if (namesState(name)) return 'state';
  if (use && isOfLibrary(words, use)) return 'library';
  // A number is a step on a scale: `mt-4`, `col-6`.
  const isStyling = /\d|[^\w-]/.test(name) || (use && (use.tags >= UNRELATED_TAGS || isUtility(words, use)));
  return isStyling ? 'styling' : 'meaningful';
}

/** One of several with the same first word on an element, as `btn-primary` is beside `btn`. Mostly they choose a look. */
export const isVariant = (name: string, siblings: readonly string[]): boolean =>
  siblings.some((other) => !other.startsWith(name) && wordsOfName(other)[0] === wordsOfName(name)[0]);
