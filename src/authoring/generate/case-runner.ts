import type { Page, TestInfo } from '@playwright/test';
import { embeddingModel, modelSettings } from '../../llm/settings.js';
import { sessionOn } from '../seed/english-on.js';
import { tell, type Work } from '../seed/job.js';
import { performCase } from './perform-case.js';
import type { Assignment, Performance } from './performance.js';

/** Performs each case once, from a fresh run of the seed. */
export class CaseRunner implements Work {
  readonly turns: number;
  readonly result: Performance[] = [];

  constructor(private readonly assignments: readonly Assignment[]) {
    this.turns = assignments.length;
  }

  async takeTurn(page: Page, testInfo: TestInfo): Promise<void> {
    const assignment = this.assignments[this.result.length] as Assignment;
    tell(`performing case ${this.result.length + 1} of ${this.turns}: ${assignment.title}`);
    const session = sessionOn(page, testInfo, { models: { embeddings: embeddingModel(), language: modelSettings() } });
    this.result.push(await performCase(session, assignment));
    session.close();
  }
}
