// A check that something is absent passes for ever once its hook is renamed. A test that heals must show that it could fail.
import type { Frame } from '@playwright/test';
import { keyText } from '../../match/align.js';
import { deadHookOf, type NegativeCheck, onlyChoosesBranch, unseenAmong } from '../../match/hooks/dead-hook.js';
import { outlineOf } from '../../match/hooks/outline.js';
import { respelledLocators } from '../../match/hooks/respell.js';
import { prefixesOf } from '../../match/hooks/words.js';
import { certainHooksIn, excludedHooksIn, hooksIn, hooksInPatterns } from '../../match/hooks/written-hooks.js';
import { childStepsIn } from '../../match/chain/children.js';
import { splitAtFrames } from '../../match/chain/segments.js';
import { callPage } from '../../browser/page-call.js';
import { type Chain, link, printChain, type SourceLocation } from '../../model/chain.js';
import { type Hook, printHook, type WrittenHook } from '../../model/hook.js';
import type { NegativeFacts } from '../../model/memory.js';
import { filled } from '../../match/mask-facts.js';
import { countOf, enter, locate } from '../../locators/locate.js';
import type { LearningStep } from '../learn/learning-step.js';
import { type MissingMention, missingMentions, noteMentions } from './mention-checks.js';
import { MentionLog, mentionsOfCheck } from './mention-log.js';
import { deadCheckRecord, respelledCheckRecord } from './negative-check-records.js';
import { wrappedPartOf } from './wrapped-part.js';
import { hooksInCode, hooksInDocument, hooksLike } from '../find/page-hooks.js';

/** One negative check that has passed in this test. */
export interface PassedCheck extends NegativeCheck {
  readonly step: LearningStep;
  readonly frame: Frame;
  /** It was also asked of whatever this test re-finds in its hooks' place. */
  followsHeals: boolean;
  /** Its locator without its filter, as long as that matched when green and has not matched in this run. */
  missingOutline?: Chain | undefined;
  /** What of its locator a new wrapper keeps from matching. */
  wrappedPart?: Chain | undefined;
  /** Its locator in the page's present spelling, and whether the check held there. */
  respelled?: { readonly chain: Chain; readonly holds: boolean } | undefined;
}

/** The negative checks of one test, and what is known of their hooks. */
export class NegativeChecks {
  readonly mentions = new MentionLog();
  readonly #linesFrom: (at: SourceLocation) => readonly string[];
  readonly #passed = new Map<string, PassedCheck>();
  readonly #seen = new Map<string, Hook>();
  readonly #inCode = new Set<string>();
  /** The locators of checks that have matched something without their filters. */
  readonly #outlines = new Set<string>();
  /** Locators that have matched, and whose hooks are not yet among those seen. */
  readonly #working: LearningStep[] = [];

  constructor(linesFrom: (at: SourceLocation) => readonly string[]) {
    this.#linesFrom = linesFrom;
  }

  /** For a step that matched on its own locator. Its hooks are read only if the test has a negative check. */
  noteWorking(step: LearningStep): void {
    this.#working.push(step);
    this.mentions.noteWorking(step);
  }

  /** For a step that found its element, but says in `:not` or `hasNot` what that element lacks. */
  noteExclusions(step: LearningStep): void {
    const hooks = excludedHooksIn(splitAtFrames(step.call.chain).local, step.readOptions.testIdAttribute);
    if (hooks.length > 0) this.#note(step, step.call.frame, hooks);
  }

