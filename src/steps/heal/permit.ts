import { reasonAgainst } from '../../match/match.js';
import { isProvable, reachesOutside } from '../../match/proof.js';
import { keepsOwnIcon } from '../../match/rules/swapped-word.js';
import type { Candidate } from '../../model/fingerprint.js';
import type { MendwrightOptions, Mode } from '../../model/options.js';
import { type Reason, REASONS } from '../../model/reasons.js';
import { decide } from '../../policy/decide.js';
import type { Finding } from '../find/find.js';
import type { Recollection } from '../learn/recall.js';

export type Permission =
  | { readonly decision: 'automatic'; readonly element: Candidate; readonly because: string }
  | { readonly decision: 'review'; readonly element: Candidate; readonly because: string; readonly reason: Reason }
  | { readonly decision: 'none'; readonly element?: Candidate | undefined; readonly reason: Reason };

/** Asks the policy whether a step may run on what was found. */
export function permit(
  { match, sought: { use, fingerprint }, isCheck, notRespelled }: Finding,
  { step, isOwn }: Pick<Recollection, 'step' | 'isOwn'>,
  options: MendwrightOptions,
): Permission {
  if (match.outcome !== 'found') return { decision: 'none', element: match.closest?.candidate, reason: match.reason };
  const element = match.best.candidate;
  if (step.optional) return { decision: 'none', element, reason: 'optional' };
  const lacksEffect = use.kind === 'action' && !(use.effectOptional ? step.effect : isProvable(step.effect));
  // For a check, whether a dropped class matters is part of whether its locator is respelled.
  const isHarmless = (doubt: Reason): boolean =>
    (doubt === 'class-dropped' && !!isCheck && !notRespelled) ||
    // An icon speaks against a swapped word only with a write or an address to be held to. Opposites may redraw a page alike.
    (doubt === 'hook-swapped' && keepsOwnIcon(element, fingerprint) && reachesOutside(step.effect ?? {}));
  const doubts = match.best.doubts.filter((doubt) => !isHarmless(doubt));
  const best = { ...match.best, doubts: [...doubts, ...(lacksEffect ? (['no-effect'] as const) : [])] };
  const [doubt] = best.doubts;
  const { decision, reason: because } = decide(
    {
      kind: 'locator',
      use: use.kind === 'action' && !isCheck ? 'action' : 'subject',
      basis: isOwn ? 'memory' : 'none',
      name: best.name,
      sameRole: best.sameRole,
      doubt: doubt && REASONS[doubt],
      notRespelled,
    },
    options,
  );
  if (decision === 'automatic') return { decision, element, because };
  const reason = !isOwn ? 'no-memory' : notRespelled ? 'not-respelled' : reasonAgainst(best);
  return { decision: 'review', element, because, reason };
}

/** For a step that failed. Where the policy had no objection, only the mode or the deadline can have stopped its heal. */
export const reasonNotHealed = (permission: Permission, mode: Mode): Reason =>
  permission.decision !== 'automatic' ? permission.reason : mode === 'suggest' ? 'suggested' : 'too-late';
