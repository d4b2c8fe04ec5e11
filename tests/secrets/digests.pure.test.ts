import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { edgesOf } from '../../src/match/digest-marks.js';
import { fitFingerprint, fitForGit } from '../../src/match/fit-for-git.js';
import { compareNames, sameText } from '../../src/match/names.js';
import { revealed } from '../../src/match/reveal.js';
import { link } from '../../src/model/chain.js';
import { printElementInContext } from '../../src/model/print-element.js';
import { digested } from '../../src/secrets/digest.js';
import { parseMemory, printMemory } from '../../src/store/memory-format.js';

const screen = { path: '/people', heading: 'People' };
const button = (facts) => ({ tag: 'button', role: 'button', name: 'Remove', text: 'Remove', screen, ...facts });
const storedAsRow = (text) => fitFingerprint(button({ item: { texts: [text] } }), 'click', []).item.texts[0];
const testWith = (step) => ({
  titles: ['a'],
  variant: '',
  steps: [{ phase: 'body', action: 'click', locator: [], occurrence: 0, ...step }],
});

describe('a digest', () => {
  it.each([
    ['Ines Roth', ['INES  ROTH']],
    ['Roth, Ines', ['Roth – Ines.']],
    ['Ines Roth', ['Ines', 'Roth']],
    ['Ines', ['Ines Roth']],
    ["Ines's R&D", ['Iness R and D']],
    ['✓ Paid', ['Paid']],
    ['山田 太郎', ['山田太郎']],
  ])('of "%s" is recognised in %j', (text, texts) => {
    expect(digested(text)).not.toMatch(/Ines|Paid|山/);
    expect(sameText(revealed(digested(text), { texts }), text)).toBe(true);
  });

  it.each([
    ['Ines Roth', 'Ines Rothe'],
    ['1 1', '11'],
    ['$4.50', '$450'],
    ['-5', '5'],
    ['$5', '€5'],
    ['▲ ACME', '▼ ACME'],
    ['Inbox (3)', 'Inbox (4)'],
  ])('of "%s" does not become "%s"', (text, other) => {
    expect(sameText(revealed(digested(text), [other]), other)).toBe(sameText(text, other));
  });

  it('is a stored format', () => {
    expect(storedAsRow('Ines owes 40')).toMatchInlineSnapshot(`"{{#gismc7ps-clnd2}}"`);
  });

  it.each([
    ['Payment received', 'Payment not received', 'conflicting'],
    ['Enable alerts', 'Disable alerts', 'conflicting'],
    ['Total $40', 'Total $50', 'conflicting'],
    ['Payment received', 'Thank you', 'different'],
  ])('of "%s" stands to "%s" as %s', (text, other, relation) => {
    expect(compareNames(storedAsRow(text), other)).toBe(relation);
  });
});

it.each([
  ['Remove Ines from the team', 'Remove Omar from the team', true],
  ['Remove Ines from the team on {{*}}', 'Remove Omar from the team on {{*}}', true],
  ['⚠ Remove Ines → now or never', 'Remove Omar → now or never', true],
  ['Remove Ines from the team', 'This person loses all access', false],
])('the digest of "%s" shares an edge with "%s": %s', (text, other, shares) => {
  const [stored] = fitFingerprint(button({ near: [text] }), 'click', []).near;
  expect(stored).not.toContain('Ines');
  expect(edgesOf(stored)).toEqual(edgesOf(text));
  expect(edgesOf(stored).some((edge) => edgesOf(other).includes(edge))).toBe(shares);
});

