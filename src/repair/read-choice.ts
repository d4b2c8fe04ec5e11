import { readChain, startsWithLocatorCall } from '../match/chain/read-chain.js';
import { link } from '../model/chain.js';
import type { Chosen, OpenStep } from '../model/choice.js';
import { plainText } from '../model/plain-text.js';
import { UserError } from '../model/user-error.js';
import { readTargets } from '../store/targets.js';

/** What `--use` was given, or the index of a target in the step's picture. */
export type Use = string | { readonly picture: string; readonly target: number };

export const printCandidates = ({ candidates }: OpenStep): string[] =>
  candidates.map(({ element, veto, doubts: [doubt] }, index) =>
    plainText(`${index + 1}. ${element}${veto ? ` (ruled out: ${veto})` : doubt ? `: ${doubt}` : ''}`),
  );

/** Throws a UserError that says what can be chosen. */
export function readChoice(root: string, step: OpenStep, use: Use): Chosen {
  if (typeof use !== 'string') {
    const { targets = [], scroll = [0, 0] } = (use.picture === step.picture && readTargets(root, step.picture)) || {};
    const target = targets[use.target];
    if (!target) throw new UserError('that picture is out of date. Load the report again.');
    return { kind: 'target', target, scroll };
  }
  const text = use.trim();
  if (!/^[-+]?\d*$/.test(text)) return { kind: 'locator', chain: locatorIn(text) };
  const candidate = step.candidates[Number(text) - 1];
  if (candidate && !candidate.veto) return { kind: 'candidate', id: candidate.id };
  const problem = candidate ? `candidate ${text} is ruled out` : `there is no candidate ${text}`.trim();
  const listed = printCandidates(step).map((line) => `\n  ${line}`);
  throw new UserError(
    `${problem}. --use takes a locator${listed.length > 0 ? ', or a number:' : '.'}${listed.join('')}`,
  );
}

/** People paste what their editor or Playwright's recorder shows. */
function locatorIn(text: string): Extract<Chosen, { kind: 'locator' }>['chain'] {
  const calls = text.replace(/^(?:await\s+)?(?:this\.)?page\s*\.\s*/, '').replace(/;$/, '');
  if (startsWithLocatorCall(calls) || /^\w+\(/.test(calls) || calls !== text) return readChain(calls, UserError);
  return [link('locator', text)];
}
