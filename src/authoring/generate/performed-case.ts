import type { CaseStep } from '../../cases/case.js';
import type { ResolvedAction, ResolvedStep } from '../../model/resolved-step.js';
import type { Chain, Pattern } from '../../model/chain.js';

/** One case to perform. */
export interface CaseToPerform {
  readonly title: string;
  readonly steps: readonly CaseStep[];
  /** By a step's place in the case, what an agent did for it. Used where the step's own words fit nothing. */
  readonly shown?: Readonly<Record<number, readonly ResolvedAction[]>> | undefined;
}

export interface PerformJob {
  readonly kind: 'perform';
  readonly cases: readonly CaseToPerform[];
}

export type Concealment = 'transparent' | 'out of view';

/** A step or an expected result, and the calls that it took. */
export interface PerformedClause {
  readonly comment: string | undefined;
  readonly calls: readonly ResolvedStep[];
  /** The calls are made only if this appears. */
  readonly when?: Chain | undefined;
  /** The address of the app's answer to its last action. */
  readonly answer?: Pattern | undefined;
  /** `new`: it checks something that the last action brought about. `old`: it may have held before that action too. */
  readonly news?: 'new' | 'old' | undefined;
  /** What it expects to be shown was there before the last action, but could not be seen. */
  readonly revealed?: { readonly locator: Chain; readonly concealment: Concealment } | undefined;
  /** The case's words did not settle what to do. */
  readonly guess?: { readonly line: number; readonly by: 'an agent' | 'a model' } | undefined;
}

export const acts = ({ calls }: PerformedClause): boolean => calls.some(({ kind }) => kind === 'action');

export interface StepFailure {
  /** `contradicted`: the app does not do what the case says. `unclear`: the words do not say enough. */
  readonly kind: 'contradicted' | 'unclear';
  readonly line: number;
  readonly text: string;
  readonly message: string;
}

export interface PerformedCase {
  readonly clauses: readonly PerformedClause[];
  readonly failure?: StepFailure | undefined;
  readonly failedRequests: readonly string[];
  /** What stood for `{{unique}}`, and so stands in the calls. */
  readonly uniqueWord?: string | undefined;
}
