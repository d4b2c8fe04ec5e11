import { contains, startOf } from '../source/fact.js';
import { startTest } from '../source/interpreter/machine.js';
import type { Step } from '../source/step.js';
import type { Group } from '../source/playwright/declarations.js';
import { followTest } from '../source/playwright/follow-test.js';
import { followFile, tryToFollow } from '../source/suite/follow-file.js';
import { specsAmong, type Suite } from '../source/suite/suite.js';
import type { Tally } from './findings/finding.js';

const stepsAround = (group: Group | undefined): Step[] => (group ? [...group.steps, ...stepsAround(group.parent)] : []);

/** Counts marked tests. Where the change cannot affect a spec, only those of its tests that name a mark are followed. */
export function countMarks(
  marks: readonly string[],
  before: Suite,
  after: Suite,
  affected: ReadonlySet<string>,
): Tally {
  const mention = new RegExp(`\\.\\s*(${marks.join('|')})\\b`, 'g');
  const isMark = ({ kind, name }: Step): boolean => kind === 'mark' && marks.includes(name);
  const mentionsIn = ({ project }: Suite, file: string): number[] =>
    Array.from((project.read(file) ?? '').matchAll(mention), ({ index }) => index);
  const specsOf = (suite: Suite, fits: (file: string) => boolean): string[] =>
    specsAmong(
      suite,
      [...suite.dependentsOf([...suite.testCode].filter((file) => mentionsIn(suite, file).length > 0))].filter(fits),
    );

  function countUnaffected(file: string): number {
    const { machine, declarations, modules } = followFile(before.project, file, before);
    const { tests } = declarations;
    const sites = [...modules.keys()]
      .filter((each) => before.testCode.has(each))
      .flatMap((each) => mentionsIn(before, each).map((offset) => startOf(each, offset)));
    const known = new Set(
      tests.flatMap(({ site, group }) => [
        site,
        ...stepsAround(group)
          .filter(isMark)
          .map((mark) => mark.site),
      ]),
    );
    const mayReachAny = sites.some((site) => ![...known].some((outer) => contains(outer, site)));
    return tests.filter((test) => {
      let steps = stepsAround(test.group);
      if (!steps.some(isMark) && (mayReachAny || sites.some((site) => contains(test.site, site)))) {
        startTest(machine);
        tryToFollow(machine, test.site, () => (steps = followTest(machine, test)));
      }
      return steps.some(isMark);
    }).length;
  }

  const elsewhere = specsOf(before, (file) => !affected.has(file)).reduce(
    (sum, file) => sum + countUnaffected(file),
    0,
  );
  const count = (suite: Suite): number =>
    specsOf(suite, (file) => affected.has(file))
      .flatMap((spec) => suite.trace(spec).tests)
      .filter(({ steps }) => steps.some(isMark)).length;
  return { before: elsewhere + count(before), after: elsewhere + count(after) };
}
