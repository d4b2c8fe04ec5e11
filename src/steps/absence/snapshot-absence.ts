import { type Overlap, overlapWith } from '../../match/chain/overlap.js';
import { type Branch, branchesOf, splitAtFrames } from '../../match/chain/segments.js';
import { isSameElement, type Judged, reasonAgainst } from '../../match/match.js';
import { type Chain, link, printChain, printLocation } from '../../model/chain.js';
import type { Candidate, Fingerprint } from '../../model/fingerprint.js';
import { groupBy } from '../../model/group-by.js';
import { printElementInContext } from '../../model/print-element.js';
import { find, type Finding } from '../find/find.js';
import { filled, pathOf } from '../../match/mask-facts.js';
import { countOf, enter } from '../../locators/locate.js';
import { Mark } from '../../locators/mark.js';
import type { AbsenceStep } from './absence-step.js';
import { markupKeyOf, snapshotKey } from './snapshot.js';

const MAX_SEARCHES = 6;
const MAX_MARKUPS = 6;
/** Reasons that put a candidate somewhere else, where the check would not have looked. */
const ELSEWHERE = /^another-|^look-alike$/;

/** Looks for the remembered elements that the check's locator may once have matched, and warns if one is there. True if it looked for any. */
export async function snapshotAbsence(step: AbsenceStep): Promise<boolean> {
  const { call, readOptions, recall, absences } = step;
  const branches = branchesOf(splitAtFrames(call.chain).local);
  const related = new Map(
    recall
      .stepsNearby()
      .filter((other) => mayOverlap(branches, filled(readOptions, other.locator)))
      .map((other) => [snapshotKey(other), other]),
  );
  if (related.size === 0 || (await countOf(call.frame, call.chain)) !== 0) return false;
  const frame = (await enter(call.frame, call.chain))?.frame ?? call.frame;
  const screen = pathOf(readOptions, frame.url());
  const here = [...related].filter(([, other]) => other.fingerprint?.screen.path === screen).slice(0, MAX_SEARCHES);
  const snapshots = branches.map((branch) => ({
    page: frame.page(),
    screen,
    branch,
    seen: new Map<string, readonly Candidate[] | 'anything'>(),
  }));
  for (const [key, { locator, fingerprint }] of here) {
    const finding = fingerprint && (await findUnlessPresent(step, filled(readOptions, locator), fingerprint));
    for (const { branch, seen } of finding ? snapshots : []) {
      const overlap = finding && finding !== 'present' && overlapWith(branch, finding.branch, finding.resolved);
      seen.set(key, overlap ? await violators(step, finding, overlap) : []);
    }
  }
  for (const snapshot of snapshots) absences.noteAbsent(snapshot);
  return here.length > 0;
}

const mayOverlap = (branches: readonly Branch[], locator: Chain): boolean =>
  branchesOf(splitAtFrames(locator).local).some((other) =>
    other.some((_, resolved) => branches.some((branch) => overlapWith(branch, other, resolved))),
  );

async function findUnlessPresent(
  { call: { frame }, readOptions }: AbsenceStep,
  chain: Chain,
  fingerprint: Fingerprint,
): Promise<Finding | 'present' | undefined> {
  if (await countOf(frame, chain)) return 'present';
  return find(
    { frame, chain, fingerprint, use: { action: 'absence', kind: 'check', collection: !!fingerprint.collection } },
    readOptions,
  );
}

async function violators(
  { call, testLog, readOptions }: AbsenceStep,
  finding: Finding,
  overlap: Overlap,
): Promise<readonly Candidate[] | 'anything'> {
  const { frame } = finding.place;
  const shown = call.use.aboutVisibility ? [link('filter', { visible: true })] : [];
  const descent = overlap.rest.findIndex(({ method }) => method === 'locator' || method.startsWith('getBy'));
  if (!overlap.atTarget && descent >= 0)
    return (await countOf(frame, [...overlap.rest.slice(descent), ...shown])) === 0 ? [] : 'anything';
  const isNear = (judged: Judged): boolean =>
    judged.sameRole && (overlap.atTarget && overlap.widened ? true : !ELSEWHERE.test(reasonAgainst(judged)));
  const byMarkup = groupBy(finding.match.ranked.filter(isNear), ({ candidate }) =>
    markupKeyOf(candidate) === candidate.tag ? candidate.ref : markupKeyOf(candidate),
  );
  const mark = new Mark(frame);
  const failing: Judged[] = [];
  for (const [index, group] of [...byMarkup.values()].entries()) {
    const needsPage = overlap.atTarget && overlap.rest.length > 0 && index < MAX_MARKUPS;
    if (needsPage) await mark.put(group.map(({ candidate }) => candidate.ref));
    if (!needsPage || (await countOf(frame, [...mark.chain, ...overlap.rest, ...shown])) !== 0) {
      failing.push(...group.filter(({ candidate }) => !(call.use.aboutVisibility && candidate.hidden)));
    }
  }
  mark.remove();
  const { match } = finding;
  if (match.outcome === 'found' && isSameElement(match.best) && failing.includes(match.best)) {
    const where = call.usedAt ? ` at ${printLocation(call.usedAt)}` : '';
    testLog.warnings.add(
      readOptions.live.redact(
        `${call.use.action} on ${printChain(call.chain)}${where} checks nothing: ${printElementInContext(match.best.candidate)} is on the page under another locator`,
      ),
    );
  }
  return failing.map(({ candidate }) => candidate);
}
