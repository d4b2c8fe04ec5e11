// What green runs have lately seen of known steps. It is private, because one run cannot tell a reworded text from a
// random one: only a change that lasts is written to memory.
import { keyText } from '../match/align.js';
import { identityText } from '../match/merge-memory.js';
import { changesIn, mayHaveSlid, withoutPassingTexts } from '../match/refresh.js';
import { groupBy } from '../model/group-by.js';
import type { RememberedStep, RememberedTest, StepKey, TestIdentity } from '../model/memory.js';
import type { TestRecord } from '../model/records.js';
import { CACHE_VERSION, cachePath } from './cache.js';
import { contentHash } from './content-hash.js';
import { parseVersioned } from './json-lines.js';
import { asStored, withoutLayout, withStoredTexts } from './memory-format.js';
import { listMemory, readSpecMemory } from './read-memory.js';
import { readText } from './read-text.js';
import { changesWithLayout } from './write-memory.js';
import { writeChange, writeText } from './write-text.js';

/** In this many runs in a row a change must be seen. Each time that a step wavers, it needs as many more. */
const LASTING_RUNS = 3;

interface PendingChange {
  /** Sums up the remembered step that it would replace. */
  readonly base: string;
  /** Sums up what is different. */
  readonly signature: string;
  readonly runs: number;
  readonly seenAt: string;
  /** What heals go by meanwhile. */
  readonly step: RememberedStep;
}

interface StepLooks {
  readonly wavers: number;
  readonly pending?: PendingChange | undefined;
}

interface StoredLooks {
  readonly steps: [string, StepLooks][];
  readonly starts: [string, number][];
}

type Named = TestIdentity & { readonly file: string };

const looksPath = (root: string): string => cachePath(root, 'looks.json');
const testName = (test: Named): string => contentHash(test.file + identityText(test), 12);
const stepName = (test: Named, key: StepKey): string => contentHash(testName(test) + keyText(key), 12);
const baseOf = (step: RememberedStep): string => contentHash(withoutLayout([step.fingerprint, step.effect]));

export class Looks {
  readonly #text: string | undefined;
  readonly #steps: Map<string, StepLooks>;
  readonly #starts: Map<string, number>;

  constructor(private readonly root: string) {
    this.#text = readText(looksPath(root));
    const stored = parseVersioned<StoredLooks>(this.#text, CACHE_VERSION);
    this.#steps = new Map(stored?.steps);
    this.#starts = new Map(stored?.starts);
  }

  /** How many of the test's known steps to pass over, so that each gets its turn. */
  startOf(test: Named): number {
    return this.#starts.get(testName(test)) ?? 0;
  }

  /** Whether the step has changed for the first time, and waits to be seen so again. */
  awaitsConfirmation(test: Named, known: RememberedStep): boolean {
    return !!this.#pending(test, known) && this.#steps.get(stepName(test, known))?.wavers === 0;
  }

  /** The step as the last green run on this machine saw it. */
  latest(test: Named, known: RememberedStep): RememberedStep {
    return this.#pending(test, known)?.step ?? known;
  }

  noteStart(test: Named, start: number): void {
    if (start > 0) this.#starts.set(testName(test), start);
    else this.#starts.delete(testName(test));
  }

  /** Takes one run's looks at a step. Returns what memory should hold. */
  weigh(test: Named, known: RememberedStep, looks: readonly RememberedStep[], seenAt: string): RememberedStep {
    const name = stepName(test, known);
    const pending = this.#pending(test, known);
    if (pending && pending.seenAt >= seenAt) return known;
    const changes = looks.map((look) => changeIn(test, known, look));
    const change = changes.every((each) => each?.signature === changes[0]?.signature) ? changes[0] : undefined;
    const hasWavered = pending ? pending.signature !== change?.signature : !change && changes.some(Boolean);
    const wavers = (this.#steps.get(name)?.wavers ?? 0) + Number(hasWavered);
    const runs = pending && !hasWavered ? pending.runs + 1 : 1;
    if (change && runs >= LASTING_RUNS * (wavers + 1)) {
      this.#steps.set(name, { wavers: wavers + 1 });
      return change.lasting;
    }
    const now = change && { base: baseOf(known), signature: change.signature, runs, seenAt, step: change.meanwhile };
    if (now || wavers > 0) this.#steps.set(name, { wavers, pending: now });
    return known;
  }

  save(): void {
    const text = JSON.stringify({ version: CACHE_VERSION, steps: [...this.#steps], starts: [...this.#starts] });
    if (text !== this.#text) writeText(looksPath(this.root), text);
  }

  #pending(test: Named, known: RememberedStep): PendingChange | undefined {
    const pending = this.#steps.size > 0 ? this.#steps.get(stepName(test, known))?.pending : undefined;
    return pending && pending.base === baseOf(known) ? pending : undefined;
  }
}

function changeIn(
  { file, titles, variant }: Named,
  known: RememberedStep,
  look: RememberedStep,
): { signature: string; meanwhile: RememberedStep; lasting: RememberedStep } | undefined {
  const [seen] = withStoredTexts(file, { titles, variant, steps: [look] }).steps;
  const [steady] = asStored(file, { titles, variant, steps: [withoutPassingTexts(look)] }).steps;
  if (!seen || !steady || mayHaveSlid(known, seen)) return undefined;
  const { facts, changesEffect, replacesEffect } = changesIn(known, seen, steady);
  const withEffect = (isNew: boolean): RememberedStep => ({
    ...known,
    fingerprint: seen.fingerprint,
    effect: isNew ? seen.effect : known.effect,
  });
  if (facts.length === 0) return undefined;
  return {
    signature: contentHash(facts.join('\n')),
    meanwhile: withEffect(replacesEffect),
    lasting: withEffect(changesEffect),
  };
}

/** Weighs a run's looks, and writes the changes that have lasted. `records` are in order. Returns how many steps changed. */
export function foldLooks(root: string, records: readonly TestRecord[]): number {
  const looked = records.flatMap((record) =>
    (record.looked ?? []).map((each) => ({ ...each, seenAt: record.finishedAt })),
  );
  if (looked.length === 0) return 0;
  const [looks, listing] = [new Looks(root), listMemory(root)];
  let refreshed = 0;
  for (const [file, all] of groupBy(looked, (each) => each.file)) {
    const stored = readSpecMemory(root, file, listing);
    const before = refreshed;
    const tests = stored.memory.tests.map((test): RememberedTest => {
      const own = all.filter((each) => identityText(each) === identityText(test));
      const last = own.at(-1);
      if (!last) return test;
      looks.noteStart(last, last.nextStart);
      const seen = own.flatMap(({ steps }) => steps);
      const steps = test.steps.map((known) => {
        const atStep = known.fingerprint ? seen.filter((step) => keyText(step) === keyText(known)) : [];
        const step = atStep.length > 0 ? looks.weigh(last, known, atStep, last.seenAt) : known;
        if (step !== known) refreshed++;
        return step;
      });
      return { ...test, steps };
    });
    if (refreshed > before) changesWithLayout(root, stored, tests).forEach(writeChange);
  }
  looks.save();
  return refreshed;
}
