import { plural } from '../../model/plain-text.js';
import { UserError } from '../../model/user-error.js';
import { heal, type HealOptions } from '../../repair/heal.js';
import { printTriage } from '../../repair/print-triage.js';
import type { FoundConfig } from '../../runner/find-config.js';
import { withProgress } from '../../runner/progress.js';
import { listEntries } from '../entries/entries.js';
import { readHistory } from '../read-history.js';
import { needsPerson } from '../report.js';
import type { Terminal } from './keyboard.js';
import { openQuestions } from './questions.js';
import { DecisionPrompt } from './decision-prompt.js';

const INSTEAD = `Use one of these instead:
  npx mendwright heal             prints each proposal with its id
  npx mendwright approve ID       or reject ID, or undo ID
  npx mendwright report --open    the same decisions in a browser`;

/** Runs `heal` only if it is asked for more than to decide, or if nothing waits. Returns whether all is settled. */
export async function healInteractively(
  config: FoundConfig,
  options: HealOptions,
  terminal: Terminal = { input: process.stdin, output: process.stdout },
): Promise<boolean> {
  const { root } = config;
  const { input, output } = terminal;
  if (!input.isTTY || !output.isTTY) throw new UserError(`--interactive needs a terminal. ${INSTEAD}`);
  const { filters = [], grep, project, from, apply = false } = options;
  const runsFirst =
    filters.length > 0 || [grep, project, from].some(Boolean) || apply || openQuestions(root).length === 0;
  if (runsFirst) {
    const triage = await withProgress((run) => heal(config, { ...options, ...run }));
    if (openQuestions(root).length === 0) output.write(`${printTriage(triage, apply)}\n`);
  }
  const prompt = new DecisionPrompt(
    config,
    terminal,
    runsFirst ? [] : ['No test has run now. For new verdicts, quit and run "npx mendwright heal".'],
  );
  await prompt.run();

  const count = (decision: string): number => prompt.decided.filter((each) => each.decision === decision).length;
  const open = openQuestions(root);
  const others = listEntries(root, readHistory(root)).filter(
    (entry) => needsPerson(entry) && !open.some((question) => question.entry.id === entry.id),
  );
  const lines = [
    `mendwright: ${count('approved')} approved, ${count('rejected')} rejected, ${open.length} still open`,
    ...(others.length > 0
      ? [`  ${plural(others.length, 'other entry needs', 'other entries need')} a person: npx mendwright report --open`]
      : []),
    ...(prompt.decided.length > 0
      ? ['  Commit the tests and .mendwright/. To take one back: npx mendwright undo ID']
      : []),
  ];
  output.write(`\n${lines.join('\n')}\n`);
  return open.length + others.length === 0;
}
