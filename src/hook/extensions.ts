import type { MendwrightOptions } from '../model/options.js';
import type { CommandRun } from '../model/trial.js';
import { PageBreaker } from '../steps/audit/page-breaker.js';
import { DriftInspector } from '../steps/observe/silent-drift.js';
import { StepPictures, WorkerPictures } from '../steps/observe/step-pictures.js';
import { StepTimings } from '../steps/observe/step-timings.js';
import type { Extension, ExtensionContext } from '../steps/run/extension.js';
import { Trials } from '../steps/trial/trials.js';

type RunningTest = ConstructorParameters<typeof Trials>[1] & ConstructorParameters<typeof PageBreaker>[0];

/** Chooses what is attached to each test of one worker, outermost first. */
export function extensionsFor(
  options: MendwrightOptions,
  commandRun: CommandRun | undefined,
): (test: RunningTest, context: ExtensionContext) => Extension[] {
  // Of the runs that `mendwright heal` starts, those that only try or prove a patch are not reported.
  const isReported = !commandRun || (!!commandRun.folder && !commandRun.trials);
  const pictures = options.pictures !== false && isReported ? new WorkerPictures() : undefined;
  return (test, context) =>
    [
      commandRun?.audit && new PageBreaker(test, context.readOptions, commandRun.audit.orders),
      new DriftInspector(test),
      new StepTimings(),
      pictures && new StepPictures(test.variant, pictures, context.readOptions.live),
      commandRun?.folder ? new Trials(commandRun, test, context) : undefined,
    ].filter((extension) => extension !== undefined);
}
