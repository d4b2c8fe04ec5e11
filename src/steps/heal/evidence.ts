import { fingerprintId } from '../../store/memory-format.js';
import { reasonAgainst } from '../../match/match.js';
import { type Chain, printChain } from '../../model/chain.js';
import type { Candidate, ElementFacts } from '../../model/fingerprint.js';
import type { BrokenStep, Heal, Refusal } from '../../model/records.js';
import { contentHash } from '../../store/content-hash.js';
import { isRejected } from '../../store/decisions.js';
import { proposalId } from '../../store/proposal-id.js';
import type { Finding } from '../find/find.js';
import { redacted } from '../../match/mask-facts.js';
import { type Permission, reasonNotHealed } from './permit.js';
import type { Recollection } from '../learn/recall.js';
import type { Step } from '../core/step.js';

const MAX_RULED_OUT = 4;
const WORTH_LISTING = 0.4;

/** One look at the page for a broken step, and what the policy makes of it. */
export interface Assessment {
  readonly memory: Recollection;
  readonly finding: Finding;
  readonly permission: Permission;
  /** A confirmed locator to take in place of a generated one. */
  readonly better?: Chain | undefined;
}

function factsOf(candidate: Candidate): ElementFacts {
  const {
    ref: _ref,
    inside: _inside,
    vicinity: _vicinity,
    ancestorStates: _states,
    announced: _live,
    ariaHidden: _hidden,
    isPosted: _posted,
    ...facts
  } = candidate;
  return facts;
}

const createdAt = (call: Step['call'], { sought }: Finding): BrokenStep['createdAt'] =>
  sought.broken[0]?.base.at ?? call.chain.findLast(({ at }) => at)?.at ?? call.usedAt;

function brokenStep({ call, key, readOptions }: Step, { memory, finding, permission }: Assessment): BrokenStep {
  const { element } = permission;
  const others = finding.match.ranked.filter(
    ({ candidate, score }) =>
      candidate.ref !== element?.ref &&
      score >= WORTH_LISTING &&
      !element?.inside?.includes(candidate.ref) &&
      !candidate.inside?.includes(element?.ref ?? NaN),
  );
  const evidence = {
    locator: call.chain,
    remembered: finding.sought.fingerprint,
    effect: memory.step.effect,
    present: element && factsOf(element),
    ruledOut: others
      .slice(0, MAX_RULED_OUT)
      .map((judged) => ({ element: factsOf(judged.candidate), reason: reasonAgainst(judged) })),
  };
  return {
    key,
    kind: call.use.kind,
    createdAt: createdAt(call, finding),
    usedAt: call.usedAt,
    ...redacted(readOptions, evidence),
  };
}

export const healKey = ({ locator, fingerprint }: Recollection['step']): string =>
  contentHash(printChain(locator) + fingerprintId(fingerprint), 12);

export const signatureOf = (
  { readOptions }: Step,
  { tag, role, name, classes, attributes, trail }: Candidate,
): string => contentHash(readOptions.live.hide(JSON.stringify([tag, role, name, classes, attributes, trail])), 12);

/** The same in every run, whatever data the test makes up. */
export function healId(step: Step, { finding }: Assessment, better: Chain): string {
  const lasting = (chain: Chain): string => step.readOptions.live.hide(printChain(chain));
  return proposalId(createdAt(step.call, finding)?.file ?? step.spec, lasting(step.call.chain), lasting(better));
}

export function healRecord(
  step: Step,
  assessment: Assessment & { permission: { decision: 'automatic' } },
  better: Chain,
): Heal {
  const { memory, permission } = assessment;
  return {
    ...brokenStep(step, assessment),
    id: healId(step, assessment, better),
    better: redacted(step.readOptions, better),
    respelled: assessment.finding.respelled && true,
    allowedBecause: step.readOptions.live.redact(permission.because),
    proven: false,
    proof: 'the test ended first',
    tookMs: Math.round(step.deadline.elapsed),
    cache: { key: healKey(memory.step), signature: signatureOf(step, permission.element) },
  };
}

/** `better` is the confirmed locator of a candidate that a person could approve. */
export function refusalRecord(step: Step, assessment: Assessment, better: Chain | undefined): Refusal {
  const { permission } = assessment;
  const broken = brokenStep(step, assessment);
  const reason = reasonNotHealed(permission, step.mode);
  const isParticular = permission.decision === 'review' && (reason === 'not-respelled' || reason === 'needs-review');
  const detail = isParticular ? step.readOptions.live.redact(permission.because) : undefined;
  if (!better || permission.decision === 'none') return { ...broken, reason, detail };
  const id = healId(step, assessment, better);
  if (isRejected(step.archive.root, id)) return { ...broken, reason: 'rejected' };
  const proposal = {
    id,
    better: redacted(step.readOptions, better),
    reason: step.readOptions.live.redact(permission.because),
  };
  return { ...broken, reason, detail, proposal };
}
