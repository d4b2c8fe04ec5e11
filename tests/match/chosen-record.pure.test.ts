import { expect, it } from 'vitest';
import { recordOfChoice } from '../../src/match/trial/chosen-record.ts';

const inRow = (...texts) => ({ tag: 'button', item: { texts } });

it.each([
  ['it gained words', 'same', ['Ann Reed (away)', 'Guest'], [inRow('Bob Hale', 'Guest')]],
  ['it gained and lost words', 'unknown', ['Ann Reed (away)', 'Visitor'], [inRow('Bob Hale', 'Guest')]],
  ['all its words changed', 'unknown', ['A. Reed', 'Visitor'], [inRow('Bob Hale', 'Visitor')]],
  ['it has only the same status', 'unknown', ['Zoe Park', 'Guest'], []],
  ['another row has them as well', 'unknown', ['Ann Reed Jr', 'Guest'], [inRow('Ann Reed Sr', 'Guest')]],
  ['the record is in another row', 'another', ['Zoe Park', 'Guest'], [inRow('Ann Reed (away)', 'Guest')]],
  ['the record has lost its control', 'another', ['Bob Hale'], [{ tag: 'span', text: 'Ann Reed' }]],
])("a person's row where %s is %s", (_, answer, row, others) => {
  const chosen = inRow(...row);
  expect(recordOfChoice(chosen, inRow('Ann Reed', 'Guest'), [chosen, ...others])).toBe(answer);
});
