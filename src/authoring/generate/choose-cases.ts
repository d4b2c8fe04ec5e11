import { existsSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Case } from '../../cases/case.js';
import { caseFilesIn, readCaseFile } from '../../cases/read-cases.js';
import { testsOf } from '../../english/engine.js';
import { sameText } from '../../match/names.js';
import { plainText } from '../../model/plain-text.js';
import { UserError } from '../../model/user-error.js';
import { isScript } from '../../store/paths.js';

export interface ChosenCase {
  readonly scenario: Case;
  /** What keeps it from being performed, each as `file:line: …`. */
  readonly problems: readonly string[];
}

/** A reference is a folder, a file, `file#Title` or `file:line`, from the working directory or from `root`. */
export function chooseCases(root: string, references: readonly string[]): ChosenCase[] {
  const all = references.flatMap((reference) => casesAt(root, reference));
  return [...new Map(all.map((each) => [`${each.scenario.file}:${each.scenario.line}`, each])).values()];
}

function casesAt(root: string, reference: string): ChosenCase[] {
  const locate = (name: string): string | undefined => [resolve(name), resolve(root, name)].find(existsSync);
  const [, name = '', title, line] = locate(reference)
    ? ['', reference]
    : (/^(.*?)(?:#(.*)|:(\d+))?$/s.exec(reference) ?? []);
  const path = name && locate(name);
  if (!path) throw new UserError(`there is no file ${plainText(name)}.`);
  if (isScript(path)) throw new UserError(`${plainText(name)} is code. Name a case, such as specs/cart.md.`);
  const cases = (statSync(path).isDirectory() ? caseFilesIn(path) : [path]).flatMap((file) => {
    const read = readCaseFile(root, file);
    const tests = testsOf(read);
    // A step that stands in no case may be one that every case needs.
    const strays = tests.slice(read.cases.length).flatMap(({ problems }) => problems);
    return read.cases.map((scenario, at) => ({ scenario, problems: [...(tests[at]?.problems ?? []), ...strays] }));
  });
  const chosen = cases.filter(({ scenario }) =>
    line
      ? scenario.line <= Number(line) && Number(line) <= scenario.endLine
      : !title || sameText(scenario.title, title),
  );
  if (chosen.length > 0) return chosen;
  const listed = cases.map(({ scenario }) => plainText(`  ${scenario.file}:${scenario.line}  ${scenario.title}`));
  throw new UserError(
    [`found no case at ${plainText(reference)}.${listed.length > 0 ? ' There are:' : ''}`, ...listed].join('\n'),
  );
}
