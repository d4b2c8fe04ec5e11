import { lettersAndDigits } from '../../model/plain-text.js';
import { isTemplate, type ResolvedAction, type ResolvedCheck, type ResolvedStep } from '../../model/resolved-step.js';
import { isProvable, printEffect, toRememberedEffect } from '../../match/proof.js';
import { callPage } from '../../browser/page-call.js';
import { complains } from '../../match/notices.js';
import { rowsAfter } from '../../match/pages.js';
import type { Chain } from '../../model/chain.js';
import { type Effect, printRequest } from '../../model/effect.js';
import { printElementInContext } from '../../model/print-element.js';
import { UserError } from '../../model/user-error.js';
import { assertOn, type Dispatch, dispatch, type Spot, useOf } from '../browser/dispatch.js';
import { originOf } from '../browser/origins.js';
import type { RouteContext } from '../browser/route-context.js';
import { saveDownload } from '../downloads.js';
import { type Answer, answerOf, observe } from '../browser/outputs.js';
import { listen, usualNotices, withUsualRows } from '../browser/notices.js';
import { passedMessage, passingOutput } from '../browser/passing-messages.js';
import { notePickedRow } from '../browser/picked-row.js';
import { type Landing, outputsOf, type RouteStep } from '../route.js';
import { checkName } from '../values.js';
import { learnTarget, type LearntTarget, type TargetHints } from './learn-target.js';
import { storedCall } from './stored-call.js';

/** One step that really ran, as plain data. */
export interface PerformedStep {
  /** With its confirmed locator and its real arguments; a secret is a template. Absent for a read. */
  readonly call?: ResolvedStep | undefined;
  /** As a route would keep it. */
  readonly learnt: RouteStep;
  /** Why no route can be made of it. */
  readonly doubt?: string | undefined;
  /** The action had no effect that could be checked. */
  readonly didNothing?: boolean | undefined;
  /** What it did, in words. */
  readonly outcome: string;
  readonly answer?: Answer | undefined;
  readonly milliseconds: number;
}

export interface Details extends TargetHints {
  readonly purpose?: string | undefined;
  /** Names the typed or chosen value. */
  readonly parameter?: string | undefined;
  /** Names a read text or table, or a download. */
  readonly output?: string | undefined;
  /** Makes the call in our place. */
  readonly perform?: (() => Promise<void>) | undefined;
}

/** A shorter value is in a request by chance. */
const MIN_CARRIED_LENGTH = 3;

/** These land by not failing. */
const NEEDS_NO_EFFECT = /^(?:goto|reload|waitForTimeout|switchTab|scrollIntoViewIfNeeded|focus)$/;

/** Playwright's call log says this once the page has had the action. */
const WAS_DISPATCHED = /action done/;

/** Performs steps, and keeps what a route or a test would need to perform them again. */
export class Recorder {
  readonly steps: PerformedStep[] = [];

  constructor(private readonly context: RouteContext) {}

