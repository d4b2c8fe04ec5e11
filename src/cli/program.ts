import { Command } from '@commander-js/extra-typings';
import { addAgentCommands } from './agents.js';
import { addAuditCommand } from './audit.js';
import { addDecidingCommands } from './decide.js';
import { addHealCommand } from './heal.js';
import { addReportCommand } from './report.js';
import { addResolveCommand } from './resolve.js';
import { addReviewCommand } from './review.js';
import { addSetUpCommands } from './set-up.js';
import { addWritingCommands } from './write-tests.js';

const CLOSING_HELP = `
To start: npx mendwright init, then npx playwright test while the suite is green.
Exit codes: 0 nothing needs attention, 1 failures or findings, 2 could not run.`;

export function createProgram(version: string): Command {
  const program = new Command('mendwright')
    .description('Self-healing for Playwright that never turns a real regression green')
    .version(version)
    .configureOutput({ outputError: (text, write) => write(text.replace(/^error:/, 'mendwright:')) })
    .showHelpAfterError('Add --help to see what it takes.')
    .addHelpText('after', CLOSING_HELP)
    .exitOverride();

  program.commandsGroup('Set up:');
  addSetUpCommands(program);
  program.helpCommand('help [command]', 'Show what a command takes');

  program.commandsGroup('Keep a suite working:');
  addHealCommand(program);
  addDecidingCommands(program);
  addReportCommand(program);
  addReviewCommand(program);
  addAuditCommand(program);
  addResolveCommand(program);

  program.commandsGroup('Write tests:');
  addWritingCommands(program);

  program.commandsGroup('For agents:');
  addAgentCommands(program, version);
  return program;
}
