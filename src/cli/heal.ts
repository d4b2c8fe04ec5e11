import type { Command } from '@commander-js/extra-typings';
import { findConfig } from '../runner/find-config.js';
import { collect } from './browser-options.js';
import { show, withProgress } from './output.js';

export function addHealCommand(program: Command): void {
  program
    .command('heal')
    .description('Give every failure a verdict, and prove repairs')
    .argument('[filters...]', 'the test files to run, as for "playwright test"')
    .option('--apply', 'write the automatic patches and the defects')
    .option('--from <report>', 'start from a finished run: a JSON report, a blob report or a folder of them')
    .option('-g, --grep <pattern>', 'only tests whose title matches')
    .option('--project <name>', 'only this project; can be repeated', collect)
    .option('-c, --config <file>', 'the Playwright config, or its folder')
    .option('--json', 'print one JSON document')
    .action(async (filters, { config, json, ...options }) => {
      const { heal, needsAttention } = await import('../repair/heal.js');
      const { printTriage } = await import('../repair/print-triage.js');
      const triage = await withProgress((run) => heal(findConfig(config), { ...options, ...run, filters }));
      show(triage, json, () => printTriage(triage, options.apply === true), !needsAttention(triage));
    });
}
