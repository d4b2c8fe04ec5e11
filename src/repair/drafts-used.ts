// Which drafts can be behind a test's result. The source tells, and saves a run for each draft.
import type { SourceLocation } from '../model/chain.js';
import type { Edit, TestName } from '../model/patch.js';
import { within } from '../source/fact.js';
import { tracesOf } from '../source/suite/test-facts.js';
import type { Draft } from './draft.js';
import type { RepairProject } from './repair-project.js';

/** Those that edit a line on which one of the places lies. */
export function draftsAt(
  { suite: { project } }: RepairProject,
  drafts: readonly Draft[],
  places: readonly SourceLocation[],
): Draft[] {
  const touches = (edit: Edit): boolean => {
    const [first, last] = [project.locate(edit).line, project.locate({ ...edit, start: edit.end }).line];
    return places.some(({ file, line }) => file === edit.file && first <= line && line <= last);
  };
  return drafts.filter(({ edits }) => edits.some(touches));
}

/** Those that edit code which the test runs. Where that shows none, all that its file can reach. */
export function draftsUsedBy(project: RepairProject, drafts: readonly Draft[], test: TestName): Draft[] {
  const { suite } = project;
  const steps = tracesOf(suite, test).flatMap((trace) => trace.steps);
  const sites = [...steps, ...within(...steps.flatMap(({ target, args }) => [target, ...args]))].flatMap(({ site }) =>
    site ? suite.project.locate(site) : [],
  );
  const used = draftsAt(project, drafts, sites);
  const reaches = ({ file }: Edit): boolean => project.specsReaching([file]).includes(test.file);
  // A text from a data file has no place in a trace.
  const isInData = (edit: Edit): boolean => edit.file.endsWith('.json') && reaches(edit);
  return drafts.filter((each) => used.includes(each) || each.edits.some(used.length > 0 ? isInData : reaches));
}
