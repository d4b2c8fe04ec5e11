import type { Chain } from '../../model/chain.js';
import type { ResolvedStep } from '../../model/resolved-step.js';
import type { Phrase } from '../read/intent.js';
import type { Afresh } from '../resolve/step-context.js';

export type Means = 'memory' | 'built-in' | 'embeddings' | 'model';

/** How one step was understood. */
export interface Resolution {
  readonly means: Means;
  /** The calls that it made, in order. */
  readonly calls: readonly ResolvedStep[];
  /** The calls are made only if this appears. */
  readonly when?: Chain | undefined;
  /** Its condition did not hold. */
  readonly skipped?: boolean | undefined;
  /** It did the next step's work too, as "click Save and close" may. */
  readonly absorbsNext?: boolean | undefined;
  /** Its calls do not say all that it checked, so they are not remembered. */
  readonly afresh?: Afresh | undefined;
  /** What "it" stands for afterwards. */
  readonly mentioned?: readonly Phrase[] | undefined;
}

/** Playwright waits for an element, but "the first result" and "no error" are there before the page has answered. */
export const needsSettledPage = (call: ResolvedStep): boolean =>
  call.kind === 'check'
    ? call.negated === true || call.matcher === 'toHaveCount'
    : call.locator?.some(({ method }) => /^(?:first|last|nth)$/.test(method)) === true;
