import { specsAmong, type Suite } from '../source/suite/suite.js';
import type { Trace } from '../source/suite/trace.js';
import type { Tally } from './findings/finding.js';

const isMarked = ({ steps }: Trace, marks: readonly string[]): boolean =>
  steps.some(({ kind, name }) => kind === 'mark' && marks.includes(name));

/** Counts marked tests. Only files that name a mark are followed, and those that the change cannot affect only once. */
export function countMarks(
  marks: readonly string[],
  before: Suite,
  after: Suite,
  affected: ReadonlySet<string>,
): Tally {
  const mention = new RegExp(`\\.\\s*(${marks.join('|')})\\b`);
  const count = (suite: Suite, fits: (file: string) => boolean): number => {
    const marked = suite.dependentsOf(
      [...suite.testCode].filter((file) => mention.test(suite.project.read(file) ?? '')),
    );
    return specsAmong(suite, [...marked].filter(fits))
      .flatMap((spec) => suite.trace(spec).tests)
      .filter((test) => isMarked(test, marks)).length;
  };
  const elsewhere = count(before, (file) => !affected.has(file));
  return {
    before: elsewhere + count(before, (file) => affected.has(file)),
    after: elsewhere + count(after, (file) => affected.has(file)),
  };
}
