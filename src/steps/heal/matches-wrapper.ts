import { callPage } from '../../browser/page-call.js';
import { enter, locate } from '../../locators/locate.js';
import type { Step } from '../core/step.js';

/** Whether the locator of a failed step matches one element that takes no input at all, so that nothing was dispatched. */
export async function matchesWrapper({ call }: Step): Promise<boolean> {
  const { needs } = call.use;
  const place = needs && needs !== 'pointer' && (await enter(call.frame, call.chain));
  return !!place && (await callPage(place.frame, 'isWrapper', null, locate(place.frame, place.local))) === true;
}
