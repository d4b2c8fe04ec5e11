import type { Command } from '@commander-js/extra-typings';
import { findConfig } from '../runner/find-config.js';
import { CONFIG, JSON_OUTPUT } from './options.js';
import { show } from './output.js';

export function addSetUpCommands(program: Command): void {
  program
    .command('init')
    .description('Add withMendwright to the Playwright config')
    .option('--undo', 'take it out again')
    .option(...CONFIG)
    .option(...JSON_OUTPUT)
    .action(async ({ undo, config, json }) => {
      const { addToConfig, removeFromConfig, printInit } = await import('../setup/init.js');
      const result = (undo ? removeFromConfig : addToConfig)(findConfig(config));
      show(result, json, printInit, result.status !== 'manual');
    });

  program
    .command('doctor')
    .description('Say whether the set-up works, and what to do if not')
    .option(...CONFIG)
    .option(...JSON_OUTPUT)
    .action(async ({ config, json }) => {
      const { diagnose, printDiagnosis } = await import('../setup/doctor.js');
      const diagnosis = await diagnose(findConfig(config));
      show(diagnosis, json, printDiagnosis, diagnosis.ok);
    });
}
