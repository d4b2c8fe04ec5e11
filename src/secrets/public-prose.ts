// For the sentences in defects, decisions and other committed files, which quote pages.
import { withoutDigests } from '../model/plain-text.js';
import { pathPattern } from './path-pattern.js';
import { replacePrivateShapes } from './shapes.js';

/** Whether a text stands in a file that is committed anyway, such as the test. */
export type IsPublic = (text: string) => boolean;

const NAMED_ROLE =
  '(?:button|link|heading|tab|menuitem|option|checkbox|radio|switch|slider|textbox|searchbox|combobox|spinbutton|dialog)';
/** What comes before an element's own name or hook, or before a property in a script's error. */
const BEFORE_OWN_NAME = new RegExp(
  `(?:\\b${NAMED_ROLE} |\\b(?:getBy(?:Role|Label|Placeholder|TestId)|locator)\\(|'${NAMED_ROLE}', \\{ name: |\\((?:reading|setting) )$`,
);
/** A string, which an error may cut off, the text in a tag, and a line of a diff. */
const QUOTATION =
  /(?<=(?<!\w)")(?:\\.|[^"\\])*(?:"|$)|(?<=(?<!\w)')(?:\\.|[^'\\\n])*'|(?<=[\w"/]>)[^<\n]+(?=<|…)|(?<=^\+ ).+/gm;
const SHORT_FIGURE = /^\d{1,3}(?:,\d{3})?(?:[.,]\d{1,2})?$/;
const WORD = /\{\{[^}]*\}\}|\\[nt]|https?:\/\/[^\s"']+|[\p{L}\p{M}\p{N}]+(?:[.,]\p{N}+)*/gu;

function publicWords(text: string, isPublic: IsPublic): string {
  if (isPublic(text.replace(/["']$/, ''))) return text;
  return withoutPrivateShapes(text, isPublic)
    .replace(WORD, (word) => {
      if (word.includes('://')) return pathPattern(word);
      return /^[{\\]/.test(word) || SHORT_FIGURE.test(word) || isPublic(word) ? word : '…';
    })
    .replace(/…(?:[ .,-]*…)+/g, '…');
}

export const withoutPrivateShapes = (text: string, isPublic: IsPublic): string =>
  replacePrivateShapes(withoutDigests(text), (found) => (isPublic(found) ? found : '…'));

/**
 * Of what the text quotes, only short figures and the words that are public already stay, and with `ownNames` what
 * elements are called. What is shaped like something private goes wherever it stands.
 */
export function publicProse(text: string, isPublic: IsPublic, ownNames = true): string {
  let result = '';
  let from = 0;
  const quotation = new RegExp(QUOTATION);
  for (let found = quotation.exec(text); found; found = quotation.exec(text)) {
    const { 0: quoted, index } = found;
    const isOwnName = ownNames && BEFORE_OWN_NAME.test(text.slice(Math.max(0, index - 40), index - 1));
    result += text.slice(from, index) + (isOwnName ? quoted : publicWords(quoted, isPublic));
    from = index + quoted.length;
    // The closing quote must not open the next string.
    quotation.lastIndex = from + 1;
  }
  return withoutPrivateShapes(result + text.slice(from), isPublic);
}
