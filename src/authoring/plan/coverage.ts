import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { compareNames } from '../../match/names.js';
import type { RememberedStep } from '../../model/memory.js';
import { printTestName } from '../../model/patch.js';
import { openSuite, specsAmong } from '../../source/suite/suite.js';
import { stringOf, within } from '../../source/fact.js';
import { diskView } from '../../source/project-view.js';
import { openProject } from '../../source/project.js';
import type { Step } from '../../source/step.js';
import { readAllMemory } from '../../store/read-memory.js';
import type { Scenario, Subject } from '../explore/scenario.js';

function isPathOf(pattern: string, path: string): boolean {
  const [wanted, given] = [pattern.split('/'), path.split('/')];
  return wanted.length === given.length && wanted.every((part, at) => part === given[at] || /^:|\{\{/.test(part));
}

const covers = ({ fingerprint, action }: RememberedStep, { screen, control }: Subject): boolean =>
  fingerprint !== undefined &&
  isPathOf(fingerprint.screen.path, screen) &&
  (control === undefined ||
    (!action.startsWith('to') && compareNames(control, fingerprint.name ?? '') === 'equivalent'));

const inWords = (text: string): string => ` ${(text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []).join(' ')} `;

/** Source does not say which screen a step is on, so a click counts if its locator spells the control's name. */
function seemsToCover({ kind, name, target, args }: Step, { screen, control }: Subject): boolean {
  if (kind !== 'action') return false;
  if (control === undefined) return name === 'goto' && stringOf(args[0]) === screen;
  const texts = within(target, ...args).flatMap((part) => stringOf(part) ?? []);
  return (
    /^(?:click|tap|press|check|selectOption)$/.test(name) &&
    texts.some((text) => inWords(text).includes(inWords(control)))
  );
}

interface KnownTest {
  readonly name: string;
  covers(subject: Subject): boolean;
}

const rememberedTests = (root: string): KnownTest[] =>
  readAllMemory(root)
    .flatMap((file) => (file.state === 'read' && existsSync(resolve(root, file.memory.file)) ? file.memory : []))
    .flatMap(({ file, tests }) =>
      tests.map(({ titles, steps }) => ({
        name: printTestName({ file, titles }),
        covers: (subject: Subject) => steps.some((step) => covers(step, subject)),
      })),
    );

function writtenTests(root: string): KnownTest[] {
  const suite = openSuite(openProject(diskView(root)), [], []);
  return specsAmong(suite, suite.testCode)
    .flatMap((file) => suite.trace(file).tests)
    .map((test) => ({
      name: printTestName(test),
      covers: (subject) => test.steps.some((step) => seemsToCover(step, subject)),
    }));
}

/** Names the tests that use each scenario's control: by their memory or, where they have none, by their source. */
export function withCoverage(root: string, seed: string, scenarios: readonly Scenario[]): Scenario[] {
  const remembered = rememberedTests(root);
  const names = new Set(remembered.map(({ name }) => name));
  const tests = [...remembered, ...writtenTests(root).filter(({ name }) => !names.has(name))].filter(
    ({ name }) => !name.startsWith(`${seed} › `),
  );
  return scenarios.map(({ subject, ...scenario }) => ({
    ...scenario,
    coveredBy: [...new Set(tests.filter((test) => subject && test.covers(subject)).map(({ name }) => name))],
  }));
}
