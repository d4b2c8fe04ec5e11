import type { Candidate, Fingerprint, Sighting } from '../model/fingerprint.js';
import { MAX_CANDIDATES } from '../model/page-api.js';
import type { Reason } from '../model/reasons.js';
import { captionOf, hasSameRole, isSame, type Likeness, likenessOf, sharesId } from './identity.js';
import { areNested } from './rules/context.js';
import { RULES } from './rules/rules.js';
import { leadOver, similarity } from './similarity.js';
import { isKnownByPlace, type Sought } from './sought.js';
import { isWorthProposing, keepsItsPlace } from './sureness.js';

export interface Judged {
  readonly candidate: Candidate;
  readonly score: number;
  readonly name: Likeness;
  readonly sameRole: boolean;
  readonly veto?: Reason | undefined;
  readonly doubts: readonly Reason[];
}

export type Match = {
  /** Every candidate, likeliest first. Vetoed ones come last. */
  readonly ranked: readonly Judged[];
} & (
  | { readonly outcome: 'found'; readonly best: Judged }
  | { readonly outcome: 'none' | 'unsure'; readonly reason: Reason; readonly closest?: Judged | undefined }
);

/** The points by which one of several candidates with the right name must lead. */
const DECISIVE_LEAD = 1;
/** The same, for a subject that is known only by its place. */
const DECISIVE_LEAD_BY_PLACE = 0.3;
/** The score by which a candidate with another name or role must lead. */
const PROPOSAL_MARGIN = 0.08;
const OUTSCORED = 0.15;
/** What a doubt about its place costs a candidate's score. */
const OUT_OF_PLACE = 0.1;
/** Of nested elements that have all lost the remembered role, the control is the one to click. */
const CONTROL_MERIT = 0.1;
/** Below this score, a candidate is not worth naming as the closest. */
const WORTH_NAMING = 0.3;

export function match(sought: Sought, sighting: Sighting): Match {
  const traits = traitsOf(sought);
  const all = sighting.candidates
    .map((candidate) => ({ candidate, score: similarity(traits, candidate) }))
    .sort((a, b) => b.score - a.score)
    .slice(0, MAX_CANDIDATES)
    .map(({ candidate, score }) => judge(candidate, score, sought, sighting))
    .sort((a, b) => b.score - a.score);
  const onShow = withoutWrappers(all.filter((judged) => isInTheRunning(judged, sought) && isOnShow(judged, sought)));
  const standing = onShow.some(isSameElement) ? onShow : withoutBystandingText(onShow, sought);
  // A stranger that merely has the right name does not beat the renamed element itself.
  const named = standing.filter(isSameElement);
  const [leader] = standing;
  const isOutscored = !!leader && !isSameElement(leader) && leader.score - (named[0]?.score ?? 0) >= OUTSCORED;
  const same = isOutscored ? [] : named;
  const ranked = [...new Set([...same, ...standing, ...all])];
  const refuse = (outcome: 'none' | 'unsure', reason: Reason, closest: Judged | undefined): Match => ({
    outcome,
    reason,
    closest,
    ranked,
  });

  const undoubted = same.filter((judged) => judged.doubts.length === 0);
  const byTraits = (a: Judged, b: Judged): number => leadOver(traits, b.candidate, a.candidate);
  const [best, ...rivals] = same.length > 0 ? (undoubted.length > 0 ? undoubted : same).toSorted(byTraits) : standing;
  const hiddenTwin = all.find((judged) => isInItsPlace(judged) && !isOnShow(judged, sought) && isSameElement(judged));
  if (
    hiddenTwin &&
    (!best || !isSameElement(best) || leadOver(traits, hiddenTwin.candidate, best.candidate) >= DECISIVE_LEAD)
  ) {
    return refuse('none', 'cannot-act', hiddenTwin);
  }
  if (!best || (same.length === 0 && !isWorthProposing(best.candidate, best.score, isSame(best.name), sought))) {
    const closest = closestOf(all.filter((judged) => isOnShow(judged, sought)));
    return refuse(
      closest && isInItsPlace(closest) ? 'unsure' : 'none',
      closest ? reasonAgainst(closest) : 'no-candidate',
      closest,
    );
  }
  if (!rivals.every((rival) => isClearlyAhead(best, rival, sought)))
    return refuse('unsure', 'ambiguous', same[0] ?? best);
  if (sought.lookAlikesUnknown && !keepsItsPlace(best.candidate, sought))
    return refuse('unsure', 'unidentifiable', best);
  if (sought.use.needs && best.candidate.disabled) return refuse('none', 'cannot-act', best);

  const successor = all.find(
    ({ candidate }) => sharesId(sought.fingerprint, candidate) && !areNested(candidate, best.candidate),
  );
  const isUsurper =
    successor &&
    !sharesId(sought.fingerprint, best.candidate) &&
    !sought.fingerprint.item &&
    isOnShow(successor, sought);
  return {
    outcome: 'found',
    ranked,
    best: isUsurper ? { ...best, doubts: [...best.doubts, 'identity-elsewhere'] } : best,
  };
}

