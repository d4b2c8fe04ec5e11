import type { Frame } from '@playwright/test';
import { type Effect, type PageChange, type RequestFacts } from '../../model/effect.js';
import type { Description, WatchRequest } from '../../model/page-api.js';
import type { StepUse } from '../../model/step.js';
import { type ReadOptions, masked, pathOf } from '../../match/mask-facts.js';
import { callPage } from '../../browser/page-call.js';
import { readDigest } from './read-digest.js';
import { KEPT_READS } from '../../match/reads.js';
import { messageFacts, writeFacts } from './request-facts.js';
import { backgroundName, isBackground, isSameWrite } from '../../match/writes.js';
import { classify } from '../../browser/requests.js';
import { isOnSiteOf } from '../../browser/sites.js';
import { within } from '../../browser/time.js';
import type { Exchange, Happening, NetworkLog } from '../../browser/network-log.js';

/** A request that repeats this often within one step is the page polling. */
const POLLING_REPEATS = 3;
const CHANGE_PATIENCE_MS = 1_000;

let watches = 0;

export function watchFor({ action, needs }: StepUse): WatchRequest {
  const aspect = /^(?:focus|blur|selectText)$/.test(action)
    ? 'focus'
    : needs === 'tick'
      ? 'tick'
      : needs && needs !== 'pointer'
        ? 'value'
        : 'page';
  return { id: ++watches, aspect };
}

/** What happens from a step's dispatch to the next action, or to the end of the test. */
export class EffectWindow {
  readonly #frame: Frame;
  readonly #network: NetworkLog;
  readonly #readOptions: ReadOptions;
  readonly #watch: WatchRequest | undefined;
  readonly #from: number;
  readonly #urls: ReadonlyMap<Frame, string>;
  #to: number | undefined;
  #change: PageChange = {};

