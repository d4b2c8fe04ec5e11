import fc from 'fast-check';
import { expect, it } from 'vitest';
import { isSameElement, match } from '../../src/match/match.ts';
import { toFingerprint } from '../../src/match/to-fingerprint.ts';

const SEEDED = { seed: 20261225, numRuns: 300 };
const screen = { path: '/people', heading: 'People' };
const use = { action: 'click', kind: 'action', needs: 'pointer' };

/** Rows that all have the same buttons, one of which is the target. */
const tables = fc.record({
  rows: fc.shuffledSubarray(['Ada', 'Bob', 'Bob Ray', 'Cara', 'Dev'], { minLength: 1 }),
  names: fc.shuffledSubarray(['Edit', 'Delete', 'Delete all', 'Save', 'Save changes', 'Archive'], {
    minLength: 1,
    maxLength: 4,
  }),
  pick: fc.nat(),
  order: fc.array(fc.nat(), { minLength: 20, maxLength: 20 }),
});

const buttonsOf = ({ rows, names }, className) =>
  rows
    .flatMap((row) => names.map((name) => ({ row, name })))
    .map(({ row, name }, ref) => ({
      ref,
      tag: 'button',
      role: 'button',
      name,
      text: name,
      classes: [className],
      trail: ['td', 'tr'],
      item: { texts: [row], distinct: [row] },
    }));

function remember(table) {
  const buttons = buttonsOf(table, 'old');
  const target = buttons[table.pick % buttons.length];
  const lookAlikes = buttons.filter((other) => other !== target && other.item.texts[0] === target.item.texts[0]);
  const fingerprint = toFingerprint({ target, lookAlikes, screen }, use, [], []);
  return {
    ref: target.ref,
    look: (candidates) => match({ fingerprint, use, broken: [] }, { screen, candidates, remainingTexts: [] }),
  };
}

it('never heals once the target is deleted', () => {
  fc.assert(
    fc.property(tables, (table) => {
      const { ref, look } = remember(table);
      const result = look(buttonsOf(table, 'new').filter((button) => button.ref !== ref));
      expect(result.outcome === 'found' && isSameElement(result.best)).toBe(false);
    }),
    SEEDED,
  );
});

it('picks the same element however the page is reordered and wrapped', () => {
  fc.assert(
    fc.property(tables, (table) => {
      const { ref, look } = remember(table);
      const wrapped = buttonsOf(table, 'new').map((button) => ({ ...button, trail: ['div.wrap', 'td', 'tr'] }));
      const result = look(wrapped.toSorted((a, b) => table.order[a.ref] - table.order[b.ref]));
      expect(result).toMatchObject({ outcome: 'found', best: { candidate: { ref }, doubts: [] } });
    }),
    SEEDED,
  );
});
