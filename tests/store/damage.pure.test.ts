import { existsSync, truncateSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { StepMemory } from '../../src/english/run/step-memory.js';
import { foldRecords } from '../../src/store/fold.js';
import { appendToJournal, readJournals } from '../../src/store/journal.js';
import { readSpecMemory } from '../../src/store/read-memory.js';
import { record } from '../support/records.js';
import { createFolder } from '../support/folder.js';

it('a long run keeps its journal while many short ones finish', async () => {
  const { root } = createFolder();
  for (let run = 10; run < 30; run++) appendToJournal(root, `run-${run}`, record('a', 0));
  const abandoned = join(root, '.mendwright/runs/journals/run-11');
  utimesSync(abandoned, 0, 0);
  await foldRecords(root, [record('a', 0)], { learn: true });
  expect(readJournals(root, 'run-10')).toHaveLength(1);
  expect(existsSync(abandoned)).toBe(false);
});

it('record says so when it replaces damaged memory', async () => {
  const damaged = createFolder({ '.mendwright/memory/a.spec.js.json': '<<<<<<< HEAD\n' });
  const learnt = [{ file: 'a.spec.js', titles: ['a'], variant: '', steps: [] }];
  const { problems } = await foldRecords(damaged.root, [record('a', 0, { learnt, relearns: true })], { learn: true });
  expect(problems).toEqual([expect.stringContaining('a.spec.js.json was damaged')]);
});

it.each([
  ['truncated', (text) => text.slice(0, -9), 'is damaged', true],
  ['conflicted', (text) => `<<<<<<< HEAD\n${text}`, 'is damaged', true],
  ['newer', (text) => text.replace('"version":1', '"version":2'), 'is from a newer Mendwright', false],
])('%s memory of English steps is named and kept', (_, damage, message, mayRecord) => {
  const english = createFolder();
  const learn = (relearn) => {
    const memory = new StepMemory({ root: english.root, spec: 'a.md', titles: ['a'], project: '' }, relearn);
    memory.learn('key', { calls: [{ kind: 'action', method: 'reload', args: [] }] });
    memory.save();
    return memory.problem;
  };
  learn(false);
  const [[name, whole]] = Object.entries(english.readAll('.mendwright'));
  const file = `.mendwright/${name}`;
  english.write({ [file]: damage(whole) });
  expect(learn(false)).toContain(`${file} ${message}`);
  expect(english.read(file)).toBe(damage(whole));
  learn(true);
  expect(english.read(file)).toBe(mayRecord ? whole : damage(whole));
});

it('memory past its limit is neither read nor written', async () => {
  const project = createFolder({ '.mendwright/memory/a.spec.js.json': '' });
  truncateSync(project.path('.mendwright/memory/a.spec.js.json'), 50_000_001);
  expect(readSpecMemory(project.root, 'a.spec.js').files[0].problem).toContain(
    'a.spec.js.json is over the limit of 50 MB',
  );

  const step = { phase: 'body', action: 'click', locator: [], occurrence: 0, optional: true };
  const learnt = [
    { file: 'b.spec.js', titles: ['b'], variant: '', background: ['x'.repeat(50_000_000)], steps: [step] },
  ];
  const { problems } = await foldRecords(project.root, [record('b', 0, { learnt })], { learn: true });
  expect(problems).toEqual([expect.stringContaining('b.spec.js is over the limit of 50 MB')]);
  expect(readSpecMemory(project.root, 'b.spec.js').files).toEqual([]);
});
