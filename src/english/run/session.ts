import type { Locator, Page } from '@playwright/test';
import { outOfSight } from '../../hook/english-support.js';
import { LiveValues } from '../../secrets/placeholders.js';
import { revealed } from '../../match/reveal.js';
import type { Chain } from '../../model/chain.js';
import { prepareContext } from '../../browser/init-script.js';
import { locate } from '../../locators/locate.js';
import type { Scope } from '../ground/scopes.js';
import { Contradicted, isCheck, UnclearStep, type Intent, type Phrase } from '../read/intent.js';
import type { Step } from '../read/read-steps.js';
import { controlCalled } from '../resolve/actions.js';
import { contextFor, resolveIntent } from '../resolve/intents.js';
import { NothingFits } from '../resolve/explain.js';
import { Guesser, type Models } from '../resolve/guess.js';
import { PageMoved } from '../resolve/locate.js';
import { checkPresent } from '../resolve/presence.js';
import type { Afresh, StepContext } from '../resolve/step-context.js';
import { type ResolvedAction, type ResolvedStep } from '../../model/resolved-step.js';
import { Account } from './account.js';
import { CONDITION_MS, Looks } from './looks.js';
import { withNotes } from './notes.js';
import { performAction, performCheck, type Surroundings } from './perform-step.js';
import { type Means, needsSettledPage, type Resolution } from './resolution.js';
import { spellOut, withMention } from './references.js';
import { secretsIn, Variables } from './variables.js';
import { answerDialog, answerIn, lastingPartOf, recordTextsIn } from './native-dialog.js';

export interface SessionOptions {
  /** The address that paths are relative to. */
  readonly baseURL?: string | undefined;
  /** Where files to upload are looked for. Default: the working directory. */
  readonly folders?: readonly string[] | undefined;
  /** Values for `$NAME` and `{{name}}`. Default: the environment. */
  readonly variables?: Readonly<Record<string, string | undefined>> | undefined;
  /** How long to wait for an element or a check, in milliseconds. Default: 5000. */
  readonly timeout?: number | undefined;
  readonly testIdAttribute?: string | undefined;
  /** Default: none, so that only the built-in understanding is used. */
  readonly models?: Models | undefined;
  /** Hears in plain words what each new step acted on or looked at, and what it found. */
  readonly tell?: ((account: string) => void) | undefined;
  /** Runs around every call, such as to pass it through the step engine. `perform` makes the call natively. */
  readonly around?: ((call: ResolvedStep, perform: () => Promise<void>) => Promise<void>) | undefined;
}

const TIMEOUT_MS = 5_000;
const TRIAL_MS = 1_000;

class RehearsalEnded extends Error {}

/** Resolves and performs the steps of one test or route, in order, on one page. It needs no test runner. */
export class EnglishSession {
  readonly variables: Variables;
  readonly guesser: Guesser;
  #page: Page;
  readonly #options: SessionOptions;

  /** Those that steps spell out. They stand in the test, but must not reach a model. */
  readonly #secrets = new LiveValues(() => false);
  readonly #looks: Looks;
  readonly #notes: StepContext['notes'] = new Map();
  #mentioned: readonly Phrase[] = [];
  #started = false;

