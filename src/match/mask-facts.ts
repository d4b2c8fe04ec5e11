import { mapTexts } from './map-texts.js';
import { holdsHook } from './fit-for-git.js';
import { revealed } from './reveal.js';
import type { LiveValues } from '../secrets/placeholders.js';

/** How the engine reads pages during one test or route. */
export interface ReadOptions {
  readonly live: LiveValues;
  readonly testIdAttribute: string;
}

const PATH_FIELDS = new Set(['path', 'href', 'navigations', 'popups']);
/** Other texts of a page become digests whoever made them. */
const PAGE_TEXT =
  /^(?:name|text|label|column|sections|dialog|headings?|frame|downloads|placeholder|title|alt|href|data-.*)$/;

const isPath = (text: string, field: string): boolean => PATH_FIELDS.has(field) && text !== '' && !/^#\w/.test(text);

export const pathOf = ({ live }: ReadOptions, url: string): string => live.pathOf(url);

/** Facts from the page, with placeholders for all that varies. */
export const masked = <T>({ live }: ReadOptions, facts: T): T =>
  mapTexts(facts, (text, field, { role, hostRole }) =>
    isPath(text, field)
      ? live.pathOf(text)
      : live.mask(text, (role ?? hostRole) === 'button' && (field === 'name' || field === 'text')),
  );

/** Masked facts at the end of a test, when all that it typed and handed to the app is known. */
export const withoutHanded = <T>({ live }: ReadOptions, facts: T): T =>
  mapTexts(facts, (text, field) => {
    if (isPath(text, field)) return live.pathOf(text);
    const isHook = /^(?:classes|trail|icon|prefixed|states)$/.test(field) || (field !== 'name' && holdsHook(field));
    const isPageText = isHook || PAGE_TEXT.test(field);
    return isPageText ? live.handed.digestIn(live.hideLate(text), isHook) : live.hideLate(text);
  });

/** Remembered facts, as this run would show them. A path may hold a token that only this run gives away. */
export const filled = <T>({ live }: ReadOptions, facts: T): T =>
  mapTexts(facts, (text, field) => (isPath(text, field) ? live.pathOf(text) : live.fill(text)));

/** Remembered facts, with those digests in clear that the masked facts `now` have the words for. */
export const recognised = <T>(readOptions: ReadOptions, remembered: T, now: unknown): T =>
  filled(readOptions, revealed(remembered, [now, filled(readOptions, now)]));

/** Facts that are about to be shown or logged. */
export const redacted = <T>({ live }: ReadOptions, facts: T): T => mapTexts(facts, (text) => live.redact(text));
