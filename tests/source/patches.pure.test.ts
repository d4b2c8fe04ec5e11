import fc from 'fast-check';
import { expect, test } from 'vitest';
import { link, printChain } from '../../src/model/chain.ts';
import { applyEdits } from '../../src/source/edits.ts';
import { chainOf } from '../../src/source/locator.ts';
import { lineFinder } from '../../src/source/parse.ts';
import { openProject } from '../../src/source/project.ts';
import { rewriteLocator } from '../../src/source/rewrite-locator.ts';
import { traceSpec } from '../../src/source/suite/trace.ts';

const FILE = 'a.spec.ts';
const PIECES = ['Save', ' ', "'", '"', '`', '\\', '${x}', '$&', '\n', '\r', '\u2028', '*/', '//', ')', '😀', 'é', '\0'];

const text = fc.array(fc.constantFrom(...PIECES), { minLength: 1, maxLength: 4 }).map((pieces) => pieces.join(''));
const query = fc.oneof(
  fc.tuple(fc.constantFrom('getByText', 'getByLabel', 'getByTestId'), text).map((parts) => link(...parts)),
  text.map((name) => link('getByRole', 'button', { name })),
  text.map((name) => link('getByRole', 'link', { exact: true, name })),
);
const refinement = fc.oneof(
  fc.constantFrom(link('first'), link('nth', 2)),
  text.map((hasText) => link('filter', { hasText })),
);
const chain = fc
  .tuple(query, fc.array(fc.oneof(query, refinement), { maxLength: 2 }))
  .map(([first, rest]) => [first, ...rest]);

const layout = fc.record({
  quote: fc.constantFrom("'", '"'),
  lineEnd: fc.constantFrom('\n', '\r\n'),
  wraps: fc.boolean(),
  lead: fc.constantFrom('', '/* 😀 größe */ ', `console.log("page.getByText('Save')"); `),
  use: fc.constantFrom(
    ['await ', '.click();'],
    ['await expect(', ').toBeVisible();'],
    ['const it = ', '; await it.hover();'],
  ),
});

/** A spec around the locator, and the locator with the place of each link, as a run would report it. */
function specAround(locator, { quote, lineEnd, wraps, lead, use }) {
  const opening = [`import { test, expect } from '@playwright/test';`, `test('😀', async ({ page }) => {`];
  const head = `${[...opening, lead + use[0]].join(lineEnd)}page`;
  const tail = `${use[1]} // page.first()${lineEnd}});${lineEnd}`;
  let source = head;
  const written = locator.map((each) => {
    source += wraps ? `${lineEnd}  .` : '.';
    const at = lineFinder(FILE, source)(source.length);
    source += printChain([each], quote);
    return { ...each, at };
  });
  return { source: source + tail, head, tail, written };
}

const projectOf = (source) =>
  openProject({ files: () => [FILE], read: (file) => (file === FILE ? source : undefined) });

test('a patch changes nothing outside its locator, parses, and means the better locator', () => {
  let declined = 0;
  fc.assert(
    fc.property(chain, chain, fc.nat(2), layout, (old, fresh, kept, style) => {
      const { source, head, tail, written } = specAround(old, style);
      const better = [...written.slice(0, kept), ...fresh];
      const project = projectOf(source);
      const rewrite = rewriteLocator({ project, definitionsOf: () => [] }, written, better);
      declined += Number(!rewrite);
      if (!rewrite) return;
      const patched = applyEdits(() => source, rewrite.edits).get(FILE) ?? source;

      expect([patched.slice(0, head.length), patched.slice(-tail.length)]).toEqual([head, tail]);
      expect(patched).not.toMatch(style.lineEnd === '\n' ? /\r/ : /(?<!\r)\n/);
      expect(projectOf(patched).parsed(FILE).problem).toBeUndefined();
      const [{ steps }] = traceSpec(projectOf(patched), FILE).tests;
      expect(steps.map(({ target }) => chainOf(target))).toEqual([
        better.map(({ method, args }) => ({ method, args })),
      ]);
    }),
    { seed: 1, numRuns: 500 },
  );
  // A position or a filter is never turned into a query.
  expect(declined).toBeLessThan(100);
});
