import { PassThrough } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { stripVTControlCharacters } from 'node:util';
import { beforeEach, expect, it, vi } from 'vitest';
import { pointedAt } from '../../src/match/trial/pointed-at.ts';
import { readChoice } from '../../src/repair/read-choice.ts';
import { healInteractively } from '../../src/report/terminal/interactive.ts';
import { printChain } from '../../src/model/chain.ts';
import { saveTriage } from '../../src/store/triage.ts';
import { createFolder } from '../support/folder.js';
import { propose } from '../support/proposals.js';
import { daysAgo, failure, HOSTILE } from '../support/records.js';

const FILE = 'form.spec.js';
const SPEC = `test('a'); test('b'); test('c');\nclick('#one');\nclick('#two');\nexpectText('old');\n`;
const STEP = {
  action: 'click',
  locator: "locator('#two')",
  sought: 'button "Two"',
  found: 'button "Second"',
  heal: 'wide',
  candidates: [
    { id: 'c1', element: 'button "Second"', doubts: ['the name is different'], wasTried: true },
    { id: 'c2', element: 'button "Delete"', doubts: [], veto: 'it is a look-alike' },
    { id: 'c3', element: `link ${HOSTILE}`, doubts: ['the role is different'] },
  ],
};

let project;
beforeEach(() => {
  project = createFolder({ [FILE]: SPEC });
  const tests = ['a', 'b', 'c'].map((title) => ({ file: FILE, titles: [title] }));
  propose(project, 'narrow', [[FILE, '#one', '#first']]);
  propose(project, 'wide', [[FILE, '#two', '#second']], { tests, caution: 'its name says more' });
  propose(project, 'value', [[FILE, 'old', 'new']], { kind: 'assertion' });
  const failures = [failure('a', 'test-defect', { patches: ['wide'], steps: [STEP] })];
  saveTriage(project.root, { finishedAt: daysAgo(1), tests: 3, failures, patches: [], warnings: [] });
});

function start() {
  const input = Object.assign(new PassThrough(), { isTTY: true, setRawMode: () => input });
  const output = Object.assign(new PassThrough(), { isTTY: true, columns: 80, rows: 24 });
  let written = '';
  output.on('data', (text) => (written += text));
  const screen = () => stripVTControlCharacters(written.split('\u001b[2J').at(-1));
  const shows = (text) => vi.waitFor(() => expect(screen()).toContain(text), 10_000);
  const press = async (keys, expected) => {
    await sleep(300);
    input.write(keys);
    await shows(expected);
  };
  const ended = healInteractively({ root: project.root, file: project.path('config.js') }, {}, { input, output });
  return { screen, shows, press, ended, raw: () => written };
}

it('shows the widest decision first, with then and now, its doubts, its tests, its diff and its other candidates', async () => {
  const { screen, shows, press, ended, raw } = start();
  await shows('1 of 3');
  expect(screen()).toMatchInlineSnapshot(`
    "1 of 3  proposal, locator  wide  form.spec.js:3

      step      click on locator('#two')
      then      button "Two"
      now       button "Second"
      doubts    its name says more
                the name is different
      3 tests   form.spec.js › a
                form.spec.js › b
                form.spec.js › c

      form.spec.js
      -click('#two');
      +click('#second');

    No test has run now. For new verdicts, quit and run "npx mendwright heal".

    a approve  r reject  s skip  n next candidate  l own locator  p picture  q quit 
    "
  `);
  await press('n', 'the role is different');
  expect(raw()).not.toMatch(/\u202e|\[31m\u202e/);
  await press('b', '#second');
  await press('q', '0 approved, 0 rejected, 3 still open');
  expect([await ended, project.read(FILE)]).toEqual([false, SPEC]);
});

it('takes one key for each decision, undoes, asks for the reason of a new value, and keeps all on quitting', async () => {
  const { shows, press, ended } = start();
  await shows('1 of 3');
  await press('a', '2 of 3');
  await press('r', '3 of 3');
  await press('u', 'Undone: narrow');
  await press('s', '3 of 3');
  await press('a', 'Why is that right?');
  await press('\r', 'needs a reason');
  await press('a', 'Why is that right?');
  await press('copy was updated\r', 'That was the last one');
  await press('\u0003', '2 approved, 0 rejected, 1 still open');
  expect(await ended).toBe(false);
  expect(project.read(FILE)).toBe(SPEC.replace('#two', '#second').replace('old', 'new'));
  expect(project.read('.mendwright/decisions/value.json')).toContain('copy was updated');
});

it('does not mark a test as a known bug by the key that approves', async () => {
  project.write({ '.mendwright': null });
  propose(project, 'mark', [[FILE, "test('c'", "test.fail('c'"]], { kind: 'skip' });
  const { shows, press, ended } = start();
  await shows('m mark the test');
  await press('a', '1 of 1');
  await sleep(300);
  expect(project.read(FILE)).toBe(SPEC);
  await press('m', 'Approved mark');
  await press('q', '1 approved');
  await ended;
});

it('takes a held key for one answer', async () => {
  const { shows, press, ended } = start();
  await shows('1 of 3');
  await press('aaaaa', '2 of 3');
  await press('q', '1 approved');
  await ended;
});

it('says what to use where there is no terminal', () =>
  expect(healInteractively(project, {}, { input: {}, output: {} })).rejects.toThrow('npx mendwright report --open'));

it.each([
  ["getByRole('button', { name: 'Save' })", "getByRole('button', { name: 'Save' })"],
  [' await page.getByLabel("E-mail").first(); ', "getByLabel('E-mail').first()"],
  ['#save > button', "locator('#save > button')"],
  ['button:has-text("Save")', `locator('button:has-text("Save")')`],
])('--use reads %j as a locator', (text, printed) =>
  expect(printChain(readChoice('', STEP, text).chain)).toBe(printed),
);

it.each([
  ['2', 'candidate 2 is ruled out'],
  ['0', 'there is no candidate 0'],
  ['4', '1. button "Second"'],
  ['', 'there is no candidate.'],
  ["page.getByText('Save').click()", 'cannot be read from ".click()"'],
  ['getByText(process.env.HOME)', 'cannot be read'],
])('--use refuses %j', (text, message) => expect(() => readChoice('', STEP, text)).toThrow(message));

it('finds what was pointed at after it has moved, but a twin only in its very place', () => {
  const at = (id, y, more) => ({ id, tag: 'button', box: [10, y, 80, 20], ...more });
  const find = (target, present, scrollNow = [0, 0]) =>
    pointedAt({ target, scroll: [0, 0] }, present, scrollNow)?.box[1];
  expect(find(at('save', 50), [at('other', 50), at('save', 90)])).toBe(90);
  expect(find(at('delete', 50, { hasTwin: true }), [at('delete', 10), at('delete', 30)], [0, 20])).toBe(30);
  expect(find(at('delete', 50, { hasTwin: true }), [at('delete', 90)])).toBeUndefined();
  expect(find(at('order 17', 50), [at('order 18', 50)])).toBe(50);
});
