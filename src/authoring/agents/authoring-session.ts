import { UserError } from '../../model/user-error.js';
import type { BrowserSession } from '../../routes/session/session.js';
import type { FoundConfig } from '../../runner/find-config.js';
import type { RunnerOptions } from '../../runner/suite-runner.js';
import { chooseCases } from '../generate/choose-cases.js';
import { generate } from '../generate/generate.js';
import type { Outcome } from '../generate/outcome.js';
import { prepareSeed, type SeedChoice, seedFile } from '../seed/seed.js';
import { type AgentPlan, savePlan } from './save-plan.js';
import { openSeedPage, type SeedPage } from './seed-page.js';
import { type Showing, shownSteps } from './shown-steps.js';

/** What the planner and the generator of one server work with. */
export class AuthoringSession {
  #held: SeedPage | undefined;
  #choice: SeedChoice = {};
  #running: Promise<unknown> | undefined;

  constructor(private readonly browser: BrowserSession) {}

  async openSeed(config: FoundConfig, choice: SeedChoice, signal: AbortSignal): Promise<string> {
    await this.release();
    const seed = await prepareSeed(config, choice);
    this.#held = await (this.#running = openSeedPage(seed, signal));
    this.#choice = { seed: seed.file, project: seed.project };
    await this.browser.adopt(this.#held.page, this.#held.testIdAttribute);
    return `${seed.created ? 'Created and ran' : 'Ran'} ${seed.file}. The step log is empty.\n${await this.browser.look()}`;
  }

  async savePlan(config: FoundConfig, plan: AgentPlan): Promise<{ file: string; next: string }> {
    const file = savePlan(config.root, (await seedFile(config, this.#choice)).file, plan);
    await this.release();
    return { file, next: `The cases are drafts. A person reads them, and runs: npx mendwright approve ${file}` };
  }

  async writeTest(
    config: FoundConfig,
    reference: string,
    showings: readonly Showing[],
    options: RunnerOptions,
  ): Promise<Outcome> {
    const [chosen, ...others] = chooseCases(config.root, [reference]);
    if (!chosen || others.length > 0)
      throw new UserError(
        `that is ${others.length + 1} cases. Name one, as in ${chosen?.scenario.file}#${chosen?.scenario.title}`,
      );
    const shown = shownSteps(chosen.scenario, showings, this.browser.log);
    await this.release();
    const request = { ...options, project: this.#choice.project, shown, audit: true };
    const { cases } = await (this.#running = generate(config, [chosen], request));
    return cases[0] as Outcome;
  }

  /** Lets a run that has been told to stop remove its files. */
  async close(): Promise<void> {
    await Promise.allSettled([this.#running]);
    await this.release();
  }

  /** Ends the seed's run, since another run could not start the project's web server beside it. */
  async release(): Promise<void> {
    const held = this.#held;
    this.#held = undefined;
    await held?.release();
  }
}
