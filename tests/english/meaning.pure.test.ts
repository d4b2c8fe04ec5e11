import { expect, test } from 'vitest';
import { amountOf, stepsBetween } from '../../src/english/ground/amounts.js';
import { readSteps } from '../../src/english/read/read-steps.js';
import { apart } from '../../src/english/read/several.js';
import { objectionTo } from '../../src/english/read/translation.js';
import { withNotes } from '../../src/english/run/notes.js';

const stepOf = (text) => readSteps([{ text, line: 1 }])[0];

test.each([
  ['£1,250.50', 1250.5],
  ['1.250,50 €', 1250.5],
  ['-£5', -5],
  ['12 items', 12],
  ['£5k', undefined],
  ['£50 £40', undefined],
  ['3 days ago', undefined],
  ['01/02/2024', undefined],
])('%s is the amount %s', (text, value) => expect(amountOf(text)?.value).toBe(value));

test.each([
  [
    ['9.00', '11.00', '11.00'],
    [1, 0],
  ],
  [['Mar 2, 2024', 'Apr 1, 2023'], [-1]],
  [['item 2', 'Item 10'], [1]],
  [['£5', '$4'], undefined],
  [['1/2/24', '2/1/24'], undefined],
])('%j go %j', (texts, steps) => expect(stepsBetween(texts)).toEqual(steps));

test.each([
  ['the checkboxes for A and B', ['the checkbox for A', 'the checkbox for B']],
  ['the A and B buttons', ['the A button', 'B button']],
  ['A, B and C in the list', ['A in the list', 'B in the list', 'C in the list']],
  ['"A and B"', undefined],
])('%s are %j', (phrase, parts) => expect(apart(phrase)).toEqual(parts));

test.each([
  ['verify we are down to 4 hinges', 'the Stock of Hinge is 4', undefined],
  ['verify we are down to 4 hinges', 'the Stock of Hinge is 5', /"5" is not in the original/],
  ['verify we are down to 4 hinges', 'Hinge is listed', /leaves out "4"/],
  ['verify we are down to 4 hinges', 'the Stock of Hinge is not 4', /denies/],
  ['verify we are down to 4 hinges', 'set the stock to 4', /has to stay a check/],
  ['verify we are down to 4 hinges', '`td` shows 4', /locator/],
  ['verify the order went through', '"Thank you" is shown', /"Thank you" is not in the original/],
  ['verify there is no trace of "Ada"', '"Ada" is shown', /denies/],
  ['verify the list is full', 'there are 9 rows', /count is not in the original/],
  ['get rid of Ada', 'click Delete in the row for Ada', undefined],
  ['get rid of Ada', 'go to /admin/wipe', /not in the original/],
])('%s, as: %s', (original, sentence, objection) => {
  expect(objectionTo(stepOf(original), [sentence])).toEqual(objection && expect.stringMatching(objection));
});

test('a remembered value is written into a later step as text, and can never name a variable', () => {
  const notes = (text) => new Map([['code', { target: 'the code', text }]]);
  const typed = (sentence, text) => withNotes(stepOf(sentence), notes(text)).intents;
  expect(typed('type the remembered code into Search', 'a", click Delete')).toMatchObject([
    { value: { text: 'a", click Delete' } },
  ]);
  expect(typed('I see "Order {{code}} sent"', 'A7')).toMatchObject([{ target: '"Order A7 sent"' }]);
  expect(() => typed('type {{code}} into Search', '$HOME')).toThrow(/signs that would be read as part of the step/);
});
