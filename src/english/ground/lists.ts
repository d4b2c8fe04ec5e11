import type { ViewElement } from '../../model/view.js';
import { hasQuotation, shape } from '../read/quotes.js';
import { type Collection, collectionsIn, isAnyItem, possibleCollections, tableAround } from './collections.js';
import { withoutArticle } from './description.js';

/** What words such as "the list", "the results" or "the table of orders" say. */
export interface ListPhrase {
  readonly noun: string;
  readonly form: 'list' | 'table' | undefined;
  /** It has no word of the app's own, so nothing but a list can be meant. */
  readonly isVague: boolean;
}

const listPhrase = shape(
  '(?:(?<before>.+) )?(?<form>list|listing|table|grid)(?: of (?:the |all )?(?<after>.+))?|(?<plural>[a-z ]+s)',
);

export function readListPhrase(phrase: string): ListPhrase | undefined {
  const { before, form, after, plural } = (hasQuotation(phrase) ? undefined : listPhrase(withoutArticle(phrase))) ?? {};
  if ((!form && !plural) || /\b(?:in|of|under|for|on|from)\b/i.test(before ?? plural ?? '')) return undefined;
  const isTable = /table|grid/i.test(form ?? '');
  const noun = before ?? after ?? plural ?? (isTable ? 'rows' : 'entries');
  return { noun, form: form ? (isTable ? 'table' : 'list') : undefined, isVague: isAnyItem(noun) };
}

/** Every list that the phrase could mean. `all` keeps those that the page's own "no results" speaks against. */
export function listsMeant({ noun, form }: ListPhrase, elements: readonly ViewElement[], all = false): Collection[] {
  const lists = (all ? possibleCollections : collectionsIn)(elements, noun);
  return form === 'table' ? lists.filter(({ holder }) => tableAround(holder)) : lists;
}

/** A table's header belongs to "the table", and not to "the results". */
export const boxOf = ({ holder }: Collection, { form }: ListPhrase): ViewElement =>
  (form === 'table' ? tableAround(holder) : undefined) ?? holder;
