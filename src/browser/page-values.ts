import type { Frame, Response } from '@playwright/test';
import { bodyFields } from '../match/body-fields.js';
import { answeredNames, isNumber, numbersInAddress, numbersInMarkup } from '../match/body-numbers.js';
import { valuesInMarkup } from '../match/markup-values.js';
import type { FieldValues } from '../model/page-api.js';
import { ask, callPage } from './page-call.js';
import { classify } from './requests.js';

const MAX_ANSWER_BYTES = 500_000;
const MAX_VALUES = 50_000;
const MAX_LENGTH = 60;

/** The texts that a page held or was sent, each with the place in the network log where it was first seen. */
export class PageValues {
  readonly #entered = new Map<string, number>();
  readonly #given = new Map<string, number>();

  async noteFields(frame: Frame, at: number, read?: FieldValues): Promise<void> {
    const { entered = [], given = [] } = read ?? (await ask(callPage(frame, 'fieldValues', null))) ?? {};
    note(this.#entered, entered, at);
    note(this.#given, given, at);
  }

  async noteMarkup(frame: Frame, at: number): Promise<void> {
    note(this.#given, valuesInMarkup((await ask(frame.content())) ?? ''), at);
  }

  async noteAnswer(response: Response, at: number): Promise<void> {
    const headers = response.headers();
    const request = response.request();
    const isJson = headers['content-type']?.includes('json');
    const isPage = request.isNavigationRequest() && headers['content-type']?.includes('html');
    if ((!isJson && !isPage) || Number(headers['content-length']) > MAX_ANSWER_BYTES) return;
    const text = (await response.text().catch(() => '')) ?? '';
    if (text.length > MAX_ANSWER_BYTES) return;
    const answer = { path: new URL(response.url()).pathname, isToWrite: classify(request).isWrite };
    const fields = isJson ? bodyFields(text) : numbersInMarkup(text);
    const names = fields.flatMap((field) => (isNumber(field.value) ? answeredNames(field, answer) : field.value));
    note(this.#given, names, at);
  }

  noteAddress(url: string, at: number): void {
    note(this.#given, numbersInAddress(url), at);
  }

  /** The name of an option that the test picked from a widget. */
  noteChoice(name: string, at: number): void {
    note(this.#given, [name, name.toLowerCase()], at);
  }

  wasEntered(text: string, before: number): boolean {
    return (this.#entered.get(text) ?? Infinity) <= before;
  }

  wasGiven(text: string, before: number): boolean {
    return (this.#given.get(text) ?? Infinity) <= before;
  }
}

function note(places: Map<string, number>, values: readonly unknown[], at: number): void {
  for (const value of values)
    if (typeof value === 'string' && value.length <= MAX_LENGTH && places.size < MAX_VALUES)
      places.set(value, Math.min(at, places.get(value) ?? at));
}
