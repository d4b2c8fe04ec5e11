import { claimsOfKind } from '../../match/chain/segment.js';
import { whyNotRespelled } from '../../match/hooks/lost-word.js';
import { isInItsPlace, isInTheRunning, isSameElement, type Judged, reasonAgainst } from '../../match/match.js';
import { isProvable } from '../../match/proof.js';
import { areNested } from '../../match/rules/context.js';
import { wordingOf } from '../../match/similarity.js';
import type { Candidate } from '../../model/fingerprint.js';
import type { Reason } from '../../model/reasons.js';
import { cautionFor } from '../../policy/caution.js';
import type { Assessment } from '../heal/evidence.js';
import { brokenClaim } from '../find/holds.js';

const MAX_CANDIDATES = 6;
const WORTH_TRYING = 0.35;

/** With these doubts, a passing trial would only show that the test had come to say less. */
const UNTRIABLE: readonly Reason[] = ['value-missing', 'position-differs', 'another-item'];

export interface Triable {
  readonly element: Candidate;
  readonly reason: Reason;
  readonly caution: string | undefined;
}

/** The candidates that may be tried, likeliest first. A vetoed one is never among them. */
export async function triableCandidates({ finding, memory, permission }: Assessment): Promise<Triable[]> {
  const { match, sought, place } = finding;
  if (memory.step.optional || (match.outcome === 'none' && match.reason === 'cannot-act')) return [];
  const isAction = sought.use.kind === 'action';
  const { effect } = memory.step;
  const isAmbiguous = match.outcome === 'unsure' && match.reason === 'ambiguous';
  // Only an effect can tell candidates apart. A check must not pick its own subject, and twins may send the same write.
  const canChoose = isAction && isProvable(effect) && !effect.change?.field;
  const hasTwins = match.ranked.filter((judged) => isInItsPlace(judged) && isSameElement(judged)).length > 1;
  if (isAmbiguous && (!canChoose || (hasTwins && effect?.writes?.length))) return [];

  const leader =
    match.outcome === 'none' ? heirOf(finding) : match.ranked.find(({ candidate }) => candidate === permission.element);
  const isFit = ({ candidate, doubts, score }: Judged): boolean =>
    (candidate === leader?.candidate || score >= WORTH_TRYING) &&
    !doubts.some((doubt) => UNTRIABLE.includes(doubt)) &&
    (!candidate.hidden || sought.fingerprint.hidden === true) &&
    !(sought.use.needs && candidate.disabled);
  const others = canChoose && !(match.outcome === 'found' && isSameElement(match.best)) ? match.ranked : [];
  const chosen: Triable[] = [];
  const running = [...new Set([...(leader ? [leader] : []), ...others])].filter((judged) =>
    isInTheRunning(judged, sought),
  );
  for (const judged of running.filter(isFit).slice(0, MAX_CANDIDATES)) {
    const { candidate: element } = judged;
    if (chosen.some((other) => areNested(other.element, element))) continue;
    if (!sought.respelled && (await brokenClaim(place.frame, element, sought))) continue;
    const isOffered = permission.decision === 'review' && element === permission.element;
    const reason = isOffered ? permission.reason : isAmbiguous ? 'ambiguous' : reasonAgainst(judged);
    const caution = cautionFor({
      isCheck: finding.isCheck === true,
      notRespelled: finding.isCheck
        ? element === permission.element
          ? finding.notRespelled
          : whyNotRespelled(element, sought)
        : undefined,
      repeatedEffect: memory.isOwn && isProvable(effect),
      sameRole: judged.sameRole,
      oldName: wordingOf(sought.fingerprint),
      newName: wordingOf(element),
      doubts: isAmbiguous ? ['ambiguous'] : judged.doubts,
    });
    chosen.push({ element, reason, caution });
  }
  return chosen;
}

/** Where the closest element is vetoed, the one other element that still has a class which the locator names. */
function heirOf({ match, sought }: Assessment['finding']): Judged | undefined {
  const written = claimsOfKind(sought.broken.slice(-1), 'class').map(({ name }) => name);
  const [heir, ...others] = match.ranked.filter(
    (judged) => isInItsPlace(judged) && judged.candidate.classes?.some((name) => written.includes(name)),
  );
  return others.length === 0 && sought.use.kind !== 'action' ? heir : undefined;
}
