import { randomUUID } from 'node:crypto';
import type { Frame } from '@playwright/test';
import type { Box, ElementFacts } from '../../model/fingerprint.js';
import type { Shot } from '../../model/observations.js';
import { lettersAndDigits } from '../../model/plain-text.js';
import type { Survey } from '../../model/survey.js';
import { ask, callPage } from '../page-call.js';

/** A screenshot that is not masked yet, with what the page showed just before and after it. */
export interface Photo {
  readonly name: string;
  readonly takenAt: string;
  readonly png: Buffer;
  readonly before: Survey;
  readonly after: Survey;
}

/** A page's box and a viewport's box are rounded separately. */
const SLACK = 1;

/** Undefined where the element is out of view, or the page did not hold still. */
export async function takePhoto(
  frame: Frame,
  element: ElementFacts | undefined,
  timeout: number,
): Promise<Photo | undefined> {
  const before = await callPage(frame, 'survey', null);
  if (!before || before.zoomed || (element && !boxIn(before, element))) return undefined;
  const png = await screenshot(frame, timeout);
  const after = png && (await callPage(frame, 'survey', null));
  if (!png || !after) return undefined;
  const stood = ({ url, size, scroll, filled }: Survey): string => JSON.stringify([url, size, scroll, filled]);
  if (stood(before) !== stood(after) || (element && !boxIn(after, element))) return undefined;
  return { name: randomUUID(), takenAt: new Date().toISOString(), png, before, after };
}

/** A screenshot that a navigation overtakes can hang until its timeout, and hold up the page's later ones. */
async function screenshot(frame: Frame, timeout: number): Promise<Buffer | undefined> {
  const page = frame.page();
  const overtaken = new AbortController();
  const giveUp = (navigated: Frame): void => {
    if (navigated === frame) overtaken.abort();
  };
  page.on('framenavigated', giveUp);
  // Playwright's own masks, and its hiding of the caret, would change the page.
  const png = await ask(page.screenshot({ caret: 'initial', scale: 'css', timeout, signal: overtaken.signal }));
  page.off('framenavigated', giveUp);
  return png;
}

/** Where the survey has this element. Its texts tell it from one that has merely the same place in another test. */
function boxIn({ scroll, size, elements, texts }: Survey, { tag, box, text, item }: ElementFacts): Box | undefined {
  if (!box) return undefined;
  const sought = [box[0] - scroll[0], box[1] - scroll[1], box[2], box[3]];
  const [, found] =
    elements.find(
      ([name, other]) => name === tag && other.every((n, at) => Math.abs(n - (sought[at] ?? 0)) <= SLACK),
    ) ?? [];
  if (!found) return undefined;
  const shown = lettersAndDigits(texts.map(([each]) => each).join(''));
  const fits = found[1] >= 0 && found[1] + found[3] <= size[1];
  const parts = (fits ? [text, item?.texts[0]] : []).flatMap((each) => each?.split(/\{\{[^}]*\}\}/) ?? []);
  return parts.every((part) => shown.includes(lettersAndDigits(part))) ? found : undefined;
}

export type Scene = Omit<Photo, 'png' | 'after'>;

export function shotIn({ name, takenAt, before }: Scene, element: ElementFacts | undefined): Shot {
  return { picture: name, size: before.size, box: element && boxIn(before, element), takenAt };
}
