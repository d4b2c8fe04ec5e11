import type { Command } from '@commander-js/extra-typings';
import { browserOptions, collect } from './browser-options.js';

export function addMcpCommand(program: Command, version: string): void {
  const command = program
    .command('mcp')
    .description('Serve the browser, routes and tests to an agent, over stdio')
    .option('-c, --config <file>', 'the Playwright config, or its folder')
    .option('--secret <name>', 'an environment variable that may be typed into a page; can be repeated', collect)
    .option('--json', 'no effect: the protocol is JSON already');
  for (const option of browserOptions()) command.addOption(option);
  command.action(async ({ secret = [], ...options }) => {
    const { sessionSettings } = await import('../routes/session/settings.js');
    const { serve } = await import('../mcp/server.js');
    const secrets = secret.flatMap((names) => names.split(',')).map((name) => name.trim());
    serve({ ...sessionSettings(options, secrets), version, config: options.config });
  });
}