  /** Without a watch, only what leaves the document is seen. `from` is a place in the log, if not its end. */
  constructor(frame: Frame, network: NetworkLog, readOptions: ReadOptions, watch?: WatchRequest, from?: number) {
    network.listenTo(frame.page().context());
    this.#frame = frame;
    this.#network = network;
    this.#readOptions = readOptions;
    this.#watch = watch;
    this.#from = from ?? network.happenings.length;
    network.readAnswers();
    network.values.noteAddress(frame.url(), this.#from);
    this.#urls = new Map([frame, frame.page().mainFrame()].map((each) => [each, each.url()]));
  }

  /** Asks the page what has changed. Texts that came and went again stay noted. */
  async look(): Promise<void> {
    const change =
      this.#watch && (await within(CHANGE_PATIENCE_MS, callPage(this.#frame, 'changeSince', this.#watch.id)));
    if (change) this.#note(change);
  }

  /** `ended` spares a round trip where the next step's capture has brought the answer along. */
  async close(ended?: Description['ended']): Promise<void> {
    // A field may send what was chosen in it as it changes.
    if (this.#watch?.aspect === 'value' && this.#happenings().length > 0)
      void this.#network.values.noteFields(this.#frame, this.#from);
    if (ended && ended.id === this.#watch?.id) this.#note(ended.change);
    else if (this.#to === undefined) await this.look();
    this.#to ??= this.#network.happenings.length;
  }

  get hasUnanswered(): boolean {
    return this.#exchanges().some(({ isDone }) => !isDone);
  }

  /** What the page sends by itself is not waited for. */
  hasUnansweredWrite(remembered: Effect, background: ReadonlySet<string>): boolean {
    return this.#happenings().some((event) => {
      if (event.type !== 'request' || event.exchange.isDone) return false;
      const write = writeFacts(this.#readOptions, event.exchange.request, { pageUrls: this.#pageUrls(), remembered });
      return write && (!isBackground(write, background) || remembered.writes?.some((own) => isSameWrite(own, write)));
    });
  }

  /** The writes and failed reads, in short. `polled` keeps only those that repeated as a poll does. */
  requests(which: 'all' | 'polled'): string[] {
    const { writes = [], failedReads = [] } = this.effect();
    const sent = [...writes, ...failedReads].map(backgroundName);
    return [...new Set(sent)].filter(
      (request) => which === 'all' || sent.filter((other) => other === request).length >= POLLING_REPEATS,
    );
  }

  /** What the step asked for before it wrote or went anywhere, as memory keeps it. */
  firstReads(): number[] {
    const happenings = this.#happenings();
    const end = happenings.findIndex(
      (event) =>
        event.type === 'navigation' ||
        (event.type === 'request' &&
          classify(event.exchange.request).isWrite &&
          isOnSiteOf(event.exchange.request.url(), this.#pageUrls())),
    );
    const digests = happenings
      .slice(0, end < 0 ? undefined : end)
      .flatMap((event) =>
        event.type === 'request' ? (readDigest(this.#readOptions, event.exchange.request, this.#pageUrls()) ?? []) : [],
      );
    return [...new Set(digests)].slice(0, KEPT_READS).sort((a, b) => a - b);
  }

  /** With placeholders for live values. A write to another site that `remembered` holds is always part of it. */
  effect(remembered?: Effect): Effect {
    const happenings = this.#happenings();
    const writes = happenings.flatMap((event, index) => this.#writeOf(event, this.#from + index, remembered) ?? []);
    const failedReads = this.#exchanges().flatMap(({ request, error }) => {
      const { isWrite, operation } = classify(request);
      return error && !isWrite ? { method: request.method(), path: request.url(), operation, error } : [];
    });
    const loadsDocument = this.#exchanges().some(({ request }) => request.isNavigationRequest());
    const leaves = (frame: Frame, url: string): boolean => {
      const start = this.#urls.get(frame);
      return (
        start !== undefined && (loadsDocument || pathOf(this.#readOptions, start) !== pathOf(this.#readOptions, url))
      );
    };
    const rest = masked(this.#readOptions, {
      failedReads,
      navigations: happenings.flatMap((event) =>
        event.type === 'navigation' && leaves(event.frame, event.url) ? event.url : [],
      ),
      popups: happenings.flatMap((event) => (event.type === 'popup' ? event.page.url() : [])),
      downloads: happenings.flatMap((event) => (event.type === 'download' ? event.download.suggestedFilename() : [])),
      change: this.#change,
    });
    return writes.length > 0 ? { writes, ...rest } : rest;
  }

  #writeOf(event: Happening, at: number, remembered: Effect | undefined): RequestFacts | undefined {
    const known = this.#network.values;
    const values = {
      wasEntered: (text: string) => known.wasEntered(text, at),
      wasGiven: (text: string) => known.wasGiven(text, at),
    };
    if (event.type === 'message') return messageFacts(this.#readOptions, event.message, values);
    if (event.type !== 'request') return undefined;
    const { request, error, answerHeaders } = event.exchange;
    const write = writeFacts(this.#readOptions, request, {
      pageUrls: this.#pageUrls(),
      remembered,
      answerHeaders,
      values,
    });
    return write && { ...write, error };
  }

  #pageUrls(): string[] {
    return [...this.#urls].map(([frame, url]) => (this.#watch ? url : frame.url()));
  }

  #note(change: PageChange): void {
    const { shown = [], dialog, field } = this.#change;
    this.#change = { field, dialog, ...change, shown: [...new Set([...(change.shown ?? []), ...shown])] };
  }

  #happenings(): Happening[] {
    return this.#network.happenings.slice(this.#from, this.#to);
  }

  #exchanges(): Exchange[] {
    const pageUrls = this.#pageUrls();
    return this.#happenings().flatMap((event) =>
      event.type === 'request' && isOnSiteOf(event.exchange.request.url(), pageUrls) ? event.exchange : [],
    );
  }
}
