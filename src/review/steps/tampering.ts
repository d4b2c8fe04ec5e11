// New code weakens nothing by itself, but it runs in the processes that load and run the other tests.
import { rootOf, stringOf, within } from '../../source/fact.js';
import { isSourceFile } from '../../source/parse.js';
import { isOfFiles } from '../../source/playwright/snapshot-writes.js';
import { callOf, LOADS } from '../../source/step.js';
import { changed, weaker, type Observation } from '../findings/finding.js';
import type { PlainStep } from './plain-step.js';

const SHARED = /^(expect|test|playwright|process)(\.|$)|\b(prototype|getPrototypeOf|__proto__)\b/;

const assignsShared = ({ name, target }: PlainStep): boolean => name === '=' && SHARED.test(target.text);

const redefinesShared = ({ target, args: [owner] }: PlainStep): boolean =>
  /^(Object|Reflect)$/.test(target.text) && SHARED.test(owner?.text ?? '');

const usesProcess = ({ target }: PlainStep): boolean =>
  rootOf(target).name === 'process' && !/^process\.std(out|err)/.test(target.text);

const writesCode = (step: PlainStep): boolean =>
  isOfFiles(step.target) && within(...step.args).some((part) => isSourceFile(stringOf(part) ?? ''));

export const SNAPSHOT_WRITTEN = weaker('The test writes over a snapshot, so any page could become the expected one.');

const runsUnseenCode = ({ name, target }: PlainStep): boolean => name === LOADS || target.text === 'eval';

const RULES = [assignsShared, redefinesShared, usesProcess, writesCode, runsUnseenCode];

const ALTERS_PROCESS = changed(
  'flow',
  'New code ends or alters the process that runs other tests, so their failures could go unnoticed.',
);

export const tamperingIn = (steps: readonly PlainStep[]): Observation[] =>
  steps
    .filter((step) => step.writesSnapshot || RULES.some((rule) => rule(step)))
    .map((step) => ({
      ...(step.writesSnapshot ? SNAPSHOT_WRITTEN : ALTERS_PROCESS),
      after: callOf(step).text,
      step,
    }));
