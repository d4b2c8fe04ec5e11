import { link, type Chain, type Pattern } from '../../model/chain.js';
import type { ResolvedCheck } from '../../model/resolved-step.js';
import { withVisible } from './locate.js';
import type { StepContext } from './step-context.js';

export const assert = (
  context: StepContext,
  matcher: ResolvedCheck['matcher'],
  locator: Chain | undefined,
  args: ResolvedCheck['args'] = [],
  negated?: boolean,
): Promise<void> => context.perform({ kind: 'check', matcher, locator, args, negated: negated || undefined });

export const assertShown = (context: StepContext, chain: Chain): Promise<void> =>
  assert(context, 'toBeVisible', [...withVisible(chain), link('first')]);

export const assertNone = (context: StepContext, chain: Chain): Promise<void> =>
  assert(context, 'toHaveCount', chain, [0]);

/** Of the page's address or title. */
export const assertPage = (
  context: StepContext,
  part: 'URL' | 'Title',
  expected: Pattern,
  negated?: boolean,
): Promise<void> => assert(context, `toHave${part}`, undefined, [expected], negated);
