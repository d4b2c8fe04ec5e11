import type { Command } from '@commander-js/extra-typings';
import { findConfig } from '../runner/find-config.js';
import { show } from './output.js';

export function addRejectCommand(program: Command): void {
  program
    .command('reject')
    .description('Turn proposals or heals down, so that they are not made again')
    .argument('[ids...]', 'the ids that "heal" or "report" printed')
    .option('--from <report>', 'take the ids from a mendwright-report folder, or its zip')
    .option('--reason <text>', 'why, kept with the decision')
    .option('-c, --config <file>', 'the Playwright config, or its folder')
    .option('--json', 'print one JSON document')
    .action(async (ids, { config, json, reason, from }) => {
      const { reject, printDecided } = await import('../repair/decide-proposals.js');
      const offered = from === undefined ? [] : (await import('../repair/artifact.js')).readArtifact(from);
      const decided = await reject(findConfig(config).root, { ids, reason }, offered);
      show(decided, json, printDecided);
    });
}
