import { setTimeout as sleep } from 'node:timers/promises';
import type { Locator, Page } from '@playwright/test';
import { outOfSight } from '../../hook/english-support.js';
import { LiveValues } from '../../secrets/placeholders.js';
import { revealed } from '../../match/reveal.js';
import { link, type Chain } from '../../model/chain.js';
import { prepareContext } from '../../browser/init-script.js';
import { locate } from '../../locators/locate.js';
import { NetworkLog } from '../../browser/network-log.js';
import { ask } from '../../browser/page-call.js';
import { BRIEF_PATIENCE, PageSettling } from '../../browser/settling.js';
import type { Scope } from '../ground/scopes.js';
import { isCheck, UnclearStep, type Intent, type Phrase } from '../read/intent.js';
import type { Step } from '../read/read-steps.js';
import { controlCalled, resolveAction } from '../resolve/actions.js';
import { resolveCheck } from '../resolve/checks.js';
import { NothingFits } from '../resolve/explain.js';
import { Guesser, type Models } from '../resolve/guess.js';
import { PageMoved } from '../resolve/locate.js';
import { checkPresent } from '../resolve/presence.js';
import type { StepContext } from '../resolve/step-context.js';
import { type ResolvedAction, type ResolvedStep } from '../../model/resolved-step.js';
import { lookAt } from './look.js';
import { performAction, performCheck, type Surroundings } from './perform-step.js';
import { spellOut, withMention } from './references.js';
import { secretsIn, Variables } from './variables.js';
import { answerDialog, answerIn, lastingPartOf, recordTextsIn } from './native-dialog.js';

export type Means = 'memory' | 'built-in' | 'embeddings' | 'model';

/** How one step was understood. */
export interface Resolution {
  readonly means: Means;
  /** The calls that it made, in order. */
  readonly calls: readonly ResolvedStep[];
  /** The calls are made only if this appears. */
  readonly when?: Chain | undefined;
  /** Its condition did not hold. */
  readonly skipped?: boolean | undefined;
  /** It did the next step's work too, as "click Save and close" may. */
  readonly absorbsNext?: boolean | undefined;
  /** What "it" stands for afterwards. */
  readonly mentioned?: readonly Phrase[] | undefined;
}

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
  /** Runs around every call, such as to pass it through the step engine. `perform` makes the call natively. */
  readonly around?: ((call: ResolvedStep, perform: () => Promise<void>) => Promise<void>) | undefined;
}

const TIMEOUT_MS = 5_000;
const POLL_MS = 100;
export const CONDITION_MS = 1_500;
const KEPT_LOOKS = 30;

class RehearsalEnded extends Error {}

/** Resolves and performs the steps of one test or route, in order, on one page. It needs no test runner. */
export class EnglishSession {
  readonly variables: Variables;
  readonly guesser: Guesser;
  #page: Page;
  readonly #options: SessionOptions;

  /** Those that steps spell out. They stand in the test, but must not reach a model. */
  readonly #secrets = new LiveValues(() => false);
  readonly #network = new NetworkLog();
  readonly #settling = new PageSettling(this.#network);
  readonly #earlier = { scopes: [] as Scope[], text: '' };
  #mentioned: readonly Phrase[] = [];
  #started = false;
  #hasSettled = false;

