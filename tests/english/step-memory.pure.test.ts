import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readSteps } from '../../src/english/read/read-steps.js';
import { StepMemory } from '../../src/english/run/step-memory.js';
import { Translations } from '../../src/english/run/translations.js';
import { contentHash } from '../../src/store/content-hash.js';
import { writeText } from '../../src/store/write-text.js';
import { createFolder } from '../support/folder.js';

test('an answer that was stored without its question is not replayed', () => {
  const { root } = createFolder();
  const open = () => new StepMemory({ root, spec: 'a.txt', titles: ['a'], project: '' }, false);
  const call = { kind: 'action', method: 'press', args: ['Enter'], dialog: 'accept' };
  const memory = open();
  memory.learn('without', { calls: [call] });
  memory.learn('with', { calls: [{ ...call, question: '{{#k2kli26j}}?' }] });
  memory.save();
  expect([open().knows('without'), open().knows('with')]).toEqual([false, true]);
});

test('a stored translation of version 1 is read, unless it has come to expect another value', () => {
  const { root } = createFolder();
  const [step] = readSteps([{ text: 'verify we are down to "4" hinges', line: 1 }]);
  const stored = (value) => {
    const path = join(root, '.mendwright/memory/a.txt.steps/translations', `${contentHash(step.text, 12)}.jsonl`);
    writeText(path, `{"version":1,"sentences":["the Stock of Hinge is \\"${value}\\""]}\n`);
    return new Translations(root, 'a.txt').apply(step).translation;
  };
  expect([stored('{{quoted-0}}'), stored('5')]).toEqual(['the Stock of Hinge is "4"', undefined]);
});

test('a check on a list that an earlier version resolved is resolved again', () => {
  const { root } = createFolder();
  const open = () => new StepMemory({ root, spec: 'a.txt', titles: ['a'], project: '' }, false);
  const steps = readSteps([{ text: 'Ada is gone from the list. "Saved" is shown', line: 1 }]);
  const known = (memory) => steps.map((step) => memory.knows(memory.keyFor(step)));
  const memory = open();
  for (const step of steps) memory.learn(memory.keyFor(step), { calls: [] });
  memory.save();
  expect(known(open())).toEqual([true, true]);

  const folder = join(root, '.mendwright/memory/a.txt.steps');
  const path = join(folder, readdirSync(folder)[0]);
  writeText(path, readFileSync(path, 'utf8').replaceAll(',"edition":2', ''));
  expect(known(open())).toEqual([false, true]);
});
