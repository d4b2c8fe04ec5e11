// Runs, `heal` and decisions each know a part of the story. This joins the parts that are about one cause.
import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { causeOf } from '../../model/cause.js';
import { printChain, printLocation } from '../../model/chain.js';
import { getOrInsert } from '../../model/get-or-insert.js';
import { groupBy } from '../../model/group-by.js';
import { printTestName } from '../../model/patch.js';
import type { Failure } from '../../model/triage.js';
import type { Encounter, LoggedBreak } from '../../store/broken-log.js';
import { holdsTitles } from '../../store/test-source.js';
import type { Kept } from '../../store/triage.js';
import type { History } from '../read-history.js';
import { knownPatches, type KnownPatch } from './known-patches.js';

/** A logged step, with only the tests that met it at one place. */
export type Break = LoggedBreak & { readonly isOpen: boolean };

export interface Cause {
  readonly name: string;
  readonly breaks: Break[];
  readonly failures: (Failure & Kept)[];
  readonly patches: KnownPatch[];
}

export const idOf = (logged: LoggedBreak): string | undefined =>
  logged.outcome === 'refused' ? logged.step.proposal?.id : logged.step.id;

class Causes {
  readonly #byName = new Map<string, Cause>();
  readonly #mergedInto = new Map<Cause, Cause>();

  named(name: string): Cause {
    let cause = getOrInsert(this.#byName, name, () => ({ name, breaks: [], failures: [], patches: [] }));
    for (let next; (next = this.#mergedInto.get(cause));) cause = next;
    return cause;
  }

  join(name: string, otherName: string): void {
    const [cause, other] = [this.named(name), this.named(otherName)];
    if (cause === other) return;
    cause.breaks.push(...other.breaks);
    cause.failures.push(...other.failures);
    cause.patches.push(...other.patches);
    this.#mergedInto.set(other, cause);
  }

  get all(): Cause[] {
    return [...this.#byName.values()].filter((cause) => !this.#mergedInto.has(cause));
  }
}

export function gatherCauses(root: string, history: History): Cause[] {
  const causes = new Causes();
  const [byId, byPlace] = [new Map<string, string[]>(), new Map<string, [string, Break][]>()];
  const isThere = existenceOfTests(root);
  for (const logged of history.breaks) {
    for (const [place, all] of groupBy(logged.tests, (test) => causeOf(logged.step, test.createdAt))) {
      const open = all.filter((test) => !test.endedAt && isThere(test));
      const found = { ...logged, tests: open.length > 0 ? open : all, isOpen: open.length > 0 };
      // A heal is never hidden behind another step that the same link broke, and that was not healed.
      const name = `${logged.outcome === 'healed' ? 'healed' : 'broken'} ${place}`;
      causes.named(name).breaks.push(found);
      getOrInsert(byId, idOf(logged) ?? '', () => []).push(name);
      const at = all[0]?.createdAt;
      if (at) getOrInsert(byPlace, printLocation(at), () => []).push([name, found]);
    }
  }
  const breaksAt = (place: string, locator: string | undefined, tests: readonly string[]): string[] => {
    const here = (byPlace.get(place) ?? []).filter(([, found]) =>
      found.tests.some((test) => tests.includes(printTestName(test))),
    );
    const exact = here.filter(([, found]) => printChain(found.step.locator) === locator);
    const fitting = exact.length > 0 ? exact : here;
    const open = fitting.filter(([, found]) => found.isOpen);
    return (open.length > 0 ? open : fitting).map(([name]) => name);
  };

  for (const patch of knownPatches(history)) {
    causes.named(patch.id).patches.push(patch);
    const named = patch.ids.flatMap((id) => byId.get(id) ?? []);
    const isAboutLocator = named.length === 0 && patch.kind === 'locator';
    const beside = isAboutLocator
      ? breaksAt(`${patch.file}:${patch.line}`, patch.old, patch.tests.map(printTestName))
      : [];
    for (const name of [...named, ...beside]) causes.join(name, patch.id);
  }
  for (const failure of history.triage?.failures ?? []) {
    const patched = failure.patches.map((id) => causes.named(id)).filter(({ patches }) => patches.length > 0);
    // Each repair of a test with several broken steps is a cause of its own.
    if (failure.verdict === 'test-defect' && patched.length > 0) {
      for (const cause of patched) cause.failures.push(failure);
      continue;
    }
    const name = `verdict ${failure.verdict} ${failure.cause}`;
    causes.named(name).failures.push(failure);
    const { at = '', locator } = failure.evidence;
    // Without memory, no logged step ties a test that its patches mend to them.
    const isMended = failure.verdict === 'intent-change' && !failure.advice;
    const own = patched.filter(({ patches }) =>
      patches.every(({ kind, old }) => kind !== 'locator' || (isMended && old === locator)),
    );
    for (const other of [...breaksAt(at, locator, [printTestName(failure)]), ...own.map((cause) => cause.name)])
      causes.join(other, name);
  }
  return causes.all.filter(({ breaks, failures, patches }) => breaks.length + failures.length + patches.length > 0);
}

/** A test that was deleted or renamed never runs again to end what it met. */
export function existenceOfTests(root: string): (test: Pick<Encounter, 'file' | 'titles' | 'titleWritten'>) => boolean {
  const answers = new Map<string, boolean>();
  return (test) =>
    getOrInsert(answers, printTestName(test), () =>
      test.titleWritten ? holdsTitles(root, test.file, test.titles) : existsSync(resolve(root, test.file)),
    );
}
