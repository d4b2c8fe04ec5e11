import { existsSync, realpathSync } from 'node:fs';
import { resolve } from 'node:path';
import { plainText } from '../model/plain-text.js';
import { UserError } from '../model/user-error.js';
import type { FoundConfig } from '../runner/find-config.js';
import type { RunnerOptions } from '../runner/suite-runner.js';
import { isSourceFile, parseSource } from '../source/parse.js';
import { projectPath } from '../store/paths.js';
import { foreignCodeIn } from './foreign-code.js';
import { guardedEdit } from './guarded-edit.js';
import { RepairProject } from './repair-project.js';

const MAX_QUOTE = 80;

export interface Replacement {
  readonly file: string;
  /** Must stand in the file exactly once. */
  readonly old: string;
  readonly new: string;
}

export interface EditReply {
  readonly status: 'written' | 'proposed';
  readonly id: string;
  readonly reason: string;
  readonly caution?: string | undefined;
  readonly next: string;
}

/** An agent's edit of tests: written, proposed, or refused by a UserError that gives the reason. */
export async function agentEdit(
  config: FoundConfig,
  replacements: readonly Replacement[],
  options: RunnerOptions,
): Promise<EditReply> {
  const project = new RepairProject(config, options);
  const texts = new Map<string, string>();
  for (const replacement of replacements) {
    const file = editableFile(project, replacement.file);
    texts.set(file, replaced(texts.get(file) ?? project.read(file) ?? '', { ...replacement, file }));
  }
  // A blocked edit is never run, and its own reason is the more useful.
  if (project.review(texts).decision !== 'blocked') for (const [file, text] of texts) checkCode(project, file, text);

  const { status, id, reason, caution } = await guardedEdit(config, texts, options);
  if (status === 'withheld')
    throw new UserError(
      `refused, and nothing was written: ${reason.replace(/\.$/, '')}. Do not work around this. Run triage, and tell the user its verdict.`,
    );
  return status === 'applied'
    ? { status: 'written', id, reason, next: 'The affected tests pass with it, with healing off.' }
    : {
        status,
        id,
        reason,
        caution,
        next: `Nothing was written. Only a person can decide, with: npx mendwright approve ${id}`,
      };
}

function editableFile(project: RepairProject, given: string): string {
  const { root } = project;
  const path = [resolve(root, given), resolve(given)].find((each) => existsSync(each));
  const file = path && projectPath(realpathSync(root), realpathSync(path));
  if (!file || file.startsWith('../') || !isSourceFile(file) || !project.mayEdit(file))
    throw new UserError(
      `${plainText(given)} is not test code of this project. Only existing specs, page objects and fixtures can be edited.`,
    );
  return file;
}

function replaced(text: string, { file, old, new: next }: Replacement): string {
  const asInFile = (part: string): string => (text.includes('\r\n') ? part.replace(/\r?\n/g, '\r\n') : part);
  const parts = text.split(asInFile(old));
  if (parts.length === 1)
    throw new UserError(`the old text is not in ${file}. Read the file again, and copy the text exactly.`);
  if (parts.length > 2)
    throw new UserError(
      `the old text stands ${parts.length - 1} times in ${file}. Include more of the lines around it.`,
    );
  return parts.join(asInFile(next));
}

function checkCode({ suite }: RepairProject, file: string, text: string): void {
  const edited = parseSource(file, text);
  if (edited.problem)
    throw new UserError(`the edit leaves a syntax error at ${file}:${edited.problem.line}: ${edited.problem.message}`);
  const foreign = foreignCodeIn(suite.project, suite.testCode, edited);
  if (foreign !== undefined)
    throw new UserError(
      `refused, and nothing was run or written: \`${plainText(foreign).slice(0, MAX_QUOTE)}\` is not a Playwright step. An edit may change locators, actions, waits and checks. Leave other code to a person.`,
    );
}
