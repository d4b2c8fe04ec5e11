import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseCases } from '../../src/cases/parse-cases.ts';
import { testsOf } from '../../src/english/read/read-tests.ts';
import { UserError } from '../../src/model/user-error.ts';

const SEEDED = { seed: 1, numRuns: 1000 };

function orRefusal(read) {
  try {
    return read();
  } catch (error) {
    if (error instanceof UserError) return undefined;
    throw error;
  }
}

test('any text gives tests, each with steps or a problem, or a refusal that names its cause', () => {
  const words = 'click|type|into|verify|is|not|the|if|in|and|of|to|as|press|wait|for|every|3|Steps:|Expected:|Status:';
  const signs = [
    '"',
    "'",
    '`',
    '**',
    '(',
    '[',
    '\\',
    '$',
    '${',
    '{{',
    ',',
    '.',
    '|',
    '#',
    '-',
    '---',
    '\n',
    '\n',
    '\r',
  ];
  const piece = fc.oneof(fc.constantFrom(...words.split('|'), ...signs), fc.string({ unit: 'binary', maxLength: 3 }));
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 20, size: 'max' }), (pieces) => {
      const tests = orRefusal(() => testsOf(parseCases(pieces.join(' '), 'a.md')));
      expect(tests).not.toEqual([]);
      for (const { steps, problems } of tests ?? []) expect(steps.length + problems.length).toBeGreaterThan(0);
    }),
    SEEDED,
  );
});

test('every line of a file ends up in a case or among the notes', () => {
  const spoken = ['```@```', '| @ |', '| 1 | @ | @ |', '@ into the', '**@**'];
  const layout = ['', '---', '```', '## Title', '# Title', 'Steps:', 'Expected:', 'Notes:', '| # | Step | Expected |'];
  const line = fc.constantFrom(
    ...['', '- ', '  - ', '1. ', '> ', '// ', 'Expected: ', '- expect: ', 'Notes: '].map((lead) => `${lead}@`),
    ...spoken,
    ...layout,
  );
  fc.assert(
    fc.property(fc.array(line, { maxLength: 10 }), (lines) => {
      let count = 0;
      // A blank line keeps a rule from turning the line above into a heading.
      const source = lines
        .join('\n')
        .replaceAll('\n---', '\n\n---')
        .replaceAll('@', () => `word${count++}x`);
      const kept = JSON.stringify(parseCases(source, 'a.md'));
      for (const word of source.match(/word\d+x/g) ?? []) expect(kept).toContain(word);
    }),
    SEEDED,
  );
});

test('each action and expected result of a case reaches its test, however the case is laid out', () => {
  const action = fc.constantFrom('click Save', 'type "a | b" into Name', 'open the cart');
  const result = fc.constantFrom('the total is £5', 'Status: Approved', 'Priority: High', 'File: a.pdf', 'ID: 7', '3');
  const cell = (text) => text.replaceAll('|', '\\|');
  const table = (header) => (pairs) => [
    `| # | Step | ${header} |`,
    '|---|---|---|',
    ...pairs.map(([act, see], at) => `| ${at + 1} | ${cell(act)} | ${see} |`),
  ];
  const layout = fc.constantFrom(
    (pairs) => ['**Steps:**', ...pairs.flatMap(([act, see]) => [`1. ${act}`, `   - expect: ${see}`])],
    (pairs) => pairs.flatMap(([act, see]) => ['Steps:', `- ${act}`, '', 'Expected:', `- ${see}`]),
    (pairs) => pairs.flatMap(([act, see]) => ['### Steps', act, '### Expected results', `* ${see}`]),
    ...['Expected', 'Result', 'Verification'].map(table),
  );
  const pairs = fc.array(fc.tuple(action, result), { minLength: 1, maxLength: 3 });
  fc.assert(
    fc.property(pairs, layout, fc.constantFrom('\n', '\r\n'), (written, print, lineEnd) => {
      const { cases } = parseCases(['## Pay', '- Priority: Low', ...print(written)].join(lineEnd), 'a.md');
      const read = cases.map(({ steps }) =>
        steps.map(({ text, expected }) => [text, ...expected.map((each) => each.text)]),
      );
      expect(read).toEqual([written]);
    }),
    { ...SEEDED, numRuns: 300 },
  );
});
