import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { StepMemory } from '../../src/english/run/step-memory.js';
import { isOutdated, mergeTest } from '../../src/match/merge-memory.js';
import { Refresh } from '../../src/steps/learn/refresh.js';
import { Looks } from '../../src/store/looks.js';
import { memoriesIn, readAllMemory, readSpecMemory } from '../../src/store/read-memory.js';
import { changesTo, migrateMemory } from '../../src/store/write-memory.js';
import { writeChange } from '../../src/store/write-text.js';
import { daysAgo } from '../support/records.js';
import { createFolder } from '../support/folder.js';
import { click, fold, learning, specWith, VARIANT } from './support.js';

const TEST = { file: 'a.spec.js', titles: ['pays'], variant: VARIANT };
const beside = (text, facts) => click('#save', { near: [text], ...facts });
const sending = (...paths) =>
  click('#save', {}, { effect: { version: 2, writes: paths.map((path) => ({ method: 'POST', path })) } });
const thrice = (step) => [step, step, step];

/** Learns `known`, and then sees each of `looks` in a green run. Returns the runs that changed memory, counted from 1. */
async function runsThatWrite(known, looks) {
  const project = createFolder({ 'a.spec.js': specWith(['pays']) });
  await fold(project, [learning('a.spec.js', 'pays', [known])]);
  const runs = [];
  for (const [index, step] of looks.entries()) {
    const before = JSON.stringify(project.readAll('.mendwright/memory'));
    const looked = [{ ...TEST, steps: [step], nextStart: 0 }];
    const records = [{ ...learning('a.spec.js', 'pays', []), finishedAt: daysAgo(-1 - index), looked }];
    // A merge of reports may be repeated.
    await fold(project, records);
    await fold(project, records);
    if (JSON.stringify(project.readAll('.mendwright/memory')) !== before) runs.push(index + 1);
  }
  return runs;
}

describe('a known step', () => {
  const row = (name) => ({ item: { texts: [name] }, position: { fromStart: 0 } });
  const german = { screen: { path: '/', language: 'de-DE' } };
  const twins = { sections: ['Home'], lookAlikes: [{ tag: 'button', name: 'Save', sections: ['Work'], twin: true }] };

  it.each([
    ['a reworded neighbour', beside('We never share it'), beside('Only for receipts')],
    ['a new name', click('#save'), click('#save', { name: 'Keep' })],
    ['a dialog around it', click('#save'), click('#save', { dialog: 'Profile' })],
    ['another address', sending('/api/save'), sending('/api/v2/save')],
    ['one more write', sending('/api/save'), sending('/api/save', '/api/audit')],
    ['a reworded neighbour in the same first row', beside('Unpaid', row('Ada')), beside('Open', row('Ada'))],
  ])('is refreshed once %s has lasted for three runs', async (_, known, seen) => {
    expect(await runsThatWrite(known, [...thrice(seen), seen])).toEqual([3]);
  });

  it.each([
    ['random words', beside('alpha'), ['beta', 'gamma', 'delta', 'omega'].map((text) => beside(text))],
    ['a few tips in turn', beside('one'), ['two', 'two', 'one', 'two', 'two', 'two'].map((text) => beside(text))],
    ['a counter', beside('12 visitors'), thrice(beside('13 visitors'))],
    ['a weekday', beside('Montag', german), thrice(beside('Dienstag', german))],
    ['the time of day', beside('Good morning'), thrice(beside('Good evening'))],
    ['a neighbour that loads late', click('#save'), thrice(beside('All saved'))],
    [
      'classes and look-alikes',
      click('#save'),
      thrice(click('#save', { classes: ['hover'], lookAlikes: [{ tag: 'a' }] })),
    ],
    ['a write that was missed', sending('/api/save', '/api/audit'), thrice(sending('/api/save'))],
    ['another row in its position', click('li', row('Ada')), thrice(click('li', row('Bob')))],
    ['another button in its position', click('a:nth-child(2)'), thrice(click('a:nth-child(2)', { name: 'Delete' }))],
    ['a look-alike that took its locator', click('#save', twins), thrice(click('#save', { sections: ['Work'] }))],
  ])('is not changed by %s', async (_, known, looks) => {
    expect(await runsThatWrite(known, looks)).toEqual([]);
  });

  it('gets its turn in the next run where the budget ran out', () => {
    const looks = new Looks(createFolder().root);
    const run = () => {
      const budget = { isSpent: false };
      const refresh = new Refresh(TEST, looks, budget);
      const due = ['#a', '#b', '#c'].filter((selector) => refresh.isDue(click(selector)) && (budget.isSpent = true));
      for (const { nextStart } of refresh.looked(undefined, new Set())) looks.noteStart(TEST, nextStart);
      return due.join();
    };
    expect([run(), run(), run(), run()]).toEqual(['#a', '#b', '#c', '#a']);
  });

  it('of an earlier version is learnt again, unless its position now holds another row', () => {
    const relearnt = (old, now) =>
      mergeTest({ ...TEST, steps: [{ ...old, outdated: true }] }, { ...TEST, steps: [now] }).steps[0];
    expect(isOutdated(relearnt(click('li', row('Ada')), click('li', row('Ada'))))).toBe(false);
    expect(relearnt(click('li', row('Ada')), click('li', row('Bob'))).fingerprint.item.texts).toEqual(['Ada']);
  });
});

