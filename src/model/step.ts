import type { Chain } from './chain.js';
import type { Input } from './fingerprint.js';
import type { WrittenHook } from './hook.js';

/**
 * - `action` changes the page, and a heal of it needs a proof.
 * - `presence` checks that the element is there. `check` and `read` are about its value or state.
 * - `absence` and `probe` accept a missing element, so they never start a heal.
 */
export type StepKind = 'action' | 'presence' | 'check' | 'read' | 'absence' | 'probe';

/** What a step does with its element, as far as finding it again is concerned. */
export interface StepUse {
  readonly action: string;
  readonly kind: StepKind;
  /** The step is about the element's text, so that text may not help to find it. */
  readonly aboutText?: boolean | undefined;
  /** An absence check or probe that a hidden element satisfies. */
  readonly aboutVisibility?: boolean | undefined;
  /** The step may well change nothing, as `evaluate` may. */
  readonly effectOptional?: boolean | undefined;
  /** The step is about all the matches together. */
  readonly collection?: boolean | undefined;
  /** What the element must be able to take. */
  readonly needs?: Input | 'pointer' | undefined;
  /** The hooks that a negated matcher says the element lacks. */
  readonly deniedHooks?: readonly WrittenHook[] | undefined;
  /** The wordings and other attribute values that it denies, each as a locator that would find it. */
  readonly deniedContent?: readonly Chain[] | undefined;
  /** The texts or values that a check expects. */
  readonly expected?: readonly string[] | undefined;
  /** The texts or patterns that a partial matcher looks for. */
  readonly partial?: readonly (string | RegExp)[] | undefined;
}
