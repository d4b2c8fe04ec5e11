import type { Command } from '@commander-js/extra-typings';

export function addApproveCommand(program: Command): void {
  program
    .command('approve')
    .description('Prove proposals and write them into the tests, or approve draft cases')
    .argument('[ids...]', 'the ids that "heal" printed, or cases as file, file#Title or file:line')
    .option('--kind <kind>', 'every proposal of this kind: locator, flow, wait or skip')
    .option('--reason <text>', 'why, kept with the decision; a new expected value needs one')
    .option('-c, --config <file>', 'the Playwright config, or its folder')
    .option('--json', 'print one JSON document')
    .action(async (ids, { config, json, ...choice }) => {
      const { findConfig } = await import('../runner/find-config.js');
      const { approveCases, namesCases, printApprovedCases } = await import('../authoring/generate/approve-cases.js');
      if (ids.length > 0 && ids.every(namesCases) && !choice.kind) {
        const approved = approveCases(findConfig(config).root, ids);
        return console.log(json ? JSON.stringify(approved, null, 2) : printApprovedCases(approved));
      }
      const { stopOnSignals, terminalProgress } = await import('../runner/progress.js');
      const { printDecided } = await import('../repair/decide-proposals.js');
      const { proveAndApprove } = await import('../repair/prove-owed.js');
      const { onProgress, end } = terminalProgress();
      const options = { onProgress, signal: stopOnSignals() };
      const decided = await proveAndApprove(findConfig(config), { ids, ...choice }, options).finally(end);
      console.log(json ? JSON.stringify(decided, null, 2) : printDecided(decided));
      process.exitCode = decided.unproven.length > 0 ? 1 : 0;
    });
}
