import type { Command } from '@commander-js/extra-typings';
import { findConfig } from '../runner/find-config.js';
import { withProgress } from '../runner/progress.js';
import { CONFIG, JSON_OUTPUT } from './options.js';
import { show } from './output.js';

export function addWritingCommands(program: Command): void {
  program
    .command('run')
    .description('Run tests that are written in plain English')
    .argument('<files...>', 'text, Markdown or Gherkin files, or folders of them')
    .option('--url <url>', "the address to start at (default: the config's baseURL)")
    .option('-c, --config <file>', 'a Playwright config (default: the one in this folder, if there is one)')
    .option(...JSON_OUTPUT)
    .optionsGroup('As for "playwright test":')
    .option('--headed', 'show the browser')
    .option('-g, --grep <pattern>', 'run only the tests whose title matches')
    .option('--project <name>', 'run only this project of the config')
    .option('--reporter <names>', 'the reporters, with commas between')
    .option('--retries <count>', 'how often to run a failed test again')
    .option('--shard <shard>', 'run one part of the tests, such as 1/3')
    .option('--timeout <milliseconds>', 'the time that each test gets')
    .option('--trace <mode>', 'on, off or retain-on-failure')
    .option('-j, --workers <count>', 'how many tests run at once')
    .action(async (paths, { url, config, json, ...playwright }) => {
      const { runFiles } = await import('../english/command/run-files.js');
      const run = await runFiles({ paths, url, config, json, playwright });
      if (json) console.log(JSON.stringify(run, null, 2));
      process.exitCode = run.passed ? 0 : 1;
    });

  program
    .command('plan')
    .description("Explore the app from the seed test's page, and write draft cases in specs/")
    .argument('[flow...]', 'words that name a flow, such as checkout (default: everything in reach)')
    .option('--url <url>', "where to go after the seed test (default: its page, or the config's baseURL)")
    .option('--max-visits <count>', 'how many visits to make, each from a fresh run of the seed', '40')
    .option('--allow-writes', 'make records, and change or delete those that exploring made')
    .option('--allow-changes', 'let every write through, also to records that were there before')
    .option('--allow-sign-out', 'also use controls that sign out, change a password or close an account')
    .option('--seed <file>', 'the seed test (default: seed.spec.ts, which is created if there is none)')
    .option('--project <name>', 'the project to run it in (default: the first that has it)')
    .option(...CONFIG)
    .option(...JSON_OUTPUT)
    .action(async (words, { config, json, ...options }) => {
      const { plan, printPlanned } = await import('../authoring/plan/plan.js');
      const planned = await withProgress((run) =>
        plan(findConfig(config), { ...options, ...run, flow: words.join(' ') }),
      );
      show(planned, json, printPlanned, planned.file !== undefined && planned.stoppedEarly === undefined);
    });

  program
    .command('generate')
    .description('Perform approved cases in the browser, and write a Playwright test for each')
    .argument('<cases...>', 'folders, files, file#Title or file:line')
    .option('--overwrite', 'replace a test that exists (default: show the diff)')
    .option('--no-audit', 'do not break the page to see that each test can fail')
    .option('--seed <file>', "the seed test (default: the case's own, else seed.spec.ts)")
    .option('--project <name>', 'the project to run it in (default: the first that has it)')
    .option(...CONFIG)
    .option(...JSON_OUTPUT)
    .action(async (references, { config, json, ...options }) => {
      const { chooseCases } = await import('../authoring/generate/choose-cases.js');
      const { generate } = await import('../authoring/generate/generate.js');
      const { printGenerated } = await import('../authoring/generate/outcome.js');
      const found = findConfig(config);
      const chosen = chooseCases(found.root, references);
      const generated = await withProgress((run) => generate(found, chosen, { ...options, ...run }));
      show(generated, json, printGenerated, generated.ok);
    });
}
