import type { Page, TestInfo } from '@playwright/test';
import { embeddingModel, modelSettings } from '../../llm/settings.js';
import { sessionOn } from '../seed/english-on.js';
import { tell, type Work } from '../seed/job.js';
import { performCase } from './perform-case.js';
import type { CaseToPerform, PerformedCase } from './performed-case.js';

/** Performs each case once, from a fresh run of the seed. */
export class CaseRunner implements Work {
  readonly turns: number;
  readonly result: PerformedCase[] = [];

  constructor(private readonly cases: readonly CaseToPerform[]) {
    this.turns = cases.length;
  }

  async takeTurn(page: Page, testInfo: TestInfo): Promise<void> {
    const next = this.cases[this.result.length] as CaseToPerform;
    tell(`performing case ${this.result.length + 1} of ${this.turns}: ${next.title}`);
    const session = sessionOn(page, testInfo, { models: { embeddings: embeddingModel(), language: modelSettings() } });
    this.result.push(await performCase(session, next));
    session.close();
  }
}
