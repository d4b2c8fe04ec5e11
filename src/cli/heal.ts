import { type Command, Option } from '@commander-js/extra-typings';
import { findConfig } from '../runner/find-config.js';
import { withProgress } from '../runner/progress.js';
import { collect, CONFIG, JSON_OUTPUT } from './options.js';
import { show } from './output.js';

export function addHealCommand(program: Command): void {
  program
    .command('heal')
    .description('Give every failure a verdict, and prove repairs')
    .argument('[filters...]', 'the test files to run, as for "playwright test"')
    .option('--apply', 'write the automatic patches and the defects')
    .addOption(new Option('--interactive', 'go through the open decisions, one key for each').conflicts('json'))
    .option('--from <report>', 'start from a finished run: a JSON report, a blob report or a folder of them')
    .option('-g, --grep <pattern>', 'only tests whose title matches')
    .option('--project <name>', 'only this project; can be repeated', collect)
    .option(...CONFIG)
    .option(...JSON_OUTPUT)
    .action(async (filters, { config, json, interactive, ...options }) => {
      if (interactive) {
        const { healInteractively } = await import('../report/terminal/interactive.js');
        const isDone = await healInteractively(findConfig(config), { ...options, filters });
        return void (process.exitCode = isDone ? 0 : 1);
      }
      const { heal, needsAttention } = await import('../repair/heal.js');
      const { printTriage } = await import('../repair/print-triage.js');
      const triage = await withProgress((run) => heal(findConfig(config), { ...options, ...run, filters }));
      show(triage, json, () => printTriage(triage, options.apply === true), !needsAttention(triage));
    });
}
