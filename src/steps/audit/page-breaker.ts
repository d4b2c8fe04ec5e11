import { readFileSync } from 'node:fs';
import type { Page, Request, Route } from '@playwright/test';
import { keyText, seriesOf } from '../../match/align.js';
import { type Audited, type AuditedStep, type Order, orderKey } from '../../model/breakage.js';
import { printChain } from '../../model/chain.js';
import type { RememberedStep, StepKey } from '../../model/memory.js';
import { printElement } from '../../model/print-element.js';
import { type Outcome, outcomeOf, type StepCall } from '../core/call.js';
import type { Step } from '../core/step.js';
import type { Extension } from '../run/extension.js';
import { requestName } from '../prove/request-facts.js';
import { type ReadOptions, masked, redacted } from '../../match/mask-facts.js';
import { revealed } from '../../match/reveal.js';
import { digestsIn } from '../../secrets/digest.js';
import { locate } from '../../locators/locate.js';
import { evaluateIsolated } from '../../browser/isolated-world.js';
import { ask } from '../../browser/page-call.js';
import { within } from '../../browser/time.js';

interface AuditedTest {
  readonly file: string;
  readonly titles: readonly string[];
  readonly variant: string;
  /** Other projects depend on this test's project, or leave their clean-up to it. */
  readonly servesOthers: boolean;
  isPassing(): boolean;
}

/** Stands in for the engine in an audit: runs each step as written, and breaks the page where it is told to. */
export class PageBreaker implements Extension {
  readonly #host: AuditedTest;
  readonly #readOptions: ReadOptions;
  readonly #order: Order | undefined;
  readonly #steps: AuditedStep[] = [];
  #isReached = false;
  #isOver = false;
  #wasBroken = false;
  #writeFailed: Promise<void> | undefined;
  #lastStepAt: number | undefined;
  #longestWaitMs = 0;

  constructor(host: AuditedTest, readOptions: ReadOptions, orders: string | undefined) {
    this.#host = host;
    this.#readOptions = readOptions;
    this.#order = orders
      ? (JSON.parse(readFileSync(orders, 'utf8')) as Record<string, Order>)[orderKey(host)]
      : undefined;
  }

