import { branchesOf } from '../../src/match/chain/segments.ts';
import { link } from '../../src/model/chain.ts';

export const SCREEN = { path: '/rota', heading: 'Rota' };
export const CLICK = { action: 'click', kind: 'action', needs: 'pointer' };
export const PRESENCE = { action: 'toBeVisible', kind: 'presence' };
export const TEXT = { action: 'toHaveText', kind: 'check', aboutText: true };
export const COUNT = { action: 'toHaveCount', kind: 'check', collection: true };
export const BUTTON = { tag: 'button', role: 'button', name: 'Publish', text: 'Publish' };

export const chainOf = (locator) => (typeof locator === 'string' ? [link('locator', locator)] : locator);

/**
 * A candidate, what is sought, and a look at the page. `was` and `now` are laid over `base`, `others` are further
 * candidates, and the rest is laid over what is sought.
 */
export function situation({ base = BUTTON, was, now, others = [], screen, locator = '#gone', use = CLICK, ...rest }) {
  const candidate = { ref: 1, ...base, ...now };
  const candidates = [candidate, ...others.map((other, index) => ({ ref: index + 2, ...base, ...other }))];
  const sought = {
    fingerprint: { ...base, screen: SCREEN, ...was },
    use,
    broken: branchesOf(chainOf(locator))[0],
    ...rest,
  };
  return [candidate, sought, { screen: { ...SCREEN, ...screen }, candidates, remainingTexts: [] }];
}
