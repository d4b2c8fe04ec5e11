import { expect, test } from 'vitest';
import { parseCases } from '../../src/cases/parse-cases.js';
import { testsOf } from '../../src/english/read/read-tests.js';

const OUTLINE = `Feature: Signing in
  Background:
    Given I am on the login page

  Scenario Outline: Refused
    When I type "<user>" into Username
    Then I should see "<message>"

    Examples:
      | user   | message         |
      | barred | It is barred    |
      | nobody | No such account |
`;

const read = (source, file = 'a.feature') =>
  testsOf(parseCases(source, file)).map(({ titles, steps, problems }) => [
    titles.at(-1),
    ...problems,
    ...steps.flatMap(({ intents }) =>
      intents.map(({ kind, value, target }) => [kind, value?.text, target].filter(Boolean).join(' ')),
    ),
  ]);

test.each([
  ['as Cucumber saves it', OUTLINE, 'a.feature'],
  ['from Windows', `\ufeff${OUTLINE.replaceAll('\n', '\r\n').replaceAll('  ', '\t')}`, 'a.feature'],
  ['pasted with other spaces', OUTLINE.replaceAll('Then ', 'Then\u00a0'), 'a.feature'],
  ['in a text file, without a feature', OUTLINE.replace(/.*\n/, ''), 'a.txt'],
])('an outline %s runs once for each row', (_, source, file) => {
  expect(read(source, file)).toEqual([
    ['Refused', 'reach the login page', 'fill barred Username', 'presence "It is barred"'],
    ['Refused (2)', 'reach the login page', 'fill nobody Username', 'presence "No such account"'],
  ]);
});

test.each([
  [OUTLINE.replace('<user>', '<usr>'), 'a.feature:6: the examples have no column for <usr>.'],
  [OUTLINE.replace(/ +\| (?:barred|nobody).*\n/g, ''), 'a.feature:5: this outline has no row of examples'],
  [OUTLINE.replace('| nobody ', ''), /a.feature:12: .* Cucumber says: inconsistent cell count/],
  [OUTLINE.replace('When', 'when'), 'a.feature:5: Cucumber would skip its first steps'],
])('an outline that would not run as written is refused', (source, message) => {
  expect(() => read(source)).toThrow(message);
});

test("a step's table or text becomes part of it, or the step is refused", () => {
  const steps = (text) => read(`Feature: F\nScenario: S\n${text}`)[0].slice(1);
  expect(
    steps('When I fill in the form:\n| Name | Ada |\n| Town | Leeds |\nThen I see the following:\n| Saved |\n| Ada |'),
  ).toEqual(['fill Ada "Name"', 'fill Leeds "Town"', 'presence "Saved"', 'presence "Ada"']);
  expect(steps('Then I should see:\n"""\nThank you\n"""')).toEqual(['presence "Thank you"']);
  expect(steps('Then the table has:\n| a | b | c |\n| 1 | 2 | 3 |')[0]).toMatch(/a.feature:3: cannot read/);
});

test.each(['**Post Conditions:**', 'Postconditions:', '### Post-conditions'])('%s are checks', (label) => {
  expect(read(`## Add\n**Steps:**\n1. Press Enter\n\n${label}\n- '1 left'`, 'a.md')).toEqual([
    ['Add', 'press', "presence '1 left'"],
  ]);
});
