// A negative check goes dead with an address, a role, a tag or a wording as it does with a hook.
import type { Frame } from '@playwright/test';
import { countOf } from '../../locators/locate.js';
import { type Mention, mustBeShownLive, printMention } from '../../match/hooks/mentions.js';
import type { Chain } from '../../model/chain.js';
import type { WrittenHook } from '../../model/hook.js';
import type { LearningStep } from '../learn/learning-step.js';
import { type MentionLog, mentionsOf, mentionsOfCheck } from './mention-log.js';

/** Which of a passed check's mentions this run has met, by their place. Undefined where that cannot be known yet. */
export async function noteMentions(
  log: MentionLog,
  step: LearningStep,
  frame: Frame,
  remembered: readonly number[] | undefined,
): Promise<number[] | undefined> {
  const { call } = step;
  const mentions = mentionsOfCheck(step);
  const lacksAny = (): boolean =>
    mentions.some((mention, index) => (remembered?.includes(index) ?? true) && !log.hasSeen(mention));
  log.notePassed(step);
  if (lacksAny()) await log.look(frame);
  if (remembered && lacksAny() && (await countOf(call.frame, call.chain))) log.noteWorking(step);
  if (remembered || mentions.length === 0) return undefined;
  const seen = mentions.flatMap((mention, index) => (log.hasSeen(mention) ? index : []));
  return seen.length === mentions.length || log.isComplete(step) ? seen : undefined;
}

export interface MissingMention {
  readonly missing: WrittenHook | Chain;
  /** The hook, where the page's code may still speak for it. */
  readonly soughtInCode?: WrittenHook | undefined;
}

/** `healed` are the locators whose re-found elements the check was also asked of. */
export function missingMentions(
  log: MentionLog,
  step: LearningStep,
  remembered: readonly number[] | undefined,
  healed: readonly Chain[],
): MissingMention[] {
  const checkedElsewhere = new Set(healed.flatMap((chain) => mentionsOf(step, chain)).map(printMention));
  const inLocator = mentionsOf(step, step.call.chain).length;
  return mentionsOfCheck(step).flatMap((mention: Mention, index) => {
    const hasMatched = !!remembered?.includes(index);
    // A test often denies a value that the app never had, such as the address "#".
    const where = hasMatched || index < inLocator ? mustBeShownLive(mention, hasMatched) : undefined;
    if (!where || checkedElsewhere.has(printMention(mention)) || log.hasSeen(mention)) return [];
    if (mention.kind !== 'value') return { missing: mention.source };
    return { missing: mention.hook, soughtInCode: where === 'in-code' ? mention.hook : undefined };
  });
}
