import { type Chain, printChain, sameLink } from '../../model/chain.js';
import { type Hook, printHook } from '../../model/hook.js';
import type { BrokenStep, Heal, Refusal } from '../../model/records.js';
import { contentHash } from '../../store/content-hash.js';
import { proposalId } from '../../store/proposal-id.js';
import { pathOf, redacted } from '../../match/mask-facts.js';
import type { LearningStep } from '../learn/learning-step.js';

/** A negative check has no element to remember, so its record names none. */
function brokenCheck({ call, key, readOptions }: LearningStep, createdAt: BrokenStep['createdAt']): BrokenStep {
  return {
    key,
    kind: call.use.kind,
    locator: redacted(readOptions, call.chain),
    createdAt: createdAt ?? call.usedAt,
    usedAt: call.usedAt,
    remembered: { tag: '*', screen: { path: pathOf(readOptions, call.frame.url()) } },
    ruledOut: [],
  };
}

export function respelledCheckRecord(step: LearningStep, better: Chain): Heal {
  const { call, readOptions, spec } = step;
  const broken = brokenCheck(step, call.chain.find((each, index) => !sameLink(each, better[index]))?.at);
  const lasting = (chain: Chain): string => readOptions.live.hide(printChain(chain));
  return {
    ...broken,
    id: proposalId(broken.createdAt?.file ?? spec, lasting(call.chain), lasting(better)),
    better: redacted(readOptions, better),
    respelled: true,
    allowedBecause: 'its locator is only respelled',
    proven: true,
    proof: 'the check holds there, unchanged',
    tookMs: 0,
    cache: { key: contentHash(lasting(call.chain), 12), signature: '' },
  };
}

/** `dead` is the hook that is gone, or the locator without its filter. */
export function deadCheckRecord(step: LearningStep, dead: Hook | Chain): Refusal {
  const { call, readOptions } = step;
  const isHook = 'attribute' in dead;
  const made = isHook
    ? call.chain.find((each) => printChain([each]).includes(dead.value || dead.attribute))
    : dead.at(-1);
  const what = isHook ? `has ${printHook(dead)}` : `matches ${printChain(dead)}`;
  return {
    ...brokenCheck(step, made?.at),
    reason: 'check-dead',
    detail: readOptions.live.redact(`nothing on the page ${what}, so this check cannot fail`),
  };
}