  constructor(page: Page, options: SessionOptions = {}) {
    this.#page = page;
    this.#options = options;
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
    this.#network.listenFromNow(this.#page);
    await outOfSight(this.#page, () => prepareContext(this.#page.context()));
    if (this.#page.url() !== 'about:blank' || first?.intents[0]?.kind === 'goto') return undefined;
    if (!this.#options.baseURL && (await this.#look()).elements.length > 1) return undefined;
    const call: ResolvedAction = { kind: 'action', method: 'goto', args: [''] };
    await this.#perform(call);
    return call;
  }

  /** Understands a step on the live page, and does it. Throws an UnclearStep, or Playwright's own error. */
  async resolve(step: Step, next?: Step): Promise<Resolution> {
    if (step.problem) throw new UnclearStep(step.problem);
    await this.start(step);
    this.variables.note(step.text);
    const when = step.condition === undefined ? undefined : await this.#conditionHolds(step.condition);
    if (step.condition && !when) return { means: 'built-in', calls: [], skipped: true };
    const calls: ResolvedStep[] = [];
    const answer = answerIn(next);
    let [means, absorbsNext] = ['built-in' as Means, false];
    const context = this.#context(async (call) => {
      const question = await this.#performAnswering(call, answer);
      absorbsNext ||= question !== undefined;
      calls.push(question !== undefined && call.kind === 'action' ? { ...call, dialog: answer, question } : call);
    });
    const joint = await this.#jointName(context, step, next);
    if (joint) await context.perform({ kind: 'action', method: 'click', locator: joint, args: [] });
    else
      for (const intent of step.intents)
        means = (await this.#resolveIntent(context, this.variables.spelledOut(intent), () => calls.length)) ?? means;
    this.#noteDone(step);
    return {
      means,
      calls,
      when,
      absorbsNext: absorbsNext || joint !== undefined || undefined,
      mentioned: this.#mentioned,
    };
  }

  /** Does a step as it was understood before. `look` keeps what is on show for later steps that are new. */
  async replay(step: Step, known: Resolution, look: boolean): Promise<Resolution> {
    this.variables.note(step.text);
    if (look) await this.#settledLook();
    const { when, calls } = known;
    if (when && !(await this.#appears(when))) return { means: 'memory', calls: [], skipped: true };
    for (const call of calls) {
      await (needsSettledPage(call) ? this.#settle(0) : this.#awaitAnswers());
      await this.#performAnswering(call, call.kind === 'action' ? call.dialog : undefined);
    }
    const shown = this.#earlier.scopes.flatMap(({ elements }) => elements.flatMap(({ text }) => text ?? []));
    this.#mentioned = revealed(known.mentioned, [this.#mentioned, shown]) ?? this.#mentioned;
    this.#noteDone(step);
    return { ...known, means: 'memory' };
  }

  /** The call that a step would start with now, by the built-in understanding. Nothing is done. */
  async rehearse(step: Step, intentIndex = 0): Promise<ResolvedStep | undefined> {
    let first: ResolvedStep | undefined;
    const context = this.#context((call) => {
      first = call;
      throw new RehearsalEnded();
    }, 0);
    const intent = step.intents[intentIndex] && this.variables.spelledOut(step.intents[intentIndex]);
    if (intent)
      await (isCheck(intent) ? resolveCheck(context, intent) : resolveAction(context, intent)).catch(() => undefined);
    return first;
  }

  close(): void {
    this.#network.stop();
  }

  #noteDone({ intents }: Step): void {
    for (const intent of intents) if (intent.kind === 'fill') this.#earlier.text += `\n${intent.value.text}`;
  }

  async #resolveIntent(
    context: StepContext,
    intent: Intent,
    callsMade: () => number,
    triesLeft = 2,
  ): Promise<Means | undefined> {
    const before = callsMade();
    try {
      await (isCheck(intent) ? resolveCheck(context, intent) : resolveAction(context, intent));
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
    return chain && (await this.#appears(chain)) ? chain : undefined;
  }

  async #appears(chain: Chain): Promise<boolean> {
    const started = performance.now();
    const shown = this.locator([...chain, link('filter', { visible: true })]);
    while (!(await ask(outOfSight(this.#page, () => shown.count())))) {
      if (performance.now() - started > CONDITION_MS) return false;
      await sleep(POLL_MS / 2);
    }
    return true;
  }

  /** Waits for what the last step set off, since a sentence has no way to say so. */
  async #settle(quietMs: number): Promise<void> {
    const limits = { leastMs: quietMs, mostMs: BRIEF_PATIENCE.longestRequestMs };
    const wait = (): Promise<boolean> => this.#settling.wait(() => this.#page, { ...BRIEF_PATIENCE, quietMs }, limits);
    if (!(await outOfSight(this.#page, wait))) await this.#awaitAnswers();
  }

  #awaitAnswers(): Promise<void> {
    return outOfSight(this.#page, () => this.#settling.waitForAnswers(this.#page, BRIEF_PATIENCE));
  }

  /** Returns the digest of the question that the call's dialog asked, if it is to be answered and one opened. */
  async #performAnswering(call: ResolvedStep, dialog: ResolvedAction['dialog']): Promise<string | undefined> {
    if (call.kind === 'check' || !dialog) return this.#perform(call).then(() => undefined);
    // "The first row" means whichever comes first, and the question may name it.
    const records = needsSettledPage(call) ? recordTextsIn(await this.#look()) : [];
    const varying = [...this.#earlier.text.split('\n'), ...records];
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
      this.#hasSettled = false;
      this.#page = await performAction(this.#page, call, surroundings);
    };
    await (this.#options.around ? this.#options.around(call, perform) : perform());
  }

  async #look(): Promise<Scope> {
    for (let tries = 0; ; tries++) {
      const scope = await lookAt(this.#page, this.#options.testIdAttribute ?? 'data-testid');
      if (scope) return scope;
      if (this.#page.isClosed() || tries === 20) throw new Error('the page is closed, or does not answer.');
      await sleep(POLL_MS);
    }
  }

  async #settledLook(): Promise<Scope> {
    if (this.#hasSettled) return this.#look();
    await this.#settle(BRIEF_PATIENCE.quietMs);
    this.#hasSettled = true;
    const scope = await this.#look();
    this.#earlier.scopes = [scope, ...this.#earlier.scopes].slice(0, KEPT_LOOKS);
    return scope;
  }

  #context(perform: StepContext['perform'], longest = this.#options.timeout ?? TIMEOUT_MS): StepContext {
    const current = (): Page => this.#page;
    return {
      get page() {
        return current();
      },
      home: this.#options.baseURL,
      earlier: this.#earlier,
      perform,
      spellOut: (phrase) => spellOut(phrase, this.#mentioned),
      mention: (phrase) => (this.#mentioned = withMention(this.#mentioned, phrase)),
      until: async (read, patience = longest) => {
        let scope = await this.#settledLook();
        const deadline = performance.now() + Math.min(patience, longest);
        for (;;) {
          const found = read(scope);
          if (found !== undefined || performance.now() >= deadline) return { found, scope };
          await sleep(POLL_MS);
          scope = await this.#look();
        }
      },
    };
  }
}

/** Playwright waits for an element, but "the first result" and "no error" are there before the page has answered. */
export const needsSettledPage = (call: ResolvedStep): boolean =>
  call.kind === 'check'
    ? call.negated === true || call.matcher === 'toHaveCount'
    : call.locator?.some(({ method }) => /^(?:first|last|nth)$/.test(method)) === true;
