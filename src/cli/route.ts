import type { Command } from '@commander-js/extra-typings';
import type { Outcome } from '../routes/shell/commands.js';
import { browserOptions, collect, JSON_OUTPUT } from './options.js';
import { show } from './output.js';

const commands = () => import('../routes/shell/commands.js');

const print = ({ json, text, needsAttention }: Outcome, options: { readonly json?: boolean }): void =>
  show(json, options.json, () => text, !needsAttention);

export function addRouteCommand(program: Command): void {
  const route = program.command('route').description('Learn a browser task once, and replay it with no model');
  const add = (name: string, description: string) =>
    route
      .command(name)
      .description(description)
      .option('-c, --config <file>', 'keep routes beside this Playwright config (default: in the working directory)')
      .option(...JSON_OUTPUT);
  const addBrowsing = (name: string, description: string) => {
    const command = add(name, description)
      .argument('<name>', "the route's name")
      .option('-p, --param <name=value>', 'a parameter; can be repeated', collect);
    for (const option of browserOptions()) command.addOption(option);
    return command;
  };

  addBrowsing('learn', 'Perform plain-English steps, and save them as a route')
    .argument('[steps...]', "such as 'click \"Reports\"' or 'read the total as total'")
    .option('--url <url>', 'the address to start from')
    .option('--file <file>', 'read the steps from this file, one a line')
    .option('--description <text>', 'what the route is for')
    .option('--replace', 'replace a route of this name')
    .action(async (name, steps, options) => print(await (await commands()).learn(name, steps, options), options));
  addBrowsing('run', 'Replay a route, and print its outputs')
    .option('--restart', 'repeat the writes of a run that did not finish')
    .option('--hold <minutes>', 'how long a run that needs a repair keeps its page open', '10')
    .action(async (name, options) => print(await (await commands()).run(name, options), options));
  add('repair', 'Give the step that a run waits at its new element, and go on')
    .argument('<name>', "the route's name")
    .argument('<ref>', 'from the repair request')
    .action(async (name, ref, options) => print(await (await commands()).repair(name, ref, options), options));
  add('list', 'List the routes, and the facts about their sites')
    .argument('[site]', 'only this host or address')
    .action(async (site, options) => print((await commands()).list(site, options), options));
  add('show', "Print a route's steps, checks and repairs")
    .argument('<name>', "the route's name")
    .action(async (name, options) => print((await commands()).show(name, options), options));
  add('forget', 'Delete a route')
    .argument('<name>', "the route's name")
    .action(async (name, options) => print(await (await commands()).forget(name, options), options));
  route.command('hold', { hidden: true }).action(async () => (await import('../routes/shell/held-run.js')).hold());
}
