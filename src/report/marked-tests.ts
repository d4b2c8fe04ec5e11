// Read from the source, because a skipped test never runs and leaves no record.
import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { memoize } from '../match/memoize.js';
import { printLocation } from '../model/chain.js';
import { openSuite, specsAmong } from '../source/suite/suite.js';
import { type Authored, blame } from '../runner/blame.js';
import { diskView } from '../source/project-view.js';
import { openProject } from '../source/project.js';
import { inOrder } from '../store/log.js';
import type { MarkedTest } from './report.js';

const MARKS = ['skip', 'fixme', 'fail'];
const MENTION = /\.\s*(?:skip|fixme|fail)\b/;

/** Skipped and known-bug tests, oldest first. */
export function findMarkedTests(root: string): MarkedTest[] {
  const project = openProject(diskView(root));
  const suite = openSuite(project, [], []);
  const mentioning = [...suite.testCode].filter((file) => MENTION.test(project.read(file) ?? ''));
  const blameOf = memoize((file) => blame(root, file));
  const ageOf = (file: string, line: number): Authored =>
    blameOf(file).get(line) ?? { time: statSync(resolve(root, file)).mtime, exact: false };
  return specsAmong(suite, project.dependentsOf(mentioning))
    .flatMap((spec) => suite.trace(spec).tests)
    .flatMap(({ file, titles, steps }) => {
      const marks = steps.filter(({ kind, name }) => kind === 'mark' && MARKS.includes(name));
      const mark = marks.find(({ guards }) => guards.length === 0) ?? marks[0];
      if (!mark) return [];
      const at = project.locate(mark.site);
      const { time, exact } = ageOf(at.file, at.line);
      const conditional = mark.guards.length > 0;
      return { file, titles, mark: mark.name, conditional, at: printLocation(at), since: time.toISOString(), exact };
    })
    .sort((a, b) => inOrder(a.since, b.since));
}