it('a migration that is killed after any file loses nothing, and the next one completes it', () => {
  const open = () => {
    const project = createFolder();
    const sample = join(import.meta.dirname, '../promises/fixtures/version-1/.mendwright/memory');
    cpSync(sample, project.path('.mendwright/memory'), { recursive: true });
    return project;
  };
  const contentOf = ({ root }) =>
    memoriesIn(readAllMemory(root))
      .flatMap(({ file, tests }) => tests.map((test) => JSON.stringify([file, test])))
      .sort();
  const whole = open();
  const content = contentOf(whole);
  expect(migrateMemory(whole.root)).toBe(3);
  expect(contentOf(whole)).toEqual(content);
  for (const written of [1, 2, 3, 4]) {
    const project = open();
    const stored = readSpecMemory(project.root, 'tests/billing.spec.ts');
    changesTo(project.root, stored, stored.memory.tests).slice(0, written).forEach(writeChange);
    expect(contentOf(project)).toEqual(content);
    migrateMemory(project.root);
    expect(project.readAll('.mendwright/memory')).toEqual(whole.readAll('.mendwright/memory'));
  }
});

it('the migration leaves no private text of format 1 in memory or in plain-English steps', () => {
  const ADDRESS = 'bob.private@example.org';
  const project = createFolder({ 'profile.txt': 'Profile' });
  const sample = join(import.meta.dirname, '../promises/fixtures/version-1/.mendwright/memory');
  cpSync(sample, project.path('.mendwright/memory'), { recursive: true });
  const planted = Object.entries(project.readAll('.mendwright/memory')).map(([name, text]) => [
    `.mendwright/memory/${name}`,
    name.endsWith('.jsonl') ? text.replace('"Save"', `"${ADDRESS}"`) : text.replaceAll('["Bob"]', `["${ADDRESS}"]`),
  ]);
  expect(planted.filter(([, text]) => text.includes(ADDRESS))).toHaveLength(2);
  project.write(Object.fromEntries(planted));
  migrateMemory(project.root);
  const [head, ...lines] = planted
    .find(([name]) => name.endsWith('.jsonl'))[1]
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  const steps = new StepMemory({ root: project.root, spec: 'profile.txt', ...head }, false);
  expect(lines.filter(({ key }) => steps.recall(key))).toHaveLength(lines.length - 1);
  steps.save();
  expect(Object.values(project.readAll('.mendwright/memory')).join()).not.toContain(ADDRESS);
});