  /** For a check that has passed. The page is asked only while learning, after a heal, or for a hook that used to match. */
  async notePassed(step: LearningStep): Promise<PassedCheck | undefined> {
    const { call, learntSteps, testLog, key } = step;
    const hooks = hooksOf(step);
    const outline = outlineOf(splitAtFrames(call.chain).local);
    const hasMentions = !this.#isCondition(step) && mentionsOfCheck(step).length > 0;
    if (hooks.length === 0 && !outline && !hasMentions && childStepsIn(call.chain).length === 0) return undefined;
    const frame = (await enter(call.frame, call.chain))?.frame ?? call.frame;
    const check = this.#note(step, frame, hooks);
    const isNew = !!learntSteps && !rememberedOf(step);
    const hadOutline = rememberedOf(step)?.outlineMatched;
    const outlineMatched = outline && (isNew || hadOutline) && (await this.#matches(step, frame, outline));
    if (hadOutline && !outlineMatched) check.missingOutline = outline;
    const unseen = unseenAmong(hooks, this.#hooksSeen());
    if (isNew || testLog.hasHealed || unseen.some((hook) => check.matchedWhenGreen.includes(printHook(hook))))
      await this.#look(step, frame, unseen);
    const matched = hooks.flatMap((hook, index) => (unseenAmong([hook], this.#hooksSeen()).length > 0 ? [] : index));
    const mentioned = hasMentions
      ? await noteMentions(this.mentions, step, frame, rememberedOf(step)?.mentioned)
      : undefined;
    const wrapped = await this.lookForWrapper(check, call.chain);
    learntSteps?.note(
      key,
      isNew
        ? {
            negative: {
              matched,
              // A condition has none to wait for.
              mentioned: check.isCondition ? [] : mentioned,
              outlineMatched: outlineMatched || undefined,
              wrapped: wrapped || undefined,
              prefixed: await prefixedFor(frame, hooks, matched),
            },
          }
        : { negative: mentioned && { ...rememberedOf(step), mentioned } },
    );
    return check;
  }

  /** Whether only a wrapper keeps `chain`, the check's locator in some spelling, from matching. */
  async lookForWrapper(check: PassedCheck, chain: Chain): Promise<boolean> {
    if (check.isCondition || rememberedOf(check.step)?.wrapped) return false;
    check.wrappedPart ??= await wrappedPartOf(check.frame, chain);
    return !!check.wrappedPart;
  }

  /** The check's locator in the page's present spelling, where its hooks are gone. */
  async respelledLocators({ step, frame, hooks }: PassedCheck): Promise<Chain[]> {
    const { testIdAttribute } = step.readOptions;
    const onPage = this.#hooksSeen();
    const gone = unseenAmong(hooks, onPage);
    if (gone.length === 0) return [];
    const { local } = splitAtFrames(step.call.chain);
    const entry = step.call.chain.slice(0, step.call.chain.length - local.length);
    const evidence = { testIdAttribute, onPage, prefixed: prefixedIn(step), inCode: [] };
    if (respelledLocators(local, evidence).length === 0) return [];
    const inCode = await hooksInDocument(frame, gone);
    return respelledLocators(local, { ...evidence, inCode }).map((chain) => [...entry, ...chain]);
  }

  /** A healed action may remove the last element that shows a hook to be in use. */
  async lookBeforeHeal(step: LearningStep, frame: Frame): Promise<void> {
    const { recall, readOptions } = step;
    await this.mentions.look(frame);
    const later = (recall.test?.steps ?? []).filter(({ negative }) => negative);
    for (const { locator, negative } of later) {
      const outline = negative?.outlineMatched && outlineOf(splitAtFrames(filled(readOptions, locator)).local);
      if (outline) await this.#matches(step, frame, outline);
    }
    const hooks = [
      ...[...this.#passed.values()].flatMap((check) => check.hooks),
      ...later.flatMap(({ locator }) => hooksIn(filled(readOptions, locator), readOptions.testIdAttribute)),
    ];
    await this.#look(step, frame, unseenAmong(hooks, this.#hooksSeen()));
  }

  /** The last look at the pages of a test that has healed. */
  async lookBeforeClose(): Promise<void> {
    for (const check of this.#passed.values()) {
      const frame = check.frame.isDetached() ? check.frame.page().mainFrame() : check.frame;
      if (check.missingOutline) await this.#matches(check.step, frame, check.missingOutline);
      await this.#lookForMentions(check, frame);
      if (!this.#deadHookOf(check)) continue;
      await this.#look(check.step, frame, unseenAmong(check.hooks, this.#hooksSeen()));
      const unseen = unseenAmong(check.hooks, this.#hooksSeen());
      for (const name of unseen.length > 0 ? await hooksInCode(frame, unseen) : []) this.#inCode.add(name);
    }
  }

  /** For a test that has healed: fails it for a check that cannot fail, and logs those that were asked elsewhere. */
  conclude(): void {
    for (const check of this.#passed.values()) {
      const { step, respelled } = check;
      const dead = this.#deadHookOf(check) ?? this.#missingMentions(check)[0]?.missing ?? wrappedPartLeft(check);
      if (respelled) {
        const heal = respelledCheckRecord(step, respelled.chain);
        if (respelled.holds) step.testLog.noteHeal(heal);
        else step.testLog.disprove(heal, 'the check fails on it');
      }
      const outline = respelled || check.followsHeals ? undefined : check.missingOutline;
      if (dead) step.testLog.failOn(deadCheckRecord(step, dead));
      else if (outline && !this.#outlines.has(printChain(outline))) step.testLog.failOn(deadCheckRecord(step, outline));
    }
  }

  #note(step: LearningStep, frame: Frame, hooks: readonly WrittenHook[]): PassedCheck {
    const { key, recall, readOptions } = step;
    const { matched = [] } = rememberedOf(step) ?? {};
    const check = {
      step,
      frame,
      hooks,
      followsHeals: false,
      checkedElsewhere: [],
      isCondition: this.#isCondition(step),
      matchedWhenGreen: [
        ...hooks.filter((_, index) => matched.includes(index)),
        ...(recall.test?.steps ?? []).flatMap(({ fingerprint, locator, optional }) =>
          fingerprint && !optional ? certainHooksIn(filled(readOptions, locator), readOptions.testIdAttribute) : [],
        ),
      ].map(printHook),
    };
    this.#passed.set(keyText(key), check);
    return check;
  }

  #isCondition({ call }: LearningStep): boolean {
    return call.use.kind === 'probe' && !!call.usedAt && onlyChoosesBranch(this.#linesFrom(call.usedAt));
  }

  #missingMentions(check: PassedCheck): MissingMention[] {
    const { step, isCondition } = check;
    if (isCondition) return [];
    return missingMentions(this.mentions, step, rememberedOf(step)?.mentioned, healsFollowedBy(check)).filter(
      ({ soughtInCode }) => !soughtInCode || !this.#inCode.has(printHook(soughtInCode)),
    );
  }

  async #lookForMentions(check: PassedCheck, frame: Frame): Promise<void> {
    if (this.#missingMentions(check).length > 0) await this.mentions.look(frame);
    const hooks = this.#missingMentions(check).flatMap(({ soughtInCode }) => soughtInCode ?? []);
    for (const name of hooks.length > 0 ? await hooksInCode(frame, hooks) : []) this.#inCode.add(name);
  }

  #deadHookOf(check: PassedCheck): WrittenHook | undefined {
    const { step, respelled } = check;
    const namesIn = (chain: Chain): string[] => hooksIn(chain, step.readOptions.testIdAttribute).map(printHook);
    const checkedElsewhere = [
      ...healsFollowedBy(check).flatMap(namesIn),
      ...(respelled ? namesIn(step.call.chain).filter((name) => !namesIn(respelled.chain).includes(name)) : []),
    ];
    return deadHookOf({ ...check, checkedElsewhere }, this.#hooksSeen(), [...this.#inCode]);
  }

  #hooksSeen(): Hook[] {
    for (const { call, readOptions } of this.#working.splice(0))
      for (const hook of certainHooksIn(call.chain, readOptions.testIdAttribute)) this.#seen.set(printHook(hook), hook);
    return [...this.#seen.values()];
  }

  async #matches({ readOptions }: LearningStep, frame: Frame, outline: Chain): Promise<boolean> {
    if (!this.#outlines.has(printChain(outline)) && !(await countOf(frame, outline))) return false;
    this.#outlines.add(printChain(outline));
    for (const hook of certainHooksIn(outline, readOptions.testIdAttribute)) this.#seen.set(printHook(hook), hook);
    return true;
  }

  async #look(step: LearningStep, frame: Frame, hooks: readonly WrittenHook[]): Promise<void> {
    const onPage = hooks.length > 0 ? await hooksLike(frame, hooks, prefixedIn(step)) : undefined;
    for (const hook of onPage ?? []) this.#seen.set(printHook(hook), hook);
  }
}

/** The broken locators whose re-found elements the check was asked of too. */
const healsFollowedBy = ({ step, followsHeals }: PassedCheck): Chain[] =>
  followsHeals ? step.testLog.heals.flatMap(({ proven, locator }) => (proven ? [locator] : [])) : [];

/** A heal that went through the same wrapper has had the check asked behind it. */
function wrappedPartLeft(check: PassedCheck): Chain | undefined {
  const stepsOf = (chain: Chain): string[] => childStepsIn(chain).map(({ base }) => printChain([base]));
  const healed = healsFollowedBy(check).flatMap(stepsOf);
  return stepsOf(check.wrappedPart ?? []).every((step) => healed.includes(step)) ? undefined : check.wrappedPart;
}

/** The hooks of the links that run in the last frame, and those of a negated matcher. */
const hooksOf = ({ call: { chain, use }, readOptions }: LearningStep): WrittenHook[] => [
  ...hooksIn(splitAtFrames(chain).local, readOptions.testIdAttribute),
  ...(use.deniedHooks ?? []),
  ...hooksInPatterns(splitAtFrames(chain).local, readOptions.testIdAttribute),
];

const rememberedOf = ({ recall, key, mode }: LearningStep): NegativeFacts | undefined =>
  mode === 'record'
    ? undefined
    : recall.test?.steps.find((step) => step.negative && keyText(step) === keyText(key))?.negative;

const prefixedIn = ({ recall }: LearningStep): string[] => [
  ...new Set(
    (recall.test?.steps ?? []).flatMap(
      ({ negative, fingerprint }) => negative?.prefixed ?? fingerprint?.prefixed ?? [],
    ),
  ),
];

async function prefixedFor(
  frame: Frame,
  hooks: readonly WrittenHook[],
  matched: readonly number[],
): Promise<readonly string[] | undefined> {
  const classes = hooks.filter((hook, index) => matched.includes(index) && prefixesOf([hook]).length > 0);
  const [first] = classes;
  const bearer = first && locate(frame, [link('locator', `[class~=${JSON.stringify(first.value)}]`)]);
  return bearer && callPage(frame, 'prefixed', prefixesOf(classes), bearer);
}
