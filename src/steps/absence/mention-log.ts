import { randomUUID } from 'node:crypto';
import type { Frame } from '@playwright/test';
import { callPage } from '../../browser/page-call.js';
import { enter } from '../../locators/locate.js';
import { keyText } from '../../match/align.js';
import { branchesOf, splitAtFrames } from '../../match/chain/segments.js';
import { isAmong, type Mention, mentionsIn, printMention } from '../../match/hooks/mentions.js';
import { filled } from '../../match/mask-facts.js';
import type { Chain } from '../../model/chain.js';
import type { Contents } from '../../model/contents.js';
import type { ContentsReader } from '../learn/capture.js';
import type { LearningStep } from '../learn/learning-step.js';

export const mentionsOf = ({ readOptions }: LearningStep, chain: Chain): Mention[] =>
  mentionsIn(splitAtFrames(chain).local, readOptions.testIdAttribute);

/** Those of the check's locator, and then those that its matcher denies. */
export const mentionsOfCheck = (step: LearningStep): Mention[] =>
  [step.call.chain, ...(step.call.use.deniedContent ?? [])].flatMap((chain) => mentionsOf(step, chain));

/** The roles, tags, wordings and attribute values that one test has met. A subject is often there only until an action removes it. */
export class MentionLog {
  readonly #id = randomUUID();
  readonly #looks: Contents[] = [];
  readonly #seen = new Set<string>();
  /** Steps that have matched, and whose mentions are not yet among those seen. */
  readonly #working: LearningStep[] = [];
  readonly #passed = new Set<string>();
  /** The tests and hooks in which an action ran without a look. */
  readonly #withGaps = new Set<LearningStep['recall']>();

  noteWorking(step: LearningStep): void {
    this.#working.push(step);
  }

  notePassed({ key }: LearningStep): void {
    this.#passed.add(keyText(key));
  }

  hasSeen(mention: Mention): boolean {
    for (const step of this.#working.splice(0))
      if (branchesOf(splitAtFrames(step.call.chain).local).length === 1)
        for (const each of mentionsOf(step, step.call.chain))
          if (each.kind !== 'value' || !each.hook.negated) this.#seen.add(printMention(each));
    if (!this.#seen.has(printMention(mention)) && !this.#looks.some((look) => isAmong(mention, look))) return false;
    this.#seen.add(printMention(mention));
    return true;
  }

  /** Whether what was not seen so far was really not there. */
  isComplete({ recall }: LearningStep): boolean {
    return !this.#withGaps.has(recall);
  }

  /** Whether a negative check that is still to come names something that has yet to be seen, or to be learnt. */
  isAwaited(step: LearningStep): boolean {
    return (step.recall.test?.steps ?? []).some((later) => {
      const { negative, locator } = later;
      if (!negative || negative.mentioned?.length === 0 || this.#passed.has(keyText(later))) return false;
      const mentions = mentionsOf(step, filled(step.readOptions, locator));
      // Memory does not hold what a matcher denies, so that is awaited until its check.
      if (negative.mentioned?.some((index) => index >= mentions.length)) return true;
      return mentions.some((mention, index) => (negative.mentioned?.includes(index) ?? true) && !this.hasSeen(mention));
    });
  }

  /** For an action that is captured anyway. A mere second look at a known step reads only what a check awaits. */
  readerFor(step: LearningStep): ContentsReader | undefined {
    if (!step.refresh || this.isAwaited(step)) return { id: this.#id, note: (contents) => this.#looks.push(contents) };
    this.skipAction(step);
    return undefined;
  }

  async lookBeforeAction(step: LearningStep): Promise<void> {
    const place = await enter(step.call.frame, step.call.chain);
    if (place) await this.look(place.frame);
  }

  skipAction({ recall }: LearningStep): void {
    this.#withGaps.add(recall);
  }

  async look(frame: Frame): Promise<void> {
    const contents = await callPage(frame, 'contents', this.#id);
    if (contents) this.#looks.push(contents);
  }
}
