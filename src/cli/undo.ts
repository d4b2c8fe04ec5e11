import type { Command } from '@commander-js/extra-typings';
import { findConfig } from '../runner/find-config.js';
import { show } from './output.js';

export function addUndoCommand(program: Command): void {
  program
    .command('undo')
    .description('Take a decision back, and with an approval its edit')
    .argument('<id>', 'the id that was approved, rejected or applied')
    .option('-c, --config <file>', 'the Playwright config, or its folder')
    .option('--json', 'print one JSON document')
    .action(async (id, { config, json }) => {
      const { undo, printUndone } = await import('../repair/undo.js');
      show(await undo(findConfig(config).root, id), json, printUndone);
    });
}
