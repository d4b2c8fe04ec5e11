import { printChain } from '../../model/chain.js';
import type { Proposal, TestName } from '../../model/patch.js';
import { plainText, printRows } from '../../model/plain-text.js';
import { printStep, type ResolvedStep } from '../../model/resolved-step.js';
import { messageOf, UserError } from '../../model/user-error.js';
import { decide } from '../../policy/decide.js';
import { isCheck, UnclearStep } from '../read/intent.js';
import { readSteps, type Step } from '../read/read-steps.js';
import { objectionTo, translated } from '../read/translation.js';
import { SeveralFit } from '../resolve/explain.js';
import { UnconfirmedGuess } from '../resolve/guess.js';
import { rewordingsOf } from '../resolve/rewordings.js';
import { translateByModel } from '../resolve/translate.js';
import { OtherQuestion } from './native-dialog.js';
import { propose } from './propose.js';
import type { Resolution } from './resolution.js';
import type { EnglishSession } from './session.js';
import type { StepMemory } from './step-memory.js';
import type { Translations } from './translations.js';

const MAX_TRIED = 12;

const printProposal = ({ id }: Proposal, what: string): string[] =>
  printRows([
    ['proposal', what],
    ['to accept', `npx mendwright approve ${id}`],
  ]);

/** What a person can do about a step that failed: take a rewording, or approve a proposal. */
export class WayOut {
  constructor(
    private readonly session: EnglishSession,
    private readonly root: string,
    private readonly test: TestName,
    private readonly translations: Translations,
  ) {}

  /** Lines for the error of a step that was not understood. */
  async forUnclear(step: Step, error: UnclearStep): Promise<string[]> {
    const { session } = this;
    const waiting = this.translations.waitingFor(step);
    if (waiting) return printProposal(waiting, waiting.new);
    if (error instanceof UnconfirmedGuess) return this.#offer(step, [error.sentence]);
    if (error instanceof SeveralFit) return [];
    const scope = await session.look();
    let rewording: string | undefined;
    for (const text of [...new Set(rewordingsOf(step, error, scope))].slice(0, MAX_TRIED))
      if (!rewording && text !== step.text && (await this.#works(readSteps([{ text, line: step.line }]))))
        rewording = text;
    const rows = printRows([['would run', rewording]]);
    try {
      const sentences = step.translation ? undefined : await translateByModel(session.guesser, step, scope);
      const isUsable = sentences && !objectionTo(step, sentences) && (await this.#works([translated(step, sentences)]));
      return isUsable ? [...rows, ...this.#offer(step, sentences)] : rows;
    } catch (thrown) {
      if (thrown instanceof UserError) return [...rows, `  No translation, because ${plainText(messageOf(thrown))}`];
      throw thrown;
    }
  }

  /** Lines for the error of a remembered step, whose call at `failedAt` did not work. */
  async forChanged(
    step: Step,
    known: Resolution,
    error: unknown,
    place: { memory: StepMemory; key: string; failedAt: number },
  ): Promise<string[]> {
    const failed = known.calls[place.failedAt];
    const isOtherQuestion = error instanceof OtherQuestion;
    const change = isOtherQuestion
      ? {
          old: 'the remembered question',
          next: error.question,
          calls: known.calls.map((call) => (call === failed ? { ...call, question: error.digest } : call)),
        }
      : failed && !(error instanceof UnclearStep) && (await this.#otherElement(step, known, failed));
    const resolution = change && { ...known, calls: change.calls };
    const edit = resolution && !this.session.variables.areIn(resolution) && place.memory.editFor(place.key, resolution);
    if (!change || !edit) return [];
    const isSubject = failed?.kind === 'check';
    const { decision } = decide({
      kind: 'locator',
      use: isSubject ? 'subject' : 'action',
      basis: 'none',
      name: 'different',
      sameRole: true,
    });
    const reason = isOtherQuestion
      ? 'the browser asks another question than the remembered one'
      : 'these words now fit another element than the remembered one';
    const { hide } = this.session.guesser;
    const proposal = propose(this.root, edit.path, edit.range, {
      kind: isOtherQuestion ? 'flow' : 'locator',
      file: this.test.file,
      line: step.line,
      old: hide(change.old),
      new: hide(change.next),
      reason: `${reason}: ${hide(step.text)}`,
      caution: isSubject ? 'the check would look at another element' : 'it has not been run, and it may change data',
      tests: [this.test],
    });
    const shown = 'call' in change ? printStep(change.call) : change.next;
    return proposal ? ['', `mendwright: ${reason}, which needs ${decision}`, ...printProposal(proposal, shown)] : [];
  }

  async #otherElement(step: Step, { calls }: Resolution, failed: ResolvedStep) {
    const isSame = (a: ResolvedStep, b: ResolvedStep): boolean =>
      JSON.stringify(a.locator) === JSON.stringify(b.locator);
    const isAllChecks = step.intents.every(isCheck);
    // Once one action of a step has been done, those before it may no longer be found.
    const tried = await Promise.all(
      (isAllChecks ? [step] : step.intents.map((intent) => ({ ...step, intents: [intent] }))).map((each) =>
        this.session.tryOut(each).catch(() => []),
      ),
    );
    const now = tried.flat();
    const call = now.find(
      (each) =>
        each.locator &&
        !calls.some((old) => isSame(old, each)) &&
        (each.kind === 'check' || (failed.kind === 'action' && each.method === failed.method)),
    );
    if (!call?.locator || !failed.locator) return undefined;
    // A check that fails on the other element too has found a bug, and no new locator.
    if (isAllChecks && !(await this.session.holdsNow(step))) return undefined;
    const next = isAllChecks
      ? now
      : calls.map((old) => (isSame(old, failed) ? { ...old, locator: call.locator } : old));
    return { old: printChain(failed.locator), next: printChain(call.locator), calls: next, call };
  }

  async #works(steps: readonly Step[]): Promise<boolean> {
    const [first] = steps;
    const tried =
      first &&
      this.session.tryOut(first.intents.every(isCheck) ? first : { ...first, intents: first.intents.slice(0, 1) });
    return (
      (await tried?.then(
        () => true,
        () => false,
      )) === true
    );
  }

  #offer(step: Step, sentences: readonly string[]): string[] {
    const hidden = sentences.map((sentence) => this.session.variables.hide(sentence));
    const proposal = this.translations.propose(step, hidden, 'a model', [this.test]);
    return typeof proposal === 'string' ? [] : printProposal(proposal, proposal.new);
  }
}
