import type { Phase } from '../model/memory.js';
import { allOf, fact, named, not, operator, record, type Fact, type Site } from './fact.js';

export type StepKind =
  | 'check'
  /** Anything else that acts on the page or the world. */
  | 'action'
  | 'wait'
  | 'mock'
  /** `skip`, `fixme`, `fail` or `only`. */
  | 'mark'
  /** An option for the whole test, such as its timeout. */
  | 'setting';

/** A call of one of the project's functions that a step lies in. */
export interface Caller {
  readonly call: Site;
  readonly callee: Site;
  readonly outer: Caller | undefined;
}

/** One thing that a test does or checks, wherever it is written. */
export interface Step {
  readonly kind: StepKind;
  /** The method, matcher, mark or option. */
  readonly name: string;
  /** The receiver of an action, or the subject of a check. */
  readonly target: Fact;
  readonly args: readonly Fact[];
  readonly options: ReadonlyMap<string, Fact>;
  readonly negated: boolean;
  /** For a check: `expect`, with what it was made from, or nothing for a wait that fails when it is not met. */
  readonly via: Fact | undefined;
  /** Whether it writes a file where the expected snapshots are kept. */
  readonly writesSnapshot?: boolean | undefined;
  readonly site: Site;
  readonly caller?: Caller | undefined;
  readonly phase: Phase;
  readonly actionsBefore: number;
  readonly stepsBefore: number;
  /** The steps that had begun, and were not yet awaited, when this one began. */
  readonly alongside: readonly Step[];
  /** What must hold for the step to run, or for its failure to count. */
  guards: readonly Fact[];
  /** How many promises around the step are not awaited. */
  pending: number;
  /** Whether it stands inside `toPass` or `expect.poll`. */
  isRetried?: boolean;
}

/** The guard on steps whose failure is swallowed. */
export const CAUGHT = named('errors are caught');

/** The guard on steps that run only after a failure. */
export const FAILED = not(CAUGHT);

/** The guard on steps in a function that unknown code may call. */
export const CALLBACK = named('a callback runs');

/** Stands in what a listener collects for the moment at which the test emptied it. */
export const RESET = named('reset');

/** The receiver of a call into the product's own code. */
export const PRODUCT = named('product');

/** The name of the step that imports a package only for what it does as it loads. */
export const LOADS = 'loads';

export const PLAYWRIGHT_EXPECT = named('expect');

/** The step as the call that a person would write for it. */
export function callOf({ kind, name, target, args, options, negated, via }: Step): Fact {
  const all = options.size > 0 ? [...args, record(options)] : args;
  if (kind === 'setting') return fact('field', name, args);
  if (name === '=') return operator(name, target, ...args);
  const subject = via ? fact('call', '', [PLAYWRIGHT_EXPECT, target]) : target;
  return fact('call', name, [negated ? fact('member', 'not', [subject]) : subject, ...all]);
}

export const guardedCallOf = (step: Step): Fact =>
  step.guards.length > 0 ? operator('if', callOf(step), allOf(step.guards)) : callOf(step);

/** The names of the steps whose kind is `mark`, as a test writes them. */
export const MARKS = ['skip', 'fixme', 'fail', 'only'];

export const isAction = ({ kind }: Step): boolean => kind === 'action';

export const isCheck = ({ kind }: Step): boolean => kind === 'check';

/** Whether the guards say that a failure is swallowed. */
export const isCaught = (guards: readonly Fact[]): boolean => guards.some(({ text }) => text === CAUGHT.text);
