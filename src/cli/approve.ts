import type { Command } from '@commander-js/extra-typings';
import { withProgress } from '../runner/progress.js';
import { show } from './output.js';

export function addApproveCommand(program: Command): void {
  program
    .command('approve')
    .description('Prove proposals and write them into the tests, or approve draft cases')
    .argument('[ids...]', 'the ids that "heal" printed, or cases as file, file#Title or file:line')
    .option('--kind <kind>', 'every proposal of this kind: locator, flow, wait or skip')
    .option('--use <choice>', "another element: a candidate's number, or a locator of your own")
    .option('--from <report>', 'take the proposals from a mendwright-report folder, or its zip')
    .option('--reason <text>', 'why, kept with the decision; a new expected value needs one')
    .option('-c, --config <file>', 'the Playwright config, or its folder')
    .option('--json', 'print one JSON document')
    .action(async (ids, { config, json, ...choice }) => {
      const { findConfig } = await import('../runner/find-config.js');
      const { approveCases, namesCases, printApprovedCases } = await import('../authoring/generate/approve-cases.js');
      if (ids.length > 0 && ids.every(namesCases) && !choice.kind && choice.use === undefined && !choice.from) {
        const approved = approveCases(findConfig(config).root, ids);
        return console.log(json ? JSON.stringify(approved, null, 2) : printApprovedCases(approved));
      }
      const { printDecided } = await import('../repair/decide-proposals.js');
      const { approveAsAsked } = await import('../repair/approve-request.js');
      const decided = await withProgress((run) => approveAsAsked(findConfig(config), { ids, ...choice }, run));
      show(decided, json, printDecided, decided.unproven.length === 0);
    });
}