  aroundStep<Result>(step: Step<Result>): Promise<Outcome<Result>> {
    return outcomeOf(this.#run(step));
  }

  async #run<Result>({ call, key, known }: Step<Result>): Promise<Result> {
    this.#noteTime();
    const result = await this.#perform(call, key);
    if (!this.#order) this.#steps.push(describe(call, key, await this.#inClear(call, known)));
    return result;
  }

  /** A test that checks nothing may end before its write has left the page. */
  async beforeClose(): Promise<void> {
    this.#noteTime();
    if (this.#order && this.#writeFailed && this.#host.isPassing())
      await within(this.#order.patienceMs, this.#writeFailed);
    this.#writeFailed = undefined;
  }

  /** A page that outlives the test works again from here on. */
  finish(): { audited: Audited } {
    this.#isOver = true;
    const longestWaitMs = Math.round(this.#longestWaitMs);
    const { servesOthers } = this.#host;
    return { audited: { steps: this.#steps, longestWaitMs, servesOthers, wasBroken: this.#wasBroken } };
  }

  /** Memory keeps a value as a digest, and only the page can say whether it is a number. */
  async #inClear(
    { frame, chain, use }: StepCall,
    known: RememberedStep | undefined,
  ): Promise<RememberedStep | undefined> {
    if (!known?.fingerprint) return known;
    const isDigested = use.kind !== 'action' && digestsIn(known.fingerprint.text ?? '').length > 0;
    const shown = isDigested && (await ask(evaluateIsolated(frame, locate(frame, chain), textsOf, null)));
    const { fingerprint, effect } = redacted(
      this.#readOptions,
      revealed(known, masked(this.#readOptions, shown || [])),
    );
    return { ...known, fingerprint, effect };
  }

  async #perform<Result>(call: StepCall<Result>, key: StepKey): Promise<Result> {
    if (!this.#order || !this.#host.isPassing()) return call.run();
    const { breakage, patienceMs } = this.#order;
    const isFirst = !this.#isReached && keyText(key) === breakage.step;
    this.#isReached ||= isFirst;
    if (!this.#isReached) return call.run();
    // A control stays dead, and a value wrong, when the test tries again.
    const isTarget = seriesOf(key) === breakage.series;
    const impatiently = (): Promise<Result> => {
      const isShortened = this.#wasBroken && call.timeout !== 'immediate' && (call.timeout || Infinity) > patienceMs;
      return call.run(isShortened ? { timeout: patienceMs } : undefined);
    };
    if (breakage.kind === 'dead-control' && isTarget) return this.#withDeadControl(call);
    if (breakage.kind === 'failed-write' && isFirst) await this.#failWrites(call.frame.page(), breakage.request);
    if (breakage.kind === 'wrong-value' && isTarget) {
      // Only once the step would pass is the value there to be made wrong.
      await call.run({ quiet: true }).catch(() => undefined);
      const changed =
        !this.#wasBroken &&
        (await ask(evaluateIsolated(call.frame, locate(call.frame, call.chain), falsify, breakage.part)));
      if (changed) this.#noteBroken(call.frame.page());
    }
    return impatiently();
  }

  async #withDeadControl<Result>(call: StepCall<Result>): Promise<Result> {
    const control = locate(call.frame, call.chain).first();
    const takesValue = /^(?:check|uncheck|fill|selectOption|setInputFiles)$/.test(call.use.action);
    const timeout = call.timeout === 'immediate' ? 1 : call.timeout;
    const revive = await control.evaluateHandle(deafen, takesValue, { timeout });
    return call.run().finally(async () => {
      if (await ask(revive.evaluate((stop) => stop()))) this.#noteBroken(call.frame.page());
    });
  }

  async #failWrites(page: Page, name: string): Promise<void> {
    let onFailed = (): void => undefined;
    this.#writeFailed = new Promise((resolve) => (onFailed = resolve));
    const answer = async (route: Route, request: Request): Promise<void> => {
      if (this.#isOver || requestName(this.#readOptions, request) !== name) return ask(route.fallback());
      this.#noteBroken(page);
      onFailed();
      await ask(route.fulfill({ status: 500, json: { error: 'Internal Server Error' } }));
    };
    // The page's route comes before any of the test's own; the context's covers popups.
    await Promise.all([page.route('**/*', answer), page.context().route('**/*', answer)]);
  }

  #noteBroken(page: Page): void {
    if (!this.#order || !this.#host.isPassing()) return;
    this.#wasBroken = true;
    // For what waits without a locator, such as `waitForResponse`.
    page.setDefaultTimeout(this.#order.patienceMs);
  }

  #noteTime(): void {
    const now = performance.now();
    this.#longestWaitMs = Math.max(this.#longestWaitMs, now - (this.#lastStepAt ?? now));
    this.#lastStepAt = now;
  }
}

function describe({ use, usedAt }: StepCall, key: StepKey, known: RememberedStep | undefined): AuditedStep {
  const { fingerprint, effect } = known ?? {};
  return {
    step: keyText(key),
    series: seriesOf(key),
    phase: key.phase,
    action: use.action,
    kind: use.kind,
    aboutText: !!use.aboutText,
    usedAt,
    isKnown: !!known,
    element: fingerprint ? printElement(fingerprint) : printChain(key.locator),
    role: fingerprint?.role,
    text: fingerprint?.text,
    effect,
  };
}

/**
 * Runs in the page. Keeps input from the app until the returned function is called, which tells whether any came.
 * A field still takes its value, or Playwright's own action would fail in place of the test's checks.
 */
function deafen(control: Element, takesValue: boolean): () => boolean {
  const events =
    'pointerdown pointerup mousedown mouseup click dblclick auxclick contextmenu touchstart touchend ' +
    'keydown keypress keyup beforeinput input change';
  const listening = new AbortController();
  let hasSwallowed = false;
  const swallow = (event: Event): void => {
    hasSwallowed = true;
    event.stopImmediatePropagation();
    if (!takesValue) event.preventDefault();
  };
  const options = { capture: true, passive: false, signal: listening.signal };
  for (const type of events.split(' ')) control.ownerDocument.defaultView?.addEventListener(type, swallow, options);
  return () => {
    listening.abort();
    return hasSwallowed;
  };
}

/** Runs in the page. */
const textsOf = (elements: Element[]): string[] => elements.slice(0, 1).map(({ textContent }) => textContent ?? '');

/** Runs in the page. Replaces digits, or letters too, by others. Tells whether anything changed. */
function falsify(elements: Element[], part: 'digits' | 'all'): boolean {
  let hasChanged = false;
  const wrong = (text: string): string =>
    text.replace(part === 'digits' ? /\d/g : /[\p{L}\p{N}]/gu, (character) => {
      hasChanged = true;
      return /\d/.test(character) ? String((Number(character) % 9) + 1) : /x/i.test(character) ? 'z' : 'x';
    });
  const visit = (node: Node): void => {
    if (node instanceof Text) node.data = wrong(node.data);
    else if (node instanceof HTMLInputElement || node instanceof HTMLTextAreaElement) {
      if (elements.includes(node)) node.value = wrong(node.value);
    } else if (node instanceof Element && !node.matches('script, style'))
      [...node.childNodes, ...(node.shadowRoot?.childNodes ?? [])].forEach(visit);
  };
  elements.forEach(visit);
  return hasChanged;
}
