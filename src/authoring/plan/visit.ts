import type { Page, TestInfo } from '@playwright/test';
import { type EnglishSession, readSteps, type Resolution, type Step } from '../../english/engine.js';
import { sessionOn } from '../seed/english-on.js';
import type { Declared } from './field-values.js';
import { readDeclared } from './forms.js';
import type { PlannedResult } from './scenario.js';
import { type Screen, screenOf } from './screen.js';

/** A step that has been understood once, and can be done again without a look. */
export interface KnownStep {
  readonly step: Step;
  readonly resolution: Resolution;
}

/** The page has settled before any step is tried, so what is not there soon will not come. */
const PATIENCE_MS = 1_500;

const read = (text: string, expected = false): Step[] => readSteps([{ text, line: 1, expected }]);

/** One stay on the seed's page. It acts through the plan's own sentences, so a plan holds none that `generate` cannot do. */
export class Visit {
  readonly #session: EnglishSession;

  constructor(
    page: Page,
    private readonly testInfo: TestInfo,
  ) {
    this.#session = sessionOn(page, testInfo, { timeout: PATIENCE_MS, variables: {} });
  }

  get url(): URL {
    return new URL(this.#session.page.url());
  }

  async start(address: string | undefined): Promise<void> {
    if (address === undefined) await this.#session.start();
    else await this.do(`Go to ${address}`);
  }

  async do(sentence: string): Promise<KnownStep[]> {
    const known: KnownStep[] = [];
    for (const step of read(sentence)) known.push({ step, resolution: await this.#session.resolve(step) });
    return known;
  }

  async repeat(steps: readonly KnownStep[]): Promise<void> {
    for (const { step, resolution } of steps) await this.#session.replay(step, resolution, false);
  }

  /** Those of the results that can be checked, and hold. */
  async holding(results: readonly PlannedResult[]): Promise<PlannedResult[]> {
    const kept: PlannedResult[] = [];
    for (const result of results) {
      const [check, ...others] = read(result.text, true);
      if (check && others.length === 0 && (await this.#session.resolve(check).catch(() => undefined)))
        kept.push(result);
    }
    return kept;
  }

  async settle(): Promise<void> {
    await this.do('Wait for the page to load');
  }

  async look(): Promise<Screen> {
    await this.settle();
    return screenOf(this.#session.page, this.testInfo.project.use.testIdAttribute);
  }

  async declaredBy(phrase: string): Promise<Declared | undefined> {
    const [focus] = read(`Focus ${phrase}`);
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
}
