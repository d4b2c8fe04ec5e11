// New code weakens nothing by itself, but it runs in the processes that load and run the other tests.
import { rootOf, stringOf, within } from '../source/fact.js';
import { isSourceFile } from '../source/parse.js';
import { callOf, LOADS } from '../source/step.js';
import { changed, type Observation } from './findings/finding.js';
import type { PlainStep } from './steps/plain-step.js';

const SHARED = /^(expect|test|playwright|process)(\.|$)|\b(prototype|getPrototypeOf|__proto__)\b/;

const assignsShared = ({ name, target }: PlainStep): boolean => name === '=' && SHARED.test(target.text);

const redefinesShared = ({ target, args: [owner] }: PlainStep): boolean =>
  /^(Object|Reflect)$/.test(target.text) && SHARED.test(owner?.text ?? '');

const usesProcess = ({ target }: PlainStep): boolean =>
  rootOf(target).name === 'process' && !/^process\.std(out|err)/.test(target.text);

const writesCode = ({ target, args }: PlainStep): boolean =>
  /^(node:)?fs\b/.test(rootOf(target).name) && within(...args).some((part) => isSourceFile(stringOf(part) ?? ''));

const runsUnseenCode = ({ name, target }: PlainStep): boolean => name === LOADS || target.text === 'eval';

const RULES = [assignsShared, redefinesShared, usesProcess, writesCode, runsUnseenCode];

export const tamperingIn = (steps: readonly PlainStep[]): Observation[] =>
  steps
    .filter((step) => RULES.some((rule) => rule(step)))
    .map((step) => ({
      ...changed(
        'flow',
        'New code ends or alters the process that runs other tests, so their failures could go unnoticed.',
      ),
      after: callOf(step).text,
      step,
    }));
