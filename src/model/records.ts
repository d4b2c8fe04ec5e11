import type { Audited } from './breakage.js';
import type { Chain, SourceLocation } from './chain.js';
import type { Effect } from './effect.js';
import type { ElementFacts, Fingerprint } from './fingerprint.js';
import type { Observed } from './trial.js';
import type { RememberedStep, RememberedTest, StepKey, TestIdentity } from './memory.js';
import type { Reason } from './reasons.js';
import type { StepKind } from './step.js';

export const RECORD_VERSION = 1;

/** The name under which a test's record travels through Playwright's reports. The `_` hides it there. */
export const RECORD_ATTACHMENT = '_mendwright';

/** A step whose locator no longer finds its element. Typed values are redacted throughout. */
export interface BrokenStep {
  readonly key: StepKey;
  readonly kind: StepKind;
  /** As it ran, with the place where each link was made. */
  readonly locator: Chain;
  /** Where the first link that no longer matches was made. */
  readonly createdAt?: SourceLocation | undefined;
  readonly usedAt?: SourceLocation | undefined;
  readonly remembered: Fingerprint;
  readonly effect?: Effect | undefined;
  /** The element that was re-found, or else the closest one. */
  readonly present?: ElementFacts | undefined;
  readonly ruledOut: readonly { readonly element: ElementFacts; readonly reason: Reason }[];
}

/**
 * - `lost`: a remembered write, navigation, popup, download or change did not come, and nothing came instead.
 * - `extra-write`: the remembered effect came, and a write beside it was stopped.
 * - `other-write`: a write in its place was stopped.
 * - `page-differs`: the page changed in another way, or went elsewhere.
 * - `error`: a request failed.
 * - `not-done`: Playwright could not perform the action.
 */
export type ProofFailure = 'lost' | 'extra-write' | 'other-write' | 'page-differs' | 'error' | 'not-done';

export interface Heal extends BrokenStep {
  /** What `mendwright reject` takes. It is the id that a proposal of this heal would have. */
  readonly id: string;
  /** Confirmed in the page. Links kept from `locator` still have their `at`. */
  readonly better: Chain;
  /** `better` is the written locator in another spelling. */
  readonly respelled?: boolean | undefined;
  /** Why the policy allowed it. */
  readonly allowedBecause: string;
  readonly proven: boolean;
  /** What the step did, or failed to do. */
  readonly proof: string;
  /** For an action that is not proven. */
  readonly failure?: ProofFailure | undefined;
  readonly tookMs: number;
  /** Names this heal in the cache of earlier heals. */
  readonly cache: { readonly key: string; readonly signature: string };
}

export interface Refusal extends BrokenStep {
  readonly reason: Reason;
  /** The reason in this step's own terms, such as the word that its locator lost. */
  readonly detail?: string | undefined;
  readonly proposal?: { readonly id: string; readonly better: Chain; readonly reason: string } | undefined;
}

export interface Learnt extends RememberedTest {
  readonly file: string;
  /** The variant under which the test was remembered before its project was renamed. That memory is dropped. */
  readonly formerVariant?: string | undefined;
}

/** The known steps of a test that a green run looked at again. */
export interface Looked extends TestIdentity {
  readonly file: string;
  readonly steps: readonly RememberedStep[];
  /** How many known steps the next run passes over. */
  readonly nextStart: number;
}

/** What one run of one test, or of one `beforeAll` or `afterAll` hook, has to tell. */
export interface TestRecord extends TestIdentity {
  readonly version: typeof RECORD_VERSION;
  readonly file: string;
  readonly retry: number;
  /** An ISO date. */
  readonly finishedAt: string;
  readonly passed: boolean;
  /** What it learnt replaces what was known, as `MENDWRIGHT=record` asks. */
  readonly relearns: boolean;
  /** Steps in the order in which they ran. A step that memory knows already is there by its key alone. */
  readonly learnt: readonly Learnt[];
  readonly looked?: readonly Looked[] | undefined;
  readonly heals: readonly Heal[];
  readonly refusals: readonly Refusal[];
  readonly warnings: readonly string[];
  /** Only in a run that `mendwright heal` started. */
  readonly observed?: Observed | undefined;
  /** Only in a run that `mendwright audit` started. */
  readonly audited?: Audited | undefined;
}
