// `a > b`, like `a/b` in an XPath, says that nothing stands between the two.
import { type Argument, type Chain, isNestedChain, isOptions, link, type Link, printChain } from '../../model/chain.js';
import { parseCss, pseudosAround } from './parse-css.js';
import { linksOf, type Segment } from './segment.js';
import { branchesOf } from './segments.js';
import { selectorParts } from './split.js';

/** The segment as it would match anywhere in its scope, and not only as a child. */
export function atAnyDepth(segment: Segment): Segment {
  const [selector] = segment.base.args;
  if (segment.base.method !== 'locator' || typeof selector !== 'string' || segment.sideways) return segment;
  const anywhere = selector.replace(/^:scope > /, '').replace(/^xpath=\.\//, '//');
  return anywhere === selector ? segment : { ...segment, base: { ...segment.base, args: [anywhere] } };
}

export const isChildStep = (segment: Segment): boolean => atAnyDepth(segment) !== segment;

/** For a `>` inside `:has` and its like. Under `:not` a wrapper makes a locator match more, so that one stays. */
function conditionsAtAnyDepth(css: string): string {
  const root = /\(.*>/s.test(css) ? parseCss(css) : undefined;
  root?.walkCombinators((combinator) => {
    const around = pseudosAround(combinator);
    if (combinator.value === '>' && around.length > 0 && around.every(({ name }) => name !== ':not'))
      combinator.toString = () => ' ';
  });
  return root?.toString() ?? css;
}

function withLooseConditions(written: Link): Link {
  const loosen = (argument: Argument): Argument => {
    if (typeof argument === 'string' && written.method === 'locator')
      return selectorParts(argument)
        .map(({ before, lead, engine, body }) => before + lead + (engine === 'css' ? conditionsAtAnyDepth(body) : body))
        .join('');
    if (!isOptions(argument) || !isNestedChain(argument['has'])) return argument;
    const { chain } = argument['has'];
    return { ...argument, has: { chain: throughWrappers(chain) ?? chain } };
  };
  return { ...written, args: written.args.map(loosen) };
}

const looseLinksOf = (segment: Segment): Chain => linksOf([atAnyDepth(segment)]).map(withLooseConditions);

/** The segments that a wrapper can keep from matching, by a `>` before them or in one of their conditions. */
export const childStepsIn = (chain: Chain): Segment[] =>
  branchesOf(chain)
    .flat()
    .filter((segment) => printChain(looseLinksOf(segment)) !== printChain(linksOf([segment])));

/** The locator that would also match through wrappers. Undefined for one that does so already. */
export function throughWrappers(chain: Chain): Chain | undefined {
  const [first, ...others] = branchesOf(chain).map((branch) => branch.flatMap(looseLinksOf));
  return first && childStepsIn(chain).length > 0
    ? [...first, ...others.map((other) => link('or', { chain: other }))]
    : undefined;
}
