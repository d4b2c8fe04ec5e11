import { pathOf } from '../../match/mask-facts.js';
import { printChain } from '../../model/chain.js';
import { contentHash } from '../../store/content-hash.js';
import type { Step } from '../core/step.js';

export const screenOf = ({ call, readOptions }: Step): string => pathOf(readOptions, call.frame.url());

/** Equal for one locator on one screen, in every test and every run. */
export const slotOf = (step: Step): string => contentHash(`${printChain(step.key.locator)} ${screenOf(step)}`, 12);