  async act(action: ResolvedAction, spot: Spot | undefined, details: Details = {}): Promise<PerformedStep> {
    const context = this.context;
    const started = performance.now();
    const origin = originOf(
      action.method === 'goto' ? (action.args[0] as string) : (spot?.frame ?? context.page).url(),
    );
    const learnt = spot && (await learnTarget(context, spot, useOf(action), details));
    if (spot && learnt) await notePickedRow(context, learnt.target, spot);
    const { call, stored } = storedCall(context, action, learnt?.element, details.parameter);
    const done = await dispatch(context, this.steps.length, call, spot, details).catch((error: unknown) => {
      if (action.method === 'goto' || WAS_DISPATCHED.test(String(error))) this.#spoil();
      throw error;
    });
    for (const request of context.requests.awaited) context.requests.endless.add(request);
    const landed = this.#landingOf(call, done);
    const said = [...(await listen(context)), ...context.messagesSince];
    const isWrite = !!landed.effect.writes?.length;
    const notices = usualNotices(said, done.window.effect().change?.shown ?? [], isWrite);
    const landing = { ...landed, notices: isWrite ? await withUsualRows(context, notices) : notices };
    const [download] = done.downloads();
    const name = download && this.#outputName(details.output ?? 'download', details.output === undefined);
    const didNothing = !NEEDS_NO_EFFECT.test(call.method) && !isProvable(landing.effect) && landing.reads.length === 0;
    const words = [printEffect(landing.effect), landing.reads[0] && `fetched ${landing.reads[0]}`];
    const failures = (landing.effect.failedReads ?? []).map((read) => `${printRequest(read)} failed`);
    const asked =
      done.question !== undefined &&
      `${call.dialog === 'accept' ? 'accepted' : 'dismissed'} the dialog "${done.question}"`;
    const unasked = call.reply !== undefined && !done.wasPrompted && 'no prompt opened, so the answer was not sent';
    return this.#log(started, {
      call: { ...call, locator: learnt?.locator ?? call.locator },
      learnt: {
        purpose: this.#purpose(details, stored, learnt),
        origin,
        call: stored,
        target: learnt?.target,
        landing,
        download: name,
      },
      doubt: learnt?.doubt ?? failedWrite(landing.effect) ?? (unasked || undefined),
      didNothing,
      outcome: didNothing
        ? ['it did nothing that could be seen', unasked].filter(Boolean).join(', ')
        : [...words, asked, unasked, ...failures].filter(Boolean).join(', '),
      answer: download && (await saveDownload(context.settings.root, 'browser', download)),
    });
  }

  /** Rejects, and logs nothing, if the check does not hold. */
  async check(check: ResolvedCheck, spot: Spot | undefined, details: Details = {}): Promise<PerformedStep> {
    const context = this.context;
    const started = performance.now();
    await (details.perform?.() ?? assertOn(context, check, spot));
    const learnt = spot && (await learnTarget(context, spot, useOf(check), details));
    const stored = context.values.hideIn({
      ...check,
      kind: undefined,
      matcher: undefined,
      locator: learnt ? undefined : check.locator,
    });
    const call = { ...stored, kind: check.kind, matcher: check.matcher };
    return this.#log(started, {
      call: { ...check, locator: learnt?.locator ?? check.locator },
      learnt: {
        purpose: this.#purpose(details, call, learnt),
        origin: originOf((spot?.frame ?? context.page).url()),
        call,
        target: learnt?.target,
      },
      doubt: learnt?.doubt,
      outcome: 'it holds',
    });
  }

  async read(part: Spot, name: string, details: Details = {}): Promise<PerformedStep> {
    const context = this.context;
    const started = performance.now();
    this.#outputName(name, false);
    await context.settleFully();
    await this.#noteLateNotices();
    const spot = { ...part, ref: (await callPage(part.frame, 'valueAround', part.ref)) ?? part.ref };
    const hints = spot.ref === part.ref ? details : { position: details.position };
    const learnt = await learnTarget(context, spot, useOf(undefined), hints);
    const seen = await observe(context, spot, { name });
    if (!seen) throw new UserError('the element left the page. Look again, and use a new ref.');
    if (seen.reading.isPassword || context.secretFields.has(spot.ref))
      throw new UserError('a password field is never read.');
    const { output, reading } = seen;
    const rows = reading.table?.rows.length ?? reading.entries;
    const more = rows && rowsAfter((await callPage(spot.frame, 'pagerOf', spot.ref)) ?? [], { rows, page: 1 });
    return this.#log(started, {
      learnt: {
        purpose: context.values.hide(details.purpose ?? `read ${name}`),
        origin: originOf(spot.frame.url()),
        target: learnt.target,
        output,
      },
      doubt: learnt.doubt ?? (output.shape === 'none' ? 'it read a placeholder or an error, not a value' : undefined),
      outcome: more ? `read only the ${rows} rows on show as ${name} (${more.sign})` : `read ${name}`,
      answer: answerOf(context, output, seen),
    });
  }

  /** Reads the message that the last action showed in this element. Undefined if it showed none there, or one that stays. */
  async readPassed(ref: number | undefined, name: string, details: Details = {}): Promise<PerformedStep | undefined> {
    const context = this.context;
    const started = performance.now();
    const message = await passedMessage(context, ref);
    if (!message) return undefined;
    const output = passingOutput(context, this.#outputName(name, false), message);
    await this.#noteLateNotices();
    return this.#log(started, {
      learnt: {
        purpose: context.values.hide(details.purpose ?? `read ${name}`),
        origin: originOf(context.page.url()),
        output,
      },
      doubt:
        !output.passing || complains(message.text)
          ? 'it read an error, or a message with no words to know it by'
          : undefined,
      outcome: `read ${name}`,
      answer: message.verbatim,
    });
  }

  /** Adds what only a whole sentence could tell about the steps that it made. */
  amend(from: number, when: Chain | undefined, hasAccepted: boolean): void {
    for (const [index, step] of [...this.steps.entries()].slice(from)) {
      const { call, landing } = step.learnt;
      const accepted = hasAccepted &&
        call?.kind === 'action' &&
        landing?.question !== undefined && { call: { ...call, dialog: 'accept' as const } };
      this.steps[index] = {
        ...step,
        outcome: accepted ? step.outcome.replace('dismissed the dialog', 'accepted the dialog') : step.outcome,
        learnt: { ...step.learnt, ...accepted, when: when && this.context.values.hideIn(when) },
      };
    }
  }

  /** A message may come after its action has settled. */
  async #noteLateNotices(): Promise<void> {
    const at = this.steps.findLastIndex(({ learnt }) => learnt.landing);
    const step = this.steps[at];
    const landing = step?.learnt.landing;
    if (!step || !landing?.notices) return;
    const said = [...(await listen(this.context)), ...this.context.messagesSince];
    const texts = [...new Set([...landing.notices.texts, ...usualNotices(said, [], false).texts])];
    const usual = landing.notices.inRows ? await withUsualRows(this.context, landing.notices) : landing.notices;
    this.steps[at] = {
      ...step,
      learnt: { ...step.learnt, landing: { ...landing, notices: { ...usual, texts } } },
    };
  }

  #landingOf(
    call: ResolvedAction,
    { window, reads, carried, question }: Dispatch,
  ): Landing & { readonly reads: readonly string[] } {
    const { background } = this.context.requests;
    const { values } = this.context;
    const isLoad = call.method === 'goto' || call.method === 'reload';
    for (const request of window.requests(isLoad ? 'all' : 'polled')) background.add(request);
    const effect = toRememberedEffect(window.effect(), background);
    const hasLeft = !!effect.navigations?.length || !!effect.popups?.length || !!effect.downloads?.length;
    return {
      effect: isLoad ? { downloads: effect.downloads } : effect,
      reads: hasLeft || isLoad ? [] : [...new Set(reads())],
      carries: isLoad
        ? undefined
        : carried().filter((name) => lettersAndDigits(values.named(name) ?? '').length >= MIN_CARRIED_LENGTH),
      question: question && values.mask(question),
    };
  }

  /** An action that failed halfway may have changed the page, and a route would then lack it. */
  #spoil(): void {
    const last = this.steps.at(-1);
    if (last) this.steps[this.steps.length - 1] = { ...last, doubt: 'the action after it failed halfway' };
  }

  #outputName(wanted: string, mayNumber: boolean): string {
    const taken = outputsOf({ steps: this.steps.map(({ learnt }) => learnt) });
    if (!taken.includes(wanted)) return checkName('an output', wanted);
    if (mayNumber) return `${wanted}${taken.length + 1}`;
    throw new UserError(`there is an output called "${wanted}" already. Choose another name.`);
  }

  #purpose({ purpose }: Details, call: ResolvedStep, learnt: LearntTarget | undefined): string {
    if (purpose) return this.context.values.hide(purpose.replace(/\$\{?([A-Z]\w+)\}?/g, '{{$1}}'));
    const verb = call.kind === 'check' ? `check ${call.negated ? 'not ' : ''}${call.matcher}` : call.method;
    const [first] = call.args;
    const value =
      first === undefined
        ? []
        : isTemplate(first)
          ? first.template.replace(/\$\{([\w-]+)\}/g, '{{$1}}')
          : JSON.stringify(first);
    return [verb, value, learnt ? printElementInContext(learnt.target.fingerprint) : []].flat().join(' ');
  }

  #log(started: number, step: Omit<PerformedStep, 'milliseconds'>): PerformedStep {
    const performed = { ...step, milliseconds: Math.round(performance.now() - started) };
    this.steps.push(performed);
    return performed;
  }
}

function failedWrite({ writes = [] }: Effect): string | undefined {
  const failed = writes.find(({ error }) => error);
  return failed && `${printRequest(failed)} failed`;
}
