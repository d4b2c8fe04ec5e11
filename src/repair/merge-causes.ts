// One cause is one decision, however many locators and files it reaches.
import { marksOn } from '../match/chain/marks.js';
import { hooksIn } from '../match/hooks/written-hooks.js';
import { sameText } from '../match/names.js';
import { type Chain, printChain } from '../model/chain.js';
import type { Heal } from '../model/records.js';
import { difference } from '../source/rewrite-locator.js';
import { type Cause, type Draft, draftsOf, FAILS_FURTHER_ON, type TestRepair } from './draft.js';

const PREFIX = /^[A-Za-z][A-Za-z\d]*[-_]+(?=[A-Za-z])/;

type Change = Pick<Heal, 'locator' | 'remembered' | 'present'>;

/** What changed in the app, as far as one heal shows it. */
export function causeOfChange(heal: Change, better: Chain): Cause {
  const { old, next } = difference(heal.locator, better);
  const key = `${printChain(old)} ${printChain(next)}`;
  return rewording(heal, old) ?? renamedPrefix(heal, better) ?? { key };
}

function rewording({ remembered, present }: Change, broken: Chain): Cause | undefined {
  const [before, after] = [remembered.name ?? remembered.text, present?.name ?? present?.text];
  if (!before || !after || sameText(before, after)) return undefined;
  const isWritten = printChain(broken).toLowerCase().includes(before.toLowerCase());
  const told = `"${before}" became "${after}"`;
  return isWritten ? { key: `${present?.role} ${told}`, told } : undefined;
}

function renamedPrefix({ locator, present }: Change, better: Chain): Cause | undefined {
  const valuesIn = (chain: Chain): string[] => hooksIn(chain, 'data-testid').map(({ value }) => value);
  const now = [
    ...valuesIn(better),
    ...(present ? marksOn(present).map((mark) => mark.slice(1)) : []),
    ...Object.values(present?.attributes ?? {}),
  ];
  const changes = valuesIn(locator)
    .filter((value) => !now.includes(value))
    .map((lost) => {
      const successor = now.find(
        (value) => PREFIX.test(value) && value.replace(PREFIX, '') === lost.replace(PREFIX, ''),
      );
      const [before, after] = [PREFIX.exec(lost)?.[0], PREFIX.exec(successor ?? '')?.[0]];
      return before && after && `the prefix \`${before}\` became \`${after}\``;
    });
  const [told] = changes;
  return told && changes.every((other) => other === told) ? { key: told, told } : undefined;
}

/** By draft, the one that stands for it and all others with its cause. They are proven apart, so that one cannot sink the rest. */
export function mergeByCause(repairs: readonly TestRepair[]): Map<Draft, Draft> {
  const groups = new Map<string, Draft[]>();
  for (const draft of draftsOf(repairs).filter(({ cause, standing }) => cause && standing !== 'withheld')) {
    // What makes no test pass may be part of a bug, and so is not approved along with what does.
    const isPartial = !!draft.caution?.includes(FAILS_FURTHER_ON);
    const key = JSON.stringify([draft.cause?.key, draft.kind, draft.standing, !draft.owed, isPartial]);
    groups.set(key, [...(groups.get(key) ?? []), draft]);
  }
  return new Map(
    [...groups.values()].flatMap(([first, ...others]) => {
      const one = first && others.length > 0 ? merged(first, others) : undefined;
      return first && one ? [first, ...others].map((draft) => [draft, one] as const) : [];
    }),
  );
}

function merged(first: Draft, others: readonly Draft[]): Draft {
  const all = [first, ...others];
  const cautions = new Set(all.flatMap(({ caution }) => caution?.split('; ') ?? []));
  return {
    ...first,
    edits: all.flatMap(({ edits }) => edits),
    documentEdits: all.flatMap(({ documentEdits }) => documentEdits),
    retired: all.flatMap(({ retired }) => retired),
    heals: [...new Set(all.flatMap(({ heals = [] }) => heals))],
    owed: first.owed && all.flatMap(({ owed = [] }) => owed),
    reason: `${first.cause?.told ?? 'the same change'} in ${all.length} locators: ${first.reason}`,
    caution: [...cautions].join('; ') || undefined,
  };
}
