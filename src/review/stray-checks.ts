import { Visitor, type CallExpression, type Node } from 'oxc-parser';
import { contains, type Site } from '../source/fact.js';
import type { Project } from '../source/project.js';
import type { Trace } from '../source/suite/trace.js';
import { unresolved, type Observation } from './findings/finding.js';

interface WrittenCheck {
  readonly site: Site;
  /** Its methods and literals, which renaming and formatting leave alone. */
  readonly outline: string;
}

function startsWithExpect(node: Node): boolean {
  if (node.type === 'CallExpression') return startsWithExpect(node.callee);
  return node.type === 'MemberExpression'
    ? startsWithExpect(node.object)
    : node.type === 'Identifier' && node.name === 'expect';
}

function checksIn(project: Project, file: string): WrittenCheck[] {
  const calls: CallExpression[] = [];
  const words: { at: number; word: string }[] = [];
  const program = project.parsed(file)?.program;
  const visitor = new Visitor({
    CallExpression(node) {
      const { callee } = node;
      if (
        callee.type !== 'MemberExpression' ||
        callee.property.type !== 'Identifier' ||
        !/^to[A-Z]/.test(callee.property.name) ||
        !startsWithExpect(callee)
      )
        return;
      calls.push(node);
      words.push({ at: node.start, word: callee.property.name });
    },
    Literal: ({ start, value }) => void words.push({ at: start, word: String(value) }),
  });
  if (program) visitor.visit(program);
  return calls.map(({ start, end }) => ({
    site: { file, start, end },
    outline: words
      .filter(({ at }) => at >= start && at < end)
      .map(({ word }) => word)
      .join(),
  }));
}

/**
 * The last net. A check that no trace arrived at may run all the same, in a way that we cannot follow, so it must not
 * change or go in silence.
 */
export function compareStrayChecks(
  before: Project,
  after: Project,
  files: readonly string[],
  oldTraces: readonly Trace[],
): Observation[] {
  const reached = new Set(oldTraces.flatMap(({ steps }) => steps.map(({ site }) => `${site.file}:${site.end}`)));
  const old = files.flatMap((file) => checksIn(before, file));
  // A change in a test that cannot be followed is a finding of its own.
  const unfollowed = oldTraces.filter(({ obstacle }) => obstacle);
  const strays = old.filter(
    ({ site }) => !reached.has(`${site.file}:${site.end}`) && !unfollowed.some((trace) => contains(trace.site, site)),
  );
  if (strays.length === 0) return [];
  const now = files.flatMap((file) => checksIn(after, file));
  const count = (checks: readonly WrittenCheck[], outline: string): number =>
    checks.filter((check) => check.outline === outline).length;
  return strays
    .filter(({ outline }) => count(now, outline) < count(old, outline))
    .map(({ site }) => ({
      ...unresolved(
        'A check that could not be tied to a test was changed or removed, so what it caught could go unnoticed.',
      ),
      before: before.textAt(site).replace(/\s+/g, ' '),
      oldSites: [site],
    }));
}