  constructor(page: Page, options: SessionOptions = {}) {
    this.#page = page;
    this.#options = options;
    this.#looks = new Looks(() => this.#page, options.testIdAttribute ?? 'data-testid');
    this.variables = new Variables(options.variables ?? process.env);
    this.guesser = new Guesser(options.models ?? {}, (text) => this.#secrets.redactProse(this.variables.hide(text)));
  }

  /** Changes when a step switches to a new tab. */
  get page(): Page {
    return this.#page;
  }

  locator(chain: Chain): Locator {
    return locate(this.#page.mainFrame(), chain);
  }

  /** Opens the base address if the page is still blank and the first step does not navigate. Returns that call. */
  async start(first?: Step): Promise<ResolvedAction | undefined> {
    if (this.#started) return undefined;
    this.#started = true;
    this.#looks.network.listenFromNow(this.#page);
    await outOfSight(this.#page, () => prepareContext(this.#page.context()));
    if (this.#page.url() !== 'about:blank' || first?.intents[0]?.kind === 'goto') return undefined;
    if (!this.#options.baseURL && (await this.#looks.look()).elements.length > 1) return undefined;
    const call: ResolvedAction = { kind: 'action', method: 'goto', args: [''] };
    await this.#perform(call);
    return call;
  }

  /** Understands a step on the live page, and does it. Throws an UnclearStep, or Playwright's own error. */
  async resolve(written: Step, next?: Step): Promise<Resolution> {
    const step = withNotes(written, this.#notes);
    if (step.problem) throw new UnclearStep(step.problem);
    await this.start(step);
    this.variables.note(step.text);
    const when = step.condition === undefined ? undefined : await this.#conditionHolds(step.condition);
    if (step.condition && !when) return { means: 'built-in', calls: [], skipped: true };
    const calls: ResolvedStep[] = [];
    const answer = answerIn(next);
    let [means, absorbsNext] = ['built-in' as Means, false];
    let afresh: Afresh | undefined = step === written ? undefined : 'judgement';
    const account = new Account(this, () => this.#looks.look(), this.#options.tell);
    const perform = async (call: ResolvedStep): Promise<void> => {
      const question = await account.around(call, () => this.#performAnswering(call, answer));
      absorbsNext ||= question !== undefined;
      calls.push(question !== undefined && call.kind === 'action' ? { ...call, dialog: answer, question } : call);
    };
    const context = Object.assign(this.#context(perform), {
      tell: account.tell,
      doAfresh: (what: Afresh) => void (afresh = afresh === 'judgement' ? afresh : what),
    });
    const joint = await this.#jointName(context, step, next);
    if (joint) await perform({ kind: 'action', method: 'click', locator: joint, args: [] });
    else
      for (const intent of step.intents) {
        const resolving = this.#resolveIntent(
          contextFor(context, step, intent),
          this.variables.spelledOut(intent),
          () => calls.length,
        );
        means = (await resolving.finally(account.endIntent)) ?? means;
      }
    this.#noteDone(step);
    return {
      means,
      calls,
      when,
      afresh,
      absorbsNext: absorbsNext || joint !== undefined || undefined,
      mentioned: this.#mentioned,
    };
  }

  /** Does a step as it was understood before. `look` keeps what is on show for later steps that are new. */
  async replay(step: Step, known: Resolution, look: boolean): Promise<Resolution> {
    this.variables.note(step.text);
    if (look) await this.#looks.settledLook();
    const { when, calls } = known;
    if (when && !(await this.#looks.appears(when))) return { means: 'memory', calls: [], skipped: true };
    for (const call of calls) {
      await (needsSettledPage(call) ? this.#looks.settle(0) : this.#looks.awaitAnswers());
      await this.#performAnswering(call, call.kind === 'action' ? call.dialog : undefined);
    }
    const shown = this.#looks.earlier.scopes.flatMap(({ elements }) => elements.flatMap(({ text }) => text ?? []));
    this.#mentioned = revealed(known.mentioned, [this.#mentioned, shown]) ?? this.#mentioned;
    this.#noteDone(step);
    return { ...known, means: 'memory' };
  }

  /** The call that a step would start with now, by the built-in understanding. Nothing is done. */
  async rehearse(step: Step): Promise<ResolvedStep | undefined> {
    return (await this.tryOut({ ...step, intents: step.intents.slice(0, 1) }, true).catch(() => []))[0];
  }

  /** The calls of a step's checks, and the first of each action, or an UnclearStep. Nothing is done or asserted. */
  async tryOut(written: Step, wantsSubject = false): Promise<ResolvedStep[]> {
    const step = withNotes(written, this.#notes);
    if (step.problem) throw new UnclearStep(step.problem);
    const calls: ResolvedStep[] = [];
    for (const intent of step.intents) {
      const perform = async (call: ResolvedStep): Promise<void> => {
        calls.push(call);
        if (call.kind === 'action' && (call.method !== 'hover' || intent.kind === 'hover')) throw new RehearsalEnded();
      };
      const context = contextFor(
        { ...this.#context(perform, 0), mention: () => undefined, wantsSubject },
        step,
        intent,
      );
      await resolveIntent(context, this.variables.spelledOut(intent)).catch((error: unknown) => {
        if (!(error instanceof RehearsalEnded || error instanceof Contradicted)) throw error;
      });
    }
    return calls;
  }

  /** Whether a step of checks passes, read afresh and without a wait. No step is reported. */
  async holdsNow(step: Step): Promise<boolean> {
    const surroundings: Surroundings = { folders: [], timeout: TRIAL_MS, fillIn: this.variables.fillIn };
    let isWritable = true;
    const context = this.#context(async (call) => {
      if (call.kind === 'check') await outOfSight(this.#page, () => performCheck(this.#page, call, surroundings));
    }, 0);
    context.doAfresh = () => void (isWritable = false);
    try {
      for (const intent of step.intents) await resolveIntent(context, this.variables.spelledOut(intent));
      return isWritable;
    } catch {
      return false;
    }
  }

  look(): Promise<Scope> {
    return this.#looks.settledLook();
  }

  close(): void {
    this.#looks.network.stop();
  }

  #noteDone({ intents }: Step): void {
    for (const intent of intents) if (intent.kind === 'fill') this.#looks.earlier.text += `\n${intent.value.text}`;
  }

  async #resolveIntent(
    context: StepContext,
    intent: Intent,
    callsMade: () => number,
    triesLeft = 2,
  ): Promise<Means | undefined> {
    const before = callsMade();
    try {
      await resolveIntent(context, intent);
      return undefined;
    } catch (error) {
      const moved = error instanceof PageMoved || /context was destroyed|frame was detached/i.test(String(error));
      if (moved && triesLeft > 0 && callsMade() === before)
        return this.#resolveIntent(context, intent, callsMade, triesLeft - 1);
      if (error instanceof PageMoved)
        throw new UnclearStep('its element keeps being replaced, so no locator for it could be confirmed.');
      const means =
        error instanceof NothingFits && !isCheck(intent) ? await this.guesser.act(context, intent, error) : undefined;
      if (means) return means;
      throw error;
    }
  }

  /** "click Save and add another" is one step where a control is called that. */
  async #jointName(context: StepContext, { intents }: Step, next: Step | undefined): Promise<Chain | undefined> {
    const [intent, ...others] = intents;
    if (
      !next?.joined ||
      others.length > 0 ||
      (intent?.kind !== 'click' && intent?.kind !== 'perform') ||
      next.intents.some(isCheck)
    )
      return undefined;
    return controlCalled(context, `${intent.target} and ${next.text}`);
  }

  async #conditionHolds(phrase: Phrase): Promise<Chain | undefined> {
    let chain: Chain | undefined;
    const context = this.#context((call) => Promise.resolve(void (chain = call.locator)), CONDITION_MS);
    try {
      await checkPresent(context, phrase);
    } catch (error) {
      if (!(error instanceof NothingFits)) throw error;
    }
    return chain && (await this.#looks.appears(chain)) ? chain : undefined;
  }

  /** Returns the digest of the question that the call's dialog asked, if it is to be answered and one opened. */
  async #performAnswering(call: ResolvedStep, dialog: ResolvedAction['dialog']): Promise<string | undefined> {
    if (call.kind === 'check' || !dialog) return this.#perform(call).then(() => undefined);
    // "The first row" means whichever comes first, and the question may name it.
    const records = needsSettledPage(call) ? recordTextsIn(await this.#looks.look()) : [];
    const varying = [...this.#looks.earlier.text.split('\n'), ...records];
    const lastingPart = (question: string): string => lastingPartOf(this.variables.hide(question), varying);
    const { timeout = TIMEOUT_MS } = this.#options;
    return answerDialog(this.#page, { ...call, dialog }, { lastingPart, timeout }, () => this.#perform(call));
  }

  async #perform(call: ResolvedStep): Promise<void> {
    this.#secrets.addCredentials(secretsIn(call));
    const { baseURL: home, folders = [process.cwd()], timeout } = this.#options;
    const surroundings: Surroundings = { home, folders, timeout, fillIn: this.variables.fillIn };
    const perform = async (): Promise<void> => {
      if (call.kind === 'check') return performCheck(this.#page, call, surroundings);
      this.#looks.hasSettled = false;
      this.#page = await performAction(this.#page, call, surroundings);
    };
    await (this.#options.around ? this.#options.around(call, perform) : perform());
  }

  #context(perform: StepContext['perform'], longest = this.#options.timeout ?? TIMEOUT_MS): StepContext {
    const current = (): Page => this.#page;
    return {
      get page() {
        return current();
      },
      home: this.#options.baseURL,
      earlier: this.#looks.earlier,
      notes: this.#notes,
      perform,
      tell: () => undefined,
      doAfresh: () => undefined,
      spellOut: (phrase) => spellOut(phrase, this.#mentioned),
      mention: (phrase) => (this.#mentioned = withMention(this.#mentioned, phrase)),
      until: (read, patience = longest) => this.#looks.until(read, Math.min(patience, longest)),
    };
  }
}
