import type { Command } from '@commander-js/extra-typings';
import { UserError } from '../model/user-error.js';
import { browserOptions, collect, CONFIG, JSON_OUTPUT } from './options.js';
import { show } from './output.js';
import { addRouteCommand } from './route.js';

export function addAgentCommands(program: Command, version: string): void {
  program
    .command('init-agents')
    .description('Give a coding agent a planner, a generator and a healer')
    .requiredOption('--loop <name>', 'claude, codex, copilot, opencode, vscode or vscode-legacy')
    .option('--project <name>', 'the project that a new seed test is for')
    .option(...CONFIG)
    .option(...JSON_OUTPUT)
    .action(async ({ loop, project, config, json }) => {
      const { initAgents, printWritten } = await import('../authoring/agents/init-agents.js');
      const written = await initAgents({ loop, project, config });
      show(written, json, printWritten);
    });

  addRouteCommand(program);

  const command = program
    .command('mcp')
    .description('Serve the browser, routes and tests to an agent, over stdio')
    .option(...CONFIG)
    .option('--secret <name>', 'an environment variable that may be typed into a page; can be repeated', collect)
    .option('--reply-within <seconds>', 'after this long, a call goes on as a job to wait for; 0 for never', '45')
    .option('--json', 'no effect: the protocol is JSON already');
  for (const option of browserOptions()) command.addOption(option);
  command.action(async ({ secret = [], replyWithin, ...options }) => {
    if (!/^\d{1,5}$/.test(replyWithin))
      throw new UserError(`--reply-within is a whole number of seconds, and cannot be "${replyWithin}".`);
    const { sessionSettings } = await import('../routes/session/settings.js');
    const { serve } = await import('../mcp/server.js');
    const secrets = secret.flatMap((names) => names.split(',')).map((name) => name.trim());
    serve({ ...sessionSettings(options, secrets), version, config: options.config, replyWithin: Number(replyWithin) });
  });
}
