import { EventEmitter } from 'node:events';
import { expect, test } from 'vitest';
import { answeringDialogs } from '../../src/browser/dialogs.js';
import { answerDialog, lastingPartOf } from '../../src/english/run/native-dialog.js';

const page = new EventEmitter();

/** Opens each dialog, written as `type: message`, once the one before is answered. */
const opening =
  (dialogs, answers = []) =>
  async () => {
    for (const [type, message] of dialogs.map((each) => each.split(': ')))
      await new Promise((resolve) => {
        const answer = (word) => async () => resolve(answers.push(word));
        page.emit('dialog', { type: () => type, message: () => message, accept: answer('yes'), dismiss: answer('no') });
      });
  };

test.each([
  [{ answer: 'accept' }, ['confirm: Delete?', 'confirm: And its files?'], ['yes', 'no']],
  [{ answer: 'accept', isFor: (text) => text === 'Delete?' }, ['confirm: Pay?', 'confirm: Delete?'], ['no', 'yes']],
  [{ answer: undefined }, ['confirm: Delete?', 'beforeunload: '], ['no', 'yes']],
  [{ answer: 'dismiss' }, ['beforeunload: '], ['no']],
])('%j answers %j with %j', async (answer, dialogs, expected) => {
  const answers = [];
  await answeringDialogs(page, answer, opening(dialogs, answers));
  expect([answers, page.listenerCount('dialog')]).toEqual([expected, 0]);
});

const typing = (...typed) => ({ lastingPart: (question) => lastingPartOf(question, typed), timeout: 50 });

async function replay(learnt, now, answers) {
  const question = await answerDialog(page, { dialog: 'accept' }, typing('Ada'), opening([learnt]));
  return answerDialog(page, { dialog: 'accept', question }, typing('Bob'), opening(now, answers));
}

test.each([
  ['Delete this note?', 'delete this note'],
  ['Delete Ada?', 'Delete Bob?'],
  ['Cancel order #17 of 2031-04-05?', 'Cancel order #18 of 2031-04-06?'],
  ['', ''],
])('the yes to "%s" is given to "%s"', async (learnt, now) => {
  const answers = [];
  await replay(`confirm: ${learnt}`, [`confirm: ${now}`], answers);
  expect(answers).toEqual(['yes']);
});

test.each([
  ['Delete this note?', 'Delete all notes?'],
  ['Delete this note?', 'Delete this note and its account?'],
  ['Delete Ada?', 'Delete Cyd?'],
  ['Pay $5?', 'Pay $50?'],
  ['', 'Delete?'],
])('the yes to "%s" is not given to "%s"', async (learnt, now) => {
  const answers = [];
  await expect(replay(`confirm: ${learnt}`, [`confirm: ${now}`], answers)).rejects.toThrow(
    `another question, "${now}"`,
  );
  expect(answers).toEqual(['no']);
});

test('a question that is no longer asked fails the step, and an alert with other words does not', async () => {
  await expect(replay('confirm: Delete?', [])).rejects.toThrow('used to ask a question');
  await expect(replay('alert: 3 left', ['alert: 2 left'])).resolves.toBeDefined();
});
