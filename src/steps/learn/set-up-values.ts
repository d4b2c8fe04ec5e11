import type { Owner } from './test-memory.js';

/** What one worker's `beforeAll` hooks and fixtures handed to the app. The pages of later tests may show it. */
export class SetUpValues {
  readonly #ofFixtures = new Set<string>();
  readonly #ofHooks = new Map<string, Set<string>>();

  /** `spec` is the file whose test or hook is running. What a test hands over by itself is not kept. */
  note(owner: Owner, spec: string, texts: readonly string[]): void {
    if (owner.phase !== 'beforeAll') return;
    if (!this.#ofHooks.has(spec)) this.#ofHooks.set(spec, new Set());
    for (const text of texts) (owner.file === spec ? this.#ofHooks.get(spec) : this.#ofFixtures)?.add(text);
  }

  seenBy(spec: string): string[] {
    return [...this.#ofFixtures, ...(this.#ofHooks.get(spec) ?? [])];
  }
}
