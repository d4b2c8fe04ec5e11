import { groupBy } from '../model/group-by.js';
import { startOf } from '../source/fact.js';
import type { StateChange } from '../source/interpreter/module-state.js';
import { guardedCallOf } from '../source/step.js';
import { specsAmong, type Suite } from '../source/suite/suite.js';
import { traceSpec, type Trace } from '../source/suite/trace.js';
import { changed, type Observation } from './findings/finding.js';
import { titleOf } from './pair-tests.js';

const textsOf = (test: Trace | undefined, kind: 'check' | 'mark'): string[] =>
  test?.steps.flatMap((step) => (step.kind === kind ? guardedCallOf(step).text : [])) ?? [];

const isSubset = (some: readonly string[], all: readonly string[]): boolean => {
  const known = new Set(all);
  return some.every((text) => known.has(text));
};

const changesPlace = (suite: Suite, spec: string, { place }: StateChange): boolean =>
  suite.trace(spec).stateChanges.some((own) => own.place === place);

/** The tests of a spec that would lose a check, or could be skipped, if they ran after the changes. */
function testsMisled(suite: Suite, spec: string, changes: readonly StateChange[]): Trace[] {
  // A spec that sets a value itself, as with a cache or a counter, does not rely on the first one.
  const overwritten = changes.filter((change) => !changesPlace(suite, spec, change));
  if (overwritten.length === 0) return [];
  const usual = suite.trace(spec);
  const { tests } = traceSpec(suite.project, spec, { ...suite, overwritten }, usual);
  return usual.tests.filter(
    (test, index) =>
      !isSubset(textsOf(test, 'check'), textsOf(tests[index], 'check')) ||
      !isSubset(textsOf(tests[index], 'mark'), textsOf(test, 'mark')),
  );
}

/** Finds the specs that newly leave another value in a module, where the checks of an old spec rely on the first. */
export function compareModuleState(before: Suite, after: Suite, specs: readonly string[]): Observation[] {
  const judged = new Set<string>();
  return specs.flatMap((spec) => {
    const isEdited = before.project.read(spec) !== after.project.read(spec);
    const changes = after
      .trace(spec)
      .stateChanges.filter(({ file, place }) => !judged.has(place) && (isEdited || !after.isProduct(file)));
    for (const { place } of changes) judged.add(place);
    return [...groupBy(changes, ({ file }) => file)].flatMap(([file, all]) => {
      const users = specsAmong(before, before.dependentsOf([file]));
      const fresh = all.filter((change) => !users.some((user) => changesPlace(before, user, change)));
      const misled = users
        .filter((user) => user !== spec && after.isSpec(user))
        .flatMap((user) => testsMisled(after, user, fresh));
      if (misled.length === 0) return [];
      return {
        ...changed(
          'data',
          `A spec changes a value in ${file} that other tests check against, so a wrong result could pass there.`,
        ),
        content: after.project.read(spec),
        sites: fresh.map(({ site }) => site),
        testSite: startOf(spec),
        tests: misled.map((test) => ({ file: test.file, title: titleOf(test) })),
      };
    });
  });
}
