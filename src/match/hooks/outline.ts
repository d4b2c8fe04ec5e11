import { type Chain, isOptions, type Link, printChain } from '../../model/chain.js';

const PICKS_BY_CONTENT = new Set(['has', 'hasText']);

/**
 * The locator up to the link that picks among its matches by their content, such as `#team .row` of the row for Bob.
 * Undefined for a locator that picks nothing so.
 */
export function outlineOf(chain: Chain): Chain | undefined {
  const picks = ({ args }: Link): boolean =>
    args.some((each) => isOptions(each) && Object.keys(each).some((name) => PICKS_BY_CONTENT.has(name)));
  const at = chain.findIndex(picks);
  const picker = chain[at];
  if (!picker) return undefined;
  const own = picker.method === 'filter' ? [] : [{ ...picker, args: picker.args.filter((each) => !isOptions(each)) }];
  const outline = [...chain.slice(0, at), ...own];
  return printChain(outline) ? outline : undefined;
}
