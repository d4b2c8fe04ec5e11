import { type Chain, printChain, sameLink } from '../model/chain.js';
import { type Hook, printHook } from '../model/hook.js';
import type { StepKey } from '../model/memory.js';
import type { Mode } from '../model/options.js';
import type { BrokenStep, Heal, Refusal } from '../model/records.js';
import { contentHash } from '../store/content-hash.js';
import { proposalId } from '../store/proposal-id.js';
import type { StepCall } from './call.js';
import type { Ledger } from './ledger.js';
import { type Lens, pathOf, redacted } from './lens.js';
import type { Lessons } from './lessons.js';
import type { Recall } from './recall.js';

/** What a negative check needs of its step. */
export interface CheckStep {
  readonly call: StepCall;
  readonly key: StepKey;
  readonly spec: string;
  readonly mode: Mode;
  readonly lens: Lens;
  readonly ledger: Ledger;
  readonly recall: Recall;
  readonly lessons: Lessons | undefined;
}

/** A negative check has no element to remember, so its record names none. */
function brokenCheck({ call, key, lens }: CheckStep, createdAt: BrokenStep['createdAt']): BrokenStep {
  return {
    key,
    kind: call.use.kind,
    locator: redacted(lens, call.chain),
    createdAt: createdAt ?? call.usedAt,
    usedAt: call.usedAt,
    remembered: { tag: '*', screen: { path: pathOf(lens, call.frame.url()) } },
    ruledOut: [],
  };
}

export function respelledCheckRecord(step: CheckStep, better: Chain): Heal {
  const { call, lens, spec } = step;
  const broken = brokenCheck(step, call.chain.find((each, index) => !sameLink(each, better[index]))?.at);
  const lasting = (chain: Chain): string => lens.live.hide(printChain(chain));
  return {
    ...broken,
    id: proposalId(broken.createdAt?.file ?? spec, lasting(call.chain), lasting(better)),
    better: redacted(lens, better),
    respelled: true,
    allowedBecause: 'its locator is only respelled',
    proven: true,
    proof: 'the check holds there, unchanged',
    tookMs: 0,
    cache: { key: contentHash(lasting(call.chain), 12), signature: '' },
  };
}

/** `dead` is the hook that is gone, or the locator without its filter. */
export function deadCheckRecord(step: CheckStep, dead: Hook | Chain): Refusal {
  const { call, lens } = step;
  const isHook = 'attribute' in dead;
  const made = isHook
    ? call.chain.find((each) => printChain([each]).includes(dead.value || dead.attribute))
    : dead.at(-1);
  const what = isHook ? `has ${printHook(dead)}` : `matches ${printChain(dead)}`;
  return {
    ...brokenCheck(step, made?.at),
    reason: 'check-dead',
    detail: lens.live.redact(`nothing on the page ${what}, so this check cannot fail`),
  };
}
