import { printString, type SourceLocation } from '../model/chain.js';
import type { Edit, TestName } from '../model/patch.js';
import { callAt } from './call-sites.js';
import { within } from './fact.js';
import type { Suite } from './suite/suite.js';
import { tracesOf } from './suite/test-facts.js';

/**
 * Gives the check at a place another expected value, where the value is spelt out: in the check, its locator, a constant
 * or a caller. Empty if it is computed, or if the test also uses that spelling for something else.
 */
export function changeExpectedValue(
  suite: Suite,
  test: TestName,
  at: SourceLocation,
  before: string | number,
  after: string | number,
): Edit[] {
  const { project } = suite;
  const check = callAt(project.parsed(at.file), at);
  const steps = tracesOf(suite, test).flatMap((trace) => trace.steps);
  const own = steps.filter(
    ({ kind, site }) => kind === 'check' && site.file === at.file && site.end === check?.call.end,
  );
  const sites = own
    .flatMap(({ target, args }) => (args.length > 0 ? args.slice(0, 1) : within(target)))
    .flatMap(({ form, value, site }) => (form === 'literal' && value === before && site ? site : []));
  const [site, ...others] = new Map(sites.map((each) => [`${each.file} ${each.start}`, each])).values();
  if (!site || others.length > 0) return [];
  const usedElsewhere = within(
    ...steps
      .filter(({ kind }) => kind !== 'check')
      .flatMap(({ target, args, options }) => [target, ...args, ...options.values()]),
  ).some((value) => value.site?.file === site.file && value.site.start === site.start);
  const code = project.textAt(site);
  const isSpelt = typeof before === 'number' ? Number(code) === before : /^(["'`])(?:(?!\1|\$\{).|\\.)*\1$/s.test(code);
  if (usedElsewhere || !isSpelt) return [];
  return [
    { ...site, text: typeof after === 'number' ? String(after) : printString(after, code.startsWith('"') ? '"' : "'") },
  ];
}
