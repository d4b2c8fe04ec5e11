import { printEffect } from '../../match/proof.js';
import { printChain } from '../../model/chain.js';
import type { ElementFacts } from '../../model/fingerprint.js';
import type { Shot } from '../../model/observations.js';
import { printElementInContext } from '../../model/print-element.js';
import { REASONS } from '../../model/reasons.js';
import type { LoggedBreak } from '../../store/broken-log.js';
import { nowKey, thenKey } from '../../store/pictures.js';
import type { Change, StepEvidence } from '../report.js';

/** What a person cares about comes first. */
const FIELDS: Readonly<Record<string, (facts: ElementFacts) => string | undefined>> = {
  role: ({ role }) => role,
  name: ({ name }) => name,
  text: ({ name, text }) => (text === name ? undefined : text),
  label: ({ label }) => label,
  visibility: ({ hidden }) => (hidden ? 'hidden' : 'shown'),
  icon: ({ icon }) => icon?.join(' '),
  column: ({ column }) => column,
  section: ({ sections }) => sections?.[0],
  dialog: ({ dialog }) => dialog,
  tag: ({ tag }) => tag,
  class: ({ classes }) => classes?.join(' '),
  parent: ({ trail }) => trail?.[0],
};

function compare(before: ElementFacts, after: ElementFacts): Change[] {
  const attributes = Object.keys({ ...before.attributes, ...after.attributes }).map(
    (name) => [`[${name}]`, (facts: ElementFacts) => facts.attributes?.[name]] as const,
  );
  return [...Object.entries(FIELDS), ...attributes]
    .map(([field, read]) => ({ field, before: read(before) ?? '', after: read(after) ?? '' }))
    .filter((each) => each.before || each.after);
}

export function stepEvidence(logged: LoggedBreak, shots: ReadonlyMap<string, Shot>): StepEvidence {
  const { step, variant, outcome } = logged;
  const { key, remembered, present } = step;
  const compared = present ? compare(remembered, present) : [];
  const better = logged.outcome === 'refused' ? logged.step.proposal?.better : logged.step.better;
  return {
    outcome,
    action: key.action,
    locator: printChain(step.locator),
    better: better && printChain(better),
    screen: remembered.screen.path,
    remembered: printElementInContext(remembered),
    present: present && printElementInContext(present) + (present.hidden ? ' (hidden)' : ''),
    reason:
      logged.outcome === 'refused'
        ? (logged.step.proposal?.reason ?? REASONS[logged.step.reason])
        : logged.step.allowedBecause,
    effect: (step.effect && printEffect(step.effect)) || undefined,
    proof: logged.outcome === 'refused' ? undefined : logged.step.proof,
    changes: compared.filter(({ before, after }) => before !== after),
    unchanged: compared.flatMap(({ field, before, after }) => (before === after ? field : [])),
    ruledOut: step.ruledOut.map(({ element, reason }) => ({
      element: printElementInContext(element),
      reason: REASONS[reason],
    })),
    before: shots.get(thenKey(variant, key, remembered)),
    after: shots.get(nowKey(variant, key, remembered, present)),
  };
}
