import { printEffect } from '../../match/proof.js';
import { printChain, printLocation } from '../../model/chain.js';
import { plainText, printRows, type Row, shellWord } from '../../model/plain-text.js';
import { printElement, printElementInContext } from '../../model/print-element.js';
import { whyRefused } from '../../model/reasons.js';
import type { BrokenStep, Heal, Refusal } from '../../model/records.js';

function note(headline: string, step: BrokenStep, spec: string, rows: readonly Row[]): string {
  const effect = step.effect && printEffect(step.effect);
  return [
    plainText(`mendwright: ${headline}${step.createdAt ? `   ${printLocation(step.createdAt)}` : ''}`),
    ...printRows([
      ['remembered', printElementInContext(step.remembered) + (effect ? `, ${effect}` : '')],
      ...rows,
      ['next', `npx mendwright heal ${shellWord(spec)}`],
    ]),
  ].join('\n');
}

export function refusalNote(refusal: Refusal, spec: string): string {
  const { present, proposal, remembered } = refusal;
  const differsByPlace = present && printElement(present) === printElement(remembered);
  const closest = present && (differsByPlace ? printElementInContext(present) : printElement(present));
  const why = whyRefused(refusal);
  return note(`did not heal ${printChain(refusal.locator)}`, refusal, spec, [
    ['closest', `${closest ?? 'none'}: ${why}`],
    ['proposal', proposal && `${printChain(proposal.better)} (id ${proposal.id})`],
  ]);
}

export const failedHealNote = (heal: Heal, spec: string): string =>
  note(`could not prove the heal of ${printChain(heal.locator)}`, heal, spec, [
    ['re-found', printChain(heal.better)],
    ['but', heal.proof],
  ]);

export const healAnnotation = (heal: Heal): string =>
  plainText(
    `${printChain(heal.locator)} → ${printChain(heal.better)}` +
      `${heal.createdAt ? `, created at ${printLocation(heal.createdAt)}` : ''}. ` +
      `Allowed: ${heal.allowedBecause}. ${heal.proven ? 'Proof' : 'Not proven'}: ${heal.proof}.`,
  );

export const deadCheckNote = (refusal: Refusal): string =>
  [
    plainText(
      `mendwright: cannot trust ${printChain(refusal.locator)} in a test that healed${refusal.createdAt ? `   ${printLocation(refusal.createdAt)}` : ''}`,
    ),
    ...printRows([
      ['reason', whyRefused(refusal)],
      ['next', 'make this check name what the page has now'],
    ]),
  ].join('\n');
