import { expect, test } from 'vitest';
import { StepMemory } from '../../src/english/run/step-memory.js';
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
