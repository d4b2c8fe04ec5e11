import type { Frame } from '@playwright/test';
import { type Chain, link } from '../model/chain.js';
import type { Relatives } from '../model/page-api.js';
import { markSelector } from '../browser/isolated-world.js';
import { callPage } from '../browser/page-call.js';

let marks = 0;

/** Points a locator at exactly the elements that were vetted, and leaves nothing on them. */
export class Mark {
  readonly #token = `m${++marks}`;
  readonly frame: Frame;
  readonly chain: Chain = [link('locator', markSelector(this.#token))];

  constructor(frame: Frame) {
    this.frame = frame;
  }

  /** Returns how many elements now carry the mark. */
  async put(refs: readonly number[], relatives: Relatives = 'self'): Promise<number> {
    return (await callPage(this.frame, 'mark', { token: this.#token, refs, relatives })) ?? 0;
  }

  /** The page answers in order, so the next step need not wait for this. */
  remove(): void {
    this.put([]).catch(() => undefined);
  }
}
