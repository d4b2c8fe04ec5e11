import { Option, type Command } from '@commander-js/extra-typings';
import { JSON_OUTPUT } from './options.js';

export function addReviewCommand(program: Command): void {
  program
    .command('review')
    .description('Judge an edit of tests: automatic, review or blocked')
    .usage('[options] [OLD NEW]')
    .argument('[paths...]', 'two files or folders to compare without git')
    .option(
      '--base <ref>',
      "compare the working tree with its merge base with this (default: the remote's default branch, else HEAD)",
    )
    .option('-c, --config <file>', 'a Playwright config, where it has an unusual name or lies in another repository')
    .addOption(
      new Option('--format <format>', 'how to print the findings')
        .choices(['text', 'markdown', 'github'] as const)
        .default('text' as const),
    )
    .addOption(
      new Option('--fail-on <decision>', 'the mildest decision that exits with 1; every finding is still printed')
        .choices(['review', 'blocked'] as const)
        .default('review' as const),
    )
    .option(...JSON_OUTPUT)
    .option('--sign-off <reason>', 'accept the signed findings, for this reason')
    .option('--signed-at <commit>', 'the signed findings are those that this commit had')
    .option('--signed <ids>', 'the signed findings have these ids, with commas between')
    .action(async (paths, { json, format, failOn, ...options }) => {
      const { runReview } = await import('../review/run-review.js');
      const { fails, printReview } = await import('../review/output/print-review.js');
      const review = runReview({ paths, ...options });
      const { base, config } = options;
      const args = [...paths, ...(base ? ['--base', base] : []), ...(config ? ['-c', config] : [])];
      console.log(printReview(review, json ? 'json' : format, { args, failOn }));
      process.exitCode = fails(review, failOn) ? 1 : 0;
    });
}
