import type { Command } from '@commander-js/extra-typings';
import { plainText, plural } from '../model/plain-text.js';
import { findConfig } from '../runner/find-config.js';
import { CONFIG, JSON_OUTPUT } from './options.js';
import { show } from './output.js';

export function addResolveCommand(program: Command): void {
  program
    .command('resolve')
    .description('Resolve merge conflicts in memory, and keep what both sides agree on')
    .option(...CONFIG)
    .option(...JSON_OUTPUT)
    .action(async ({ config, json }) => {
      const { resolveConflicts } = await import('../store/resolve-conflicts.js');
      const { resolved, unresolved } = await resolveConflicts(findConfig(config).root);
      const lines = [
        `mendwright: resolved ${plural(resolved.length, 'memory file')}`,
        ...resolved.map(
          ({ file, keptSteps, droppedSteps }) =>
            `  ${plainText(file)}: kept ${plural(keptSteps, 'step')}, dropped ${droppedSteps}`,
        ),
        ...unresolved.map(
          (file) =>
            `  ${plainText(file)}: a side is damaged. Restore the file from git, or run with MENDWRIGHT=record.`,
        ),
        ...(resolved.length > 0
          ? ['  next  git add .mendwright/memory. The next green run learns the dropped steps again.']
          : []),
      ];
      show({ resolved, unresolved }, json, () => lines.join('\n'), unresolved.length === 0);
    });
}
