import type { Page } from '@playwright/test';
import type { Scope } from '../ground/scopes.js';
import type { Phrase } from '../read/intent.js';
import type { ResolvedStep } from '../../model/resolved-step.js';

export type Afresh = 'reading' | 'judgement';

/** What resolving a step can use. Some steps take several calls, and look again between them. */
export interface StepContext {
  readonly page: Page;
  /** The address that tests start at. */
  readonly home?: string | undefined;
  /** The page as it was at earlier steps, and those steps' words. */
  readonly earlier: { readonly scopes: readonly Scope[]; readonly text: string };
  /** Looks at the page until `read` finds something, or the time is up. */
  until<T>(read: (scope: Scope) => T | undefined, patience?: number): Promise<{ found?: T | undefined; scope: Scope }>;
  perform(step: ResolvedStep): Promise<void>;
  /** The caller only wants to know a text check's subject, so the first call is made on that element itself. */
  readonly wantsSubject?: boolean | undefined;
  /** Says in plain words what the step looked at, and what it found. */
  tell(account: string): void;
  /** No remembered call could stand for this reading, or for this judgement, so each run makes it again. */
  doAfresh(what: Afresh): void;
  /** The values that earlier steps noted, by name. */
  readonly notes: Map<string, { readonly target: Phrase; readonly text: string }>;
  /** The ways to say a phrase without "it" or "that", likeliest first. A phrase without them is its own. */
  spellOut(phrase: Phrase): readonly Phrase[];
  /** Says what a later "it" stands for. */
  mention(phrase: Phrase): void;
}
