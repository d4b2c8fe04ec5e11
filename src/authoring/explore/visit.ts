import type { Page, TestInfo } from '@playwright/test';
import { type EnglishSession, readSteps, type Resolution, type Step } from '../../english/engine.js';
import { sessionOn } from '../seed/english-on.js';
import type { Declared } from './field-values.js';
import { readDeclared } from './fields.js';
import type { Marks } from './marks.js';
import type { PlannedResult } from './scenario.js';
import { type Screen, screenOf } from './screen.js';

/** A step that has been understood once, and can be done again without a look. */
export interface KnownStep {
  readonly step: Step;
  readonly resolution: Resolution;
}

/** The page has settled before any step is tried, so what is not there soon will not come. */
const PATIENCE_MS = 1_500;

const ACCEPT = 'accept the confirmation';

/** One stay on the seed's page. It acts through the plan's own sentences, so a plan holds none that `generate` cannot do. */
export class Visit {
  readonly #session: EnglishSession;

  constructor(
    page: Page,
    private readonly testInfo: TestInfo,
    private readonly marks: Marks,
  ) {
    this.#session = sessionOn(page, testInfo, { timeout: PATIENCE_MS, variables: {} });
  }

  get page(): Page {
    return this.#session.page;
  }

  get url(): URL {
    return new URL(this.#session.page.url());
  }

  async start(address: string | undefined): Promise<void> {
    if (address === undefined) await this.#session.start();
    else await this.do(`Go to ${address}`);
  }

  /** With `confirms`, the sentence comes back longer if the browser asked a question. */
  async do(sentence: string, confirms = false): Promise<{ text: string; known: KnownStep[] }> {
    const known: KnownStep[] = [];
    const [answer] = confirms ? this.#read(ACCEPT) : [];
    for (const step of this.#read(sentence))
      known.push({ step, resolution: await this.#session.resolve(step, answer) });
    const wasAsked = known.some(({ resolution }) => resolution.absorbsNext);
    return { text: wasAsked ? `${sentence} and ${ACCEPT}` : sentence, known };
  }

  async repeat(steps: readonly KnownStep[]): Promise<void> {
    for (const { step, resolution } of JSON.parse(this.marks.asCurrent(JSON.stringify(steps))) as KnownStep[])
      await this.#session.replay(step, resolution, false);
  }

  /** Those of the results that hold, and that a generated test can check. */
  async holding(results: readonly PlannedResult[]): Promise<PlannedResult[]> {
    const kept: PlannedResult[] = [];
    for (const result of results) {
      const [check, ...others] = this.#read(result.text, true);
      const done = check && others.length === 0 && (await this.#session.resolve(check).catch(() => undefined));
      if (done && done.afresh !== 'judgement') kept.push(result);
    }
    return kept;
  }

  async look(): Promise<Screen> {
    await this.do('Wait for the page to load');
    return screenOf(this.#session.page, this.marks, this.testInfo.project.use.testIdAttribute);
  }

  async declaredBy(phrase: string): Promise<Declared | undefined> {
    const [focus] = this.#read(`Focus ${phrase}`);
    const locator = focus && (await this.#session.rehearse(focus))?.locator;
    return (
      locator &&
      this.#session
        .locator(locator)
        .evaluate(readDeclared)
        .catch(() => undefined)
    );
  }

  close(): void {
    this.#session.close();
  }

  #read(text: string, expected = false): Step[] {
    return readSteps([{ text: this.marks.asCurrent(text), line: 1, expected }]);
  }
}
