import { Command } from '@commander-js/extra-typings';
import { addApproveCommand } from './approve.js';
import { addAuditCommand } from './audit.js';
import { addDoctorCommand } from './doctor.js';
import { addGenerateCommand } from './generate.js';
import { addHealCommand } from './heal.js';
import { addInitAgentsCommand } from './init-agents.js';
import { addInitCommand } from './init.js';
import { addMcpCommand } from './mcp.js';
import { addPlanCommand } from './plan.js';
import { addRejectCommand } from './reject.js';
import { addReportCommand } from './report.js';
import { addResolveCommand } from './resolve.js';
import { addReviewCommand } from './review.js';
import { addRouteCommand } from './route.js';
import { addRunCommand } from './run.js';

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
  addInitCommand(program);
  addDoctorCommand(program);
  program.helpCommand('help [command]', 'Show what a command takes');

  program.commandsGroup('Keep a suite working:');
  addHealCommand(program);
  addApproveCommand(program);
  addRejectCommand(program);
  addReportCommand(program);
  addReviewCommand(program);
  addAuditCommand(program);
  addResolveCommand(program);

  program.commandsGroup('Write tests:');
  addRunCommand(program);
  addPlanCommand(program);
  addGenerateCommand(program);

  program.commandsGroup('For agents:');
  addInitAgentsCommand(program);
  addRouteCommand(program);
  addMcpCommand(program, version);
  return program;
}
