// `a > b`, like `a/b` in an XPath, says that nothing stands between the two.
import { type Chain, link } from '../../model/chain.js';
import { linksOf, type Segment } from './segment.js';
import { branchesOf } from './segments.js';

/** The segment as it would match anywhere in its scope, and not only as a child. */
export function atAnyDepth(segment: Segment): Segment {
  const [selector] = segment.base.args;
  if (segment.base.method !== 'locator' || typeof selector !== 'string' || segment.sideways) return segment;
  const anywhere = selector.replace(/^:scope > /, '').replace(/^xpath=\.\//, '//');
  return anywhere === selector ? segment : { ...segment, base: { ...segment.base, args: [anywhere] } };
}

export const isChildStep = (segment: Segment): boolean => atAnyDepth(segment) !== segment;

export const childStepsIn = (chain: Chain): Segment[] => branchesOf(chain).flat().filter(isChildStep);

/** The locator that would also match through wrappers. Undefined for one that does so already. */
export function throughWrappers(chain: Chain): Chain | undefined {
  const [first, ...others] = branchesOf(chain).map((branch) => linksOf(branch.map(atAnyDepth)));
  return first && childStepsIn(chain).length > 0
    ? [...first, ...others.map((other) => link('or', { chain: other }))]
    : undefined;
}
