import { getOrInsert } from '../../model/get-or-insert.js';
import type { Project } from '../project.js';
import type { TracedSpec } from './trace.js';
import { onlyDefines } from './definitions.js';

export const resolvesAnew = (before: Project, after: Project, file: string): boolean =>
  after.specifiersOf(file).some((specifier) => before.resolve(specifier, file) !== after.resolve(specifier, file));

/**
 * One index file makes every spec import every page object. A spec's old trace still holds where each changed file
 * only defines the same names as before, and the spec uses none of them.
 */
export function traceReuser(
  before: Project,
  after: Project,
  oldTrace: (file: string) => TracedSpec,
): (spec: string) => TracedSpec | undefined {
  const states = new Map<string, 'same' | 'same names' | 'changed'>();
  function stateOf(file: string): 'same' | 'same names' | 'changed' {
    if (resolvesAnew(before, after, file)) return 'changed';
    if (before.read(file) === after.read(file)) return 'same';
    return onlyDefines(before, after, file) ? 'same names' : 'changed';
  }
  return (spec) => {
    if (before.read(spec) !== after.read(spec)) return undefined;
    const traced = oldTrace(spec);
    const holds = traced.files.every((file) => {
      const state = getOrInsert(states, file, stateOf);
      return state === 'same' || (state === 'same names' && !traced.usedFiles.has(file));
    });
    return holds ? traced : undefined;
  };
}
