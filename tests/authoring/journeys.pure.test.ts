import { expect, test } from 'vitest';
import { Marks } from '../../src/authoring/explore/marks.js';
import { withUniqueVariable } from '../../src/authoring/generate/unique-data.js';
import { kindCalled, nounIn } from '../../src/authoring/journeys/record-kind.js';
import { swapped } from '../../src/authoring/journeys/sort.js';
import { LeadQueue } from '../../src/authoring/plan/lead-queue.js';
import { asCases } from '../../src/authoring/plan/name-cases.js';
import { navigationCase } from '../../src/authoring/plan/navigation-case.js';
import { Variables } from '../../src/english/run/variables.js';

test.each([
  ['Add a new product', 'product'],
  ['New order lines', 'order line'],
  ['Add to cart', undefined],
  ['Add another', undefined],
  ['Edit product', undefined],
])('the record in "%s" is %s', (text, noun) => expect(nounIn(text)).toBe(noun));

test.each([
  ['category', 'a category', 'Categories'],
  ['address', 'an address', 'Addresses'],
  ['user', 'a user', 'Users'],
])('%s is said as "%s" under "%s"', (noun, one, group) => expect(kindCalled(noun, {})).toMatchObject({ one, group }));

test('an order is checked on two records that changed places', () => {
  expect(swapped(['Ada', 'Cy', 'Bo'], ['Ada', 'Bo', 'Cy'])).toEqual(['Bo', 'Cy']);
  expect(swapped(['Ada', 'Bo'], ['Al', 'Ada', 'Bo'])).toBeUndefined();
});

test('what an earlier visit made is ours, and no case may name it', () => {
  const marks = new Marks('kqbvtw');
  marks.renew();
  expect([marks.areIn('Sample KQBVTW'), marks.isLeftOver('Sample kqbvtw')]).toEqual([true, true]);
  expect(marks.isLeftOver(`Sample ${marks.current}`)).toBe(false);
  expect(marks.asCurrent('Type "Sample kqbvtw"')).toBe(`Type "Sample ${marks.current}"`);
});

test('cases get a variable for the mark, and their screen where titles are alike', () => {
  const scenario = (group) => ({ group, title: 'Use "Go"', steps: [{ text: 'Type "kqbvtw"', expected: [] }] });
  expect(asCases([scenario('Books'), scenario('Loans')], new Marks('kqbvtw'))).toMatchObject([
    { title: 'Use "Go" on "Books"', steps: [{ text: 'Type "{{unique}}"' }] },
    { title: 'Use "Go" on "Loans"' },
  ]);
});

test('each kind of journey gets its turn before any plain link', () => {
  const queue = new LeadQueue(undefined);
  for (const [title, journey] of [
    ['link'],
    ['sort 1', 'sort'],
    ['sort 2', 'sort'],
    ['add 1', 'create'],
    ['add 2', 'create'],
  ])
    queue.add({ title, journey, trail: { screen: '' } });
  const order = queue.all.map(() => {
    const lead = queue.next();
    queue.take(lead);
    return lead.title;
  });
  expect(order).toEqual(['sort 1', 'add 1', 'add 2', 'sort 2', 'link']);
});

test.each([
  ['http://app/home', 'Go to "/home"'],
  ['http://app/teams/17', 'Go back'],
])('from %s, navigation returns by: %s', (start, back) => {
  const way = (...texts) => texts.map((text) => ({ text, expected: [] }));
  const { steps } = navigationCase(way('Wait')[0], new URL(start), [way('A'), way('B'), way('A', 'A1')]);
  expect(steps.map(({ text }) => text)).toEqual(['Wait', 'B', back, 'A', 'A1']);
});

test("a test makes its own unique word, and the page's text stays text around it", () => {
  const lines = ["fill('`${a}` it\\'s \\\\ kqbvtw');", 'see(/\\bBook\\s+kqbvtw$/i);'];
  const seen = [];
  const note = (value) => seen.push(value);
  // oxlint-disable-next-line no-implied-eval -- The lines are source, and only running them shows what they mean.
  new Function('fill', 'see', withUniqueVariable(lines, 'kqbvtw').join('\n'))(note, note);
  const word = seen[0].slice(-6);
  expect(word).toMatch(/^(?!kqbvtw)[a-z]{6}$/);
  expect(seen).toEqual([`\`\${a}\` it's \\ ${word}`, new RegExp(`\\bBook\\s+${word}$`, 'i')]);
});

test('{{unique}} is one word within a plain-English test, and another in the next', () => {
  const [first, second] = [new Variables({}), new Variables({})];
  expect(first.fillIn('${unique}')).toBe(first.fillIn('${unique}'));
  expect(first.fillIn('${unique}')).not.toBe(second.fillIn('${unique}'));
  expect(new Variables({ unique: 'mine' }).fillIn('${unique}')).toBe('mine');
});
