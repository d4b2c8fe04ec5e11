import type { Node } from 'oxc-parser';
import type { Fact, Site } from '../fact.js';
import type { Project } from '../project.js';
import type { Recorder } from './recorder.js';
import type { Scope, Value } from './values.js';

/** What the parts of the interpreter need of each other. It only models code, and never runs any. */
export interface Machine {
  readonly project: Project;
  readonly recorder: Recorder;
  evaluate(node: Node, scope: Scope): Value;
  /** Whether the statement always leaves by `return`, `break`, `continue` or `throw`. */
  execute(node: Node, scope: Scope): boolean;
  call(callee: Value, args: readonly Value[], site: Site, self?: Value): Value;
  member(object: Value, key: string): Value;
  /** The value as it is now, as a fact. A function becomes what it does. */
  freeze(value: Value): Fact;
  load(specifier: string, from: string): Value;
  /** Whether a file is the product's, whose values count and whose steps do not. */
  isProduct(file: string): boolean;
  /** Whether a path leads to where a config keeps the expected snapshots. */
  isSnapshotPath(path: Fact): boolean;
  global(name: string, file: string): Value;
}
