import type { Page } from '@playwright/test';
import { lookAt, variablesIn } from '../../english/engine.js';
import { mainHeading, type ViewElement } from '../../model/view.js';
import { hasPrivateShape } from '../../secrets/shapes.js';
import type { Marks } from './marks.js';

/** A page at one moment. */
export interface Screen {
  readonly url: URL;
  readonly elements: readonly ViewElement[];
  readonly heading: ViewElement | undefined;
  /** What a person would call it. */
  readonly name: string;
  readonly marks: Marks;
}

export async function screenOf(page: Page, marks: Marks, testIdAttribute = 'data-testid'): Promise<Screen> {
  const elements = (await lookAt(page, testIdAttribute))?.elements ?? [];
  const url = new URL(page.url());
  const heading = mainHeading(elements);
  return { url, elements, heading, name: (heading?.text ?? elements[0]?.view.title) || url.pathname, marks };
}

/** The path, with the route of an app that keeps it in the fragment. */
export const routeOf = ({ pathname, hash }: URL): string =>
  pathname + (/^#!?\//.test(hash) ? hash.replace(/\?.*/, '') : '');

export const hasMoved = (before: Screen, after: Screen): boolean => routeOf(before.url) !== routeOf(after.url);

const MAX_QUOTATION = 100;

/** A page's text must not turn into a variable, a comment or the end of its quotation once it stands in a case. */
export const isQuotable = (text: string | undefined): text is string =>
  text !== undefined &&
  /[\p{L}\p{N}]/u.test(text) &&
  text.length <= MAX_QUOTATION &&
  !/[`\\\p{Cc}]|<[!/a-z]|-->|\]\(/iu.test(text) &&
  variablesIn(text).length === 0;

/** What an earlier exploration, or a test made from it, has left. */
const EARLIER_SAMPLE = /^(?:(?:Sam )?(?:Sample|Edited) (?:\p{L}+ ){0,2}|sample|edited)[a-z]{6}$/u;

/** It was in the app before exploring, and may stand in a file that is committed. */
export const isAppText = (text: string | undefined, { marks }: Screen): text is string =>
  isQuotable(text) && !marks.areIn(text) && !EARLIER_SAMPLE.test(text) && !hasPrivateShape(text);
