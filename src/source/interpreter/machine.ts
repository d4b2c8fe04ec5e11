import type { Node } from 'oxc-parser';
import type { Fact, Site } from '../fact.js';
import type { Project } from '../project.js';
import type { ControlFlow } from './control-flow.js';
import type { Recorder } from './recorder.js';
import type { Scope, Value } from './values.js';
import { isTooComplex, type WorkLimit } from './work-limit.js';

/** What following has come across. */
interface Used {
  readonly functions: Set<Node>;
  /** The files of those functions, and of classes. */
  readonly files: Set<string>;
  /** Files other than source that were read. */
  readonly dataFiles: Set<string>;
}

/** What the parts of the interpreter need of each other. It only models code, and never runs any. */
export interface Machine {
  readonly project: Project;
  readonly recorder: Recorder;
  readonly flow: ControlFlow;
  readonly work: WorkLimit;
  readonly used: Used;
  evaluate(node: Node, scope: Scope): Value;
  /** Whether the statement always leaves by `return`, `break`, `continue` or `throw`. */
  execute(node: Node, scope: Scope): boolean;
  call(callee: Value, args: readonly Value[], site: Site, self?: Value): Value;
  member(object: Value, key: string): Value;
  /** The value as it is now, as a fact. A function becomes what it does. */
  factOf(value: Value): Fact;
  load(specifier: string, from: string): Value;
  /** Whether a file is the product's, whose values count and whose steps do not. */
  isProduct(file: string): boolean;
  /** Whether a path leads to where a config keeps the expected snapshots. */
  isSnapshotPath(path: Fact): boolean;
  global(name: string, file: string): Value;
}

export function startTest({ recorder, flow, work }: Machine): void {
  recorder.reset();
  flow.reset();
  work.startTest();
}

/**
 * Follows code for its value alone. Undefined if it cannot be followed. The calls inside such code share its limit, or a
 * tree of them would have no bound.
 */
export function valueOnly<Result>(
  { recorder, flow, work }: Machine,
  run: () => Result,
  hasOwnLimit = !flow.isApart,
): Result | undefined {
  const follow = (): Result => flow.apart(() => recorder.withoutSteps(run));
  try {
    return hasOwnLimit ? work.separately(follow) : follow();
  } catch (error) {
    if (isTooComplex(error)) return undefined;
    throw error;
  }
}

export const factsFor = (machine: Machine, values: readonly Value[]): Fact[] =>
  values.map((value) => machine.factOf(value));
