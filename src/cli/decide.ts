import type { Command } from '@commander-js/extra-typings';
import { findConfig } from '../runner/find-config.js';
import { withProgress } from '../runner/progress.js';
import { CONFIG, JSON_OUTPUT } from './options.js';
import { show } from './output.js';

export function addDecidingCommands(program: Command): void {
  program
    .command('approve')
    .description('Prove proposals and write them into the tests, or approve draft cases')
    .argument('[ids...]', 'the ids that "heal" printed, or cases as file, file#Title or file:line')
    .option('--kind <kind>', 'every proposal of this kind: locator, flow, wait or skip')
    .option('--use <choice>', "another element: a candidate's number, or a locator of your own")
    .option('--from <report>', 'take the proposals from a mendwright-report folder, or its zip')
    .option('--reason <text>', 'why, kept with the decision; a new expected value needs one')
    .option(...CONFIG)
    .option(...JSON_OUTPUT)
    .action(async (ids, { config, json, ...choice }) => {
      const { approveCases, namesCases, printApprovedCases } = await import('../authoring/generate/approve-cases.js');
      if (ids.length > 0 && ids.every(namesCases) && !choice.kind && choice.use === undefined && !choice.from) {
        const approved = approveCases(findConfig(config).root, ids);
        return show(approved, json, printApprovedCases);
      }
      const { printDecided } = await import('../repair/decide-proposals.js');
      const { approveAsAsked } = await import('../repair/approve-request.js');
      const decided = await withProgress((run) => approveAsAsked(findConfig(config), { ids, ...choice }, run));
      show(decided, json, printDecided, decided.unproven.length === 0);
    });

  program
    .command('reject')
    .description('Turn proposals or heals down, so that they are not made again')
    .argument('[ids...]', 'the ids that "heal" or "report" printed')
    .option('--from <report>', 'take the ids from a mendwright-report folder, or its zip')
    .option('--reason <text>', 'why, kept with the decision')
    .option(...CONFIG)
    .option(...JSON_OUTPUT)
    .action(async (ids, { config, json, reason, from }) => {
      const { reject, printDecided } = await import('../repair/decide-proposals.js');
      const offered = from === undefined ? [] : (await import('../repair/artifact.js')).readArtifact(from);
      const decided = await reject(findConfig(config).root, { ids, reason }, offered);
      show(decided, json, printDecided);
    });

  program
    .command('undo')
    .description('Take a decision back, and with an approval its edit')
    .argument('<id>', 'the id that was approved, rejected or applied')
    .option(...CONFIG)
    .option(...JSON_OUTPUT)
    .action(async (id, { config, json }) => {
      const { undo, printUndone } = await import('../repair/undo.js');
      show(await undo(findConfig(config).root, id), json, printUndone);
    });
}
