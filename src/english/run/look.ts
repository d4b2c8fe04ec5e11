import type { Frame, Page } from '@playwright/test';
import { outOfSight } from '../../hook/english-support.js';
import type { Chain } from '../../model/chain.js';
import { entryTo, isOnShow } from '../../locators/locate.js';
import { prepareContext } from '../../browser/init-script.js';
import { inventoryOf } from '../../browser/page-call.js';
import type { Scope } from '../ground/scopes.js';
import { viewOf, type View } from '../../model/view.js';

const MAX_FRAMES = 8;

/** Everything on show, in every frame. Undefined while the page is between two documents. */
export async function lookAt(page: Page, testIdAttribute: string): Promise<Scope | undefined> {
  const views: View[] = [];
  const visit = async (frame: Frame, entry: Chain): Promise<void> => {
    const inventory = await inventoryOf(frame, testIdAttribute);
    if (!inventory) return;
    views.push(viewOf(inventory, entry));
    for (const child of inventory.elements.some(({ tag }) => tag === 'iframe') ? frame.childFrames() : []) {
      const chain = views.length < MAX_FRAMES && (await isOnShow(child)) && (await entryTo(child, false));
      if (chain) await visit(child, [...entry, ...chain]);
    }
  };
  await outOfSight(page, async () => {
    await prepareContext(page.context());
    await visit(page.mainFrame(), []);
  });
  return views.length > 0 ? { elements: views.flatMap(({ elements }) => elements), path: [] } : undefined;
}
