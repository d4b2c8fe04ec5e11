// An absence check on a broken locator passes for ever. Where that locator heals, the check must hold for the re-found element.
import type { Frame } from '@playwright/test';
import { overlapWith } from '../../match/chain/overlap.js';
import { claimsOfKind, linksOf } from '../../match/chain/segment.js';
import { type Branch, branchesOf, splitAtFrames } from '../../match/chain/segments.js';
import { type Chain, link, printChain } from '../../model/chain.js';
import type { Candidate } from '../../model/fingerprint.js';
import type { RememberedStep } from '../../model/memory.js';
import type { SimilarSelectors } from '../../model/page-api.js';
import type { Reason } from '../../model/reasons.js';
import type { StepUse } from '../../model/step.js';
import type { Finding } from '../find/find.js';
import { type ReadOptions, pathOf } from '../../match/mask-facts.js';
import { Mark } from '../../locators/mark.js';
import { callPage } from '../../browser/page-call.js';
import { wasInSnapshot, type AbsenceSnapshot, snapshotKey } from './snapshot.js';

interface StandIn {
  readonly finding: Finding;
  readonly screen: string;
  readonly similar: SimilarSelectors;
  /** Matches the re-found element, now and when it is rendered anew. */
  readonly chain: Chain;
}

export interface Replacement {
  readonly frame: Frame;
  readonly chain: Chain;
}

const frameKey = (chain: Chain): string =>
  splitAtFrames(chain)
    .owners.map((owner) => printChain(owner))
    .join();

/** The heals and the absence checks of one test, as far as they concern each other. */
export class Absences {
  readonly #standIns = new Map<string, StandIn>();
  readonly #snapshots: AbsenceSnapshot[] = [];
  /** Locators that have matched in this test, and so are not broken. */
  readonly #working = new Set<string>();

  noteWorking(frame: Frame, chain: Chain): void {
    this.#working.add(`${frame.url()} ${printChain(chain)}`);
  }

  isWorking(frame: Frame, chain: Chain): boolean {
    return this.#working.has(`${frame.url()} ${printChain(chain)}`);
  }

  noteAbsent(snapshot: AbsenceSnapshot): void {
    this.#snapshots.push(snapshot);
  }

  async noteHeal(finding: Finding, element: Candidate, better: Chain, readOptions: ReadOptions): Promise<void> {
    const { place, branch, sought } = finding;
    const mark = new Mark(place.frame);
    const [similar] = await Promise.all([
      callPage(place.frame, 'similarSelectors', element.ref),
      mark.put([element.ref]),
    ]);
    const { local } = splitAtFrames(better);
    // The class that took a written one's place may be a state, and an element that leaves it rightly stops matching.
    const [successor, ...others] = (element.classes ?? []).filter(
      (name) => !sought.fingerprint.classes?.includes(name),
    );
    const namesClass = claimsOfKind(sought.broken.slice(-1), 'class').length > 0 && sought.use.kind !== 'action';
    const stateClass = namesClass && others.length === 0 && !successor?.includes('*') ? successor : undefined;
    const states = claimsOfKind(sought.broken.slice(-1), 'state').map((claim) => claim.link);
    const texts =
      sought.use.kind === 'action' ? [] : claimsOfKind(sought.broken.slice(-1), 'text').map((claim) => claim.link);
    const pinned = [
      ...mark.chain,
      ...(stateClass ? [link('and', { chain: [link('locator', `[class~=${JSON.stringify(stateClass)}]`)] })] : []),
      ...states,
      ...texts,
    ];
    const screen = pathOf(readOptions, place.frame.url());
    const standIn = {
      finding,
      screen,
      similar: similar ?? { self: element.tag, container: 'body' },
      chain: finding.respelled ?? [...local, link('or', { chain: pinned })],
    };
    this.#standIns.set(`${screen} ${printChain([...place.entry, ...linksOf(branch)])}`, standIn);
  }

  /** What an absence check or probe has to be asked of as well, now that a locator it builds on has healed. */
  replacementsFor(start: Frame, chain: Chain, use: StepUse, readOptions: ReadOptions): Replacement[] {
    if (this.#standIns.size === 0) return [];
    const isHere = ({ finding: { place }, screen }: StandIn): boolean =>
      place.frame.page() === start.page() &&
      screen === pathOf(readOptions, place.frame.url()) &&
      (frameKey(chain) === '') === (place.frame === start);
    const standIns = [...this.#standIns.values()].filter(isHere).reverse();
    return branchesOf(splitAtFrames(chain).local).flatMap((branch) => {
      const options = standIns.flatMap((standIn) => replacementIn(branch, standIn, use) ?? []);
      const chosen = options.find(({ isExact }) => isExact) ?? options[0];
      return chosen ? { frame: chosen.frame, chain: chosen.chain } : [];
    });
  }

  /** Whether an earlier absence check on this screen would have failed, had its locator not been broken. */
  objectionTo(
    finding: Finding,
    element: Candidate,
    step: RememberedStep,
    readOptions: ReadOptions,
  ): Reason | undefined {
    const { place, branch, resolved } = finding;
    const screen = pathOf(readOptions, place.frame.url());
    for (const snapshot of this.#snapshots) {
      if (
        snapshot.screen !== screen ||
        snapshot.page !== place.frame.page() ||
        !overlapWith(snapshot.branch, branch, resolved)
      )
        continue;
      const seen = snapshot.seen.get(snapshotKey(step));
      if (!seen) return 'absence-unknown';
      if (wasInSnapshot(seen, element)) return 'absence-untrue';
    }
    return undefined;
  }
}

function replacementIn(
  branch: Branch,
  { finding, similar, chain }: StandIn,
  use: StepUse,
): (Replacement & { isExact: boolean }) | undefined {
  const overlap = overlapWith(branch, finding.branch, finding.resolved);
  if (!overlap) return undefined;
  const { frame } = finding.place;
  if (overlap.atTarget && !overlap.widened) return { frame, chain: [...chain, ...overlap.rest], isExact: true };
  if (overlap.atTarget) return { frame, chain: [link('locator', similar.self), ...overlap.rest], isExact: false };
  // Which ancestor the broken part stood for is a guess, so a check on what lies inside it must hold for the whole page.
  const narrowing = overlap.widened ? [] : (finding.branch[finding.resolved]?.refinements ?? []);
  const isInside = !overlap.widened && narrowing.length === 0 && overlap.rest.length > 0 && use.kind === 'absence';
  return {
    frame,
    chain: [link('locator', isInside ? 'body' : similar.container), ...narrowing, ...overlap.rest],
    isExact: false,
  };
}