/** What was there all along, or could never take the step, says least about what became of the element. */
function closestOf(all: readonly Judged[]): Judged | undefined {
  const isBystander = ({ veto }: Judged): boolean => veto === 'look-alike' || veto === 'cannot-act';
  const merit = (judged: Judged): number =>
    judged.score - (isBystander(judged) && !isSame(judged.name) ? OUTSCORED : 0);
  return all.filter(({ score }) => score >= WORTH_NAMING).toSorted((a, b) => merit(b) - merit(a))[0];
}

export function reasonAgainst({ veto, doubts, name, sameRole }: Judged): Reason {
  const isTelling = (doubt: Reason): boolean => isAboutPlace(doubt) || doubt === 'role-lost';
  const other = !isSame(name) ? 'name-differs' : !sameRole ? 'role-differs' : doubts[0];
  return veto ?? doubts.find(isTelling) ?? other ?? 'needs-review';
}

const isAboutPlace = (doubt: Reason): boolean => doubt.startsWith('another-') || doubt === 'other-surroundings';

/** No veto rules it out, and no doubt puts it in another row, section, dialog or screen. */
export const isInItsPlace = ({ veto, doubts }: Judged): boolean => !veto && !doubts.some(isAboutPlace);

/** What stands somewhere else, and has not even the element's name, is another element. */
const isInTheRunning = (judged: Judged, sought: Sought): boolean =>
  isInItsPlace(judged) || (!judged.veto && isSameElement(judged) && isNamed(judged, sought));

const isNamed = ({ candidate }: Judged, sought: Sought): boolean =>
  !isKnownByPlace(sought) ||
  !!sought.respelled ||
  !!captionOf(sought.fingerprint) ||
  sharesId(sought.fingerprint, candidate);

export const isSameElement = (judged: Judged): boolean => isSame(judged.name) && judged.sameRole;

/** A subject is never found by the value that is asserted of it. */
export const traitsOf = (sought: Sought): Fingerprint =>
  sought.use.aboutText
    ? {
        ...sought.fingerprint,
        name: undefined,
        text: undefined,
        item: sought.fingerprint.item?.own ? undefined : sought.fingerprint.item,
      }
    : sought.fingerprint;

export function judge(candidate: Candidate, score: number, sought: Sought, sighting: Sighting): Judged {
  const objections = RULES.flatMap((rule) => rule(candidate, sought, sighting) ?? []);
  const doubts = objections.flatMap(({ veto, reason }) => (veto ? [] : reason));
  return {
    candidate,
    score: doubts.some(isAboutPlace) ? score - OUT_OF_PLACE : score,
    name: likenessOf(sought.fingerprint, candidate, sought),
    sameRole: hasSameRole(candidate, sought),
    veto: objections.find(({ veto }) => veto)?.reason,
    doubts,
  };
}

const isOnShow = ({ candidate }: Judged, { fingerprint }: Sought): boolean =>
  !candidate.hidden || fingerprint.hidden === true;

const isControl = (role: string | undefined): boolean => role === 'button' || role === 'link';

/** A renamed button is a likelier successor than a caption that happens to share a word with its old name. */
function withoutBystandingText(standing: Judged[], sought: Sought): Judged[] {
  if (sought.use.kind !== 'action' || !isControl(sought.fingerprint.role)) return standing;
  const hasSuccessor = standing.some(
    ({ candidate, score, sameRole }) => sameRole && isWorthProposing(candidate, score, false, sought),
  );
  const mayBeIt = ({ candidate, name }: Judged): boolean =>
    isControl(candidate.hostRole ?? candidate.role) || isSame(name) || sharesId(sought.fingerprint, candidate);
  return hasSuccessor ? standing.filter(mayBeIt) : standing;
}

/** An element and its wrappers are one candidate: the likeliest of them, or else the innermost. */
function withoutWrappers(standing: readonly Judged[]): Judged[] {
  const merit = (judged: Judged): number => {
    const { role, inside = [] } = judged.candidate;
    const controlMerit = !judged.sameRole && isControl(role) ? CONTROL_MERIT : 0;
    return Number(isSameElement(judged)) + judged.score + controlMerit + inside.length / 1000;
  };
  const kept: Judged[] = [];
  for (const judged of standing.toSorted((a, b) => merit(b) - merit(a))) {
    if (!kept.some(({ candidate }) => areNested(candidate, judged.candidate))) kept.push(judged);
  }
  return standing.filter((judged) => kept.includes(judged));
}

function isClearlyAhead(best: Judged, rival: Judged, sought: Sought): boolean {
  if (!isSameElement(best)) return best.score - rival.score >= PROPOSAL_MARGIN;
  const needed =
    isKnownByPlace(sought) && sought.use.kind === 'check' && sought.use.aboutText && !sameValue(best, rival)
      ? DECISIVE_LEAD_BY_PLACE
      : DECISIVE_LEAD;
  return leadOver(traitsOf(sought), best.candidate, rival.candidate) >= needed;
}

/** Two subjects that would both pass may be one message shown twice. */
const sameValue = ({ candidate: a }: Judged, { candidate: b }: Judged): boolean =>
  String(a.collection?.texts ?? a.text) === String(b.collection?.texts ?? b.text);
