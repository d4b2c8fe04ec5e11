import type { Frame } from '@playwright/test';
import { countOf } from '../../locators/locate.js';
import { throughWrappers } from '../../match/chain/children.js';
import { splitAtFrames } from '../../match/chain/segments.js';
import { outlineOf } from '../../match/hooks/outline.js';
import type { Chain } from '../../model/chain.js';

/** The locator, or the same without its filter, if only a wrapper keeps it from matching. */
export async function wrappedPartOf(frame: Frame, chain: Chain): Promise<Chain | undefined> {
  const { local } = splitAtFrames(chain);
  for (const part of [local, outlineOf(local)]) {
    const loose = part && throughWrappers(part);
    // The two are counted in turn, so an element that is just leaving must not pass for a wrapped one.
    const isWrapped = async (): Promise<boolean> => !!loose && !!(await countOf(frame, loose));
    if (part && (await isWrapped()) && (await countOf(frame, part)) === 0 && (await isWrapped())) return part;
  }
  return undefined;
}
