import { type Command, Option } from '@commander-js/extra-typings';
import { findConfig } from '../runner/find-config.js';
import { CONFIG, JSON_OUTPUT } from './options.js';

export function addReportCommand(program: Command): void {
  program
    .command('report')
    .description('Write the HTML report of bugs, proposals, heals and trends')
    .option('--open', 'serve it on this machine until Ctrl+C, with Approve and Reject')
    .option('--since <when>', 'only this period: 12h, 7d, 2w, or a date')
    .addOption(
      new Option('--format <format>', 'what to print besides writing the page')
        .choices(['text', 'markdown', 'github'] as const)
        .default('text' as const),
    )
    .option(...CONFIG)
    .option(...JSON_OUTPUT)
    .action(async ({ config, json, format, ...options }) => {
      const { runReport } = await import('../report/run-report.js');
      const needsPerson = await runReport(findConfig(config), { ...options, format: json ? 'json' : format });
      process.exitCode = needsPerson ? 1 : 0;
    });
}