describe('memory that is fit for git', () => {
  const PRIVATE = /Ines|Roth|Omar|Haddad|3704|xKqT/;
  const steps = {
    'a row': { fingerprint: button({ item: { texts: ['Ines Roth'] }, sections: ['Ines Roth'], label: 'Ines Roth' }) },
    'a row that is clicked': {
      fingerprint: {
        tag: 'tr',
        role: 'row',
        name: 'Ines 4',
        text: 'Ines 4',
        item: { texts: ['Ines'], own: true },
        screen,
      },
    },
    neighbours: {
      fingerprint: button({
        near: ['Remove Ines from the team'],
        lookAlikes: [{ tag: 'a', name: 'Omar', attributes: { title: 'Haddad' }, item: { texts: ['Omar Haddad'] } }],
      }),
    },
    'a value': { action: 'toHaveText', fingerprint: { tag: 'dd', text: 'Ines Roth', label: 'Owner', screen } },
    'a card': { action: 'toBeVisible', fingerprint: { tag: 'div', text: 'Ines Roth Berlin', screen } },
    'a list': { fingerprint: { tag: 'li', collection: { grouping: 'parent', texts: ['Ines', 'Omar'] }, screen } },
    'a change': { effect: { change: { shown: ['Ines left'], hidden: ['Roth'], dialog: 'Remove Omar?' } } },
    shapes: {
      fingerprint: button({
        name: 'Mail Ines@example.org',
        classes: ['t-xKqTvBnRwZpLmJhGdFsc'],
        attributes: { href: '/u/Omar%40example.org', 'data-iban': 'DE89370400440532013000' },
        screen: { path: '/in/xKqTvBnRwZpLmJhGdFsc', heading: 'DE89 3704 0044 0532 0130 00' },
      }),
      effect: { writes: [{ method: 'POST', path: '/t/xKqTvBnRwZpLmJhGdFsc' }], downloads: ['Ines@example.org.pdf'] },
    },
  };

  it.each(Object.entries(steps))('has nothing private of %s', (_, step) => {
    const fit = fitForGit(testWith(step));
    expect(JSON.stringify(step)).toMatch(PRIVATE);
    expect(JSON.stringify(fit)).not.toMatch(PRIVATE);
    expect(fitForGit(fit)).toEqual(fit);
  });

  it('keeps names, labels, headings and what the locator spells, and prints no digest', () => {
    const fingerprint = button({ item: { texts: ['Ada Byron'] }, sections: ['Team'], column: 'Actions' });
    const fit = fitFingerprint(fingerprint, 'click', [link('getByRole', 'row', { name: 'Ada' })]);
    expect(fit).toMatchObject({ name: 'Remove', sections: ['Team'], column: 'Actions', screen });
    expect(printElementInContext(fit)).toBe('button "Remove" in the item "Ada …"');
    expect(printElementInContext(revealed(fit, ['Ada Byron']))).toBe('button "Remove" in the item "Ada Byron"');
  });

  it('keeps of a look-alike the words that it shares with the name', () => {
    const fit = fitFingerprint(button({ lookAlikes: [{ tag: 'a', name: 'Removed by Ines' }] }), 'click', []);
    expect(fit.lookAlikes[0].name).toMatch(/^Removed \{\{#[\w-]+\}\}$/);
  });

  it('is what memory of format 1 becomes', () => {
    const fingerprints = { f: steps['a row'].fingerprint, g: steps.shapes.fingerprint };
    const tests = Object.keys(fingerprints).map((fingerprint) => ({
      ...testWith({ fingerprint }),
      titles: [fingerprint],
    }));
    const memory = parseMemory(JSON.stringify({ version: 1, file: 'a.spec.ts', tests, fingerprints }));
    expect([...printMemory(memory).values()].join()).not.toMatch(PRIVATE);
    expect(revealed(memory.tests[0].steps[0].fingerprint, ['Ines Roth'])).toEqual(fingerprints.f);
  });

  it('stays as it is', () => {
    const word = fc.constantFrom(...'Ada byron $4.50 ✓ {{*}} (3) a@b.org 12345678 xKqTvBnRwZpLmJhGdFsc - &'.split(' '));
    const text = fc.array(word, { minLength: 1, maxLength: 4 }).map((words) => words.join(' '));
    const texts = fc.array(text, { maxLength: 2 });
    const role = fc.constantFrom('button', 'row', 'status', undefined);
    const item = fc.option(fc.record({ texts }), { nil: undefined });
    const facts = { tag: fc.constant('a'), role, name: text, text, label: text, sections: texts, near: texts, item };
    const fingerprint = fc.record({
      ...facts,
      screen: fc.constant(screen),
      lookAlikes: fc.array(fc.record(facts), { maxLength: 2 }),
    });
    const step = fc.record({
      fingerprint,
      action: fc.constantFrom('click', 'toHaveText', 'toBeVisible'),
      locator: text.map((each) => [link('getByText', each)]),
    });
    fc.assert(
      fc.property(step, (each) => {
        const fit = fitForGit(testWith(each));
        expect(fitForGit(fit)).toEqual(fit);
      }),
      { seed: 14, numRuns: 2_000 },
    );
  });
});
