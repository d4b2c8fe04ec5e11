import type { Page } from '@playwright/test';
import { mainHeading, type ViewElement } from '../../model/view.js';
import { lookAt, ordinalWord, quote, variablesIn } from '../../english/engine.js';

/** A page at one moment. */
export interface Screen {
  readonly url: URL;
  readonly elements: readonly ViewElement[];
  readonly heading: ViewElement | undefined;
  /** What a person would call it. */
  readonly name: string;
}

export async function screenOf(page: Page, testIdAttribute = 'data-testid'): Promise<Screen> {
  const elements = (await lookAt(page, testIdAttribute))?.elements ?? [];
  const url = new URL(page.url());
  const heading = mainHeading(elements);
  return { url, elements, heading, name: (heading?.text ?? elements[0]?.view.title) || url.pathname };
}

/** The path, with the route of an app that keeps it in the fragment. */
export const routeOf = ({ pathname, hash }: URL): string =>
  pathname + (/^#!?\//.test(hash) ? hash.replace(/\?.*/, '') : '');

const MAX_QUOTATION = 80;

/** A page's text must not turn into a variable, a comment or the end of its quotation once it stands in a case. */
export const isQuotable = (text: string | undefined): text is string =>
  text !== undefined &&
  /[\p{L}\p{N}]/u.test(text) &&
  text.length <= MAX_QUOTATION &&
  !/[`\\\p{Cc}]|<[!/a-z]|-->|\]\(/iu.test(text) &&
  variablesIn(text).length === 0;

export const nameOf = (element: ViewElement): string => element.name ?? element.label ?? element.text ?? '';

/** "Cart 2" is the same link as "Cart 0". */
export const withoutCount = (name: string): string => name.replace(/(?<=\p{L})\s*\(?\d+\)?$/u, '');

const NOUNS: Readonly<Record<string, string>> = {
  link: 'link',
  button: 'button',
  tab: 'tab',
  checkbox: 'checkbox',
  radio: 'radio button',
};

/** Such as `the second "Remove" button`. */
export function phraseFor(element: ViewElement, name = nameOf(element)): string {
  const twins = element.view.elements.filter(
    (other) => other.role === element.role && nameOf(other) === nameOf(element) && other.tag === element.tag,
  );
  const isAmbiguous = twins.some(({ href }) => !href || href !== element.href) && twins.length > 1;
  const noun =
    element.accepts === 'option' ? 'dropdown' : element.accepts === 'text' ? 'field' : NOUNS[element.role ?? ''];
  return ['the', isAmbiguous && ordinalWord(twins.indexOf(element)), quote(name), noun].filter(Boolean).join(' ');
}
