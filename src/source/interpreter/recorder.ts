import type { Phase } from '../../model/memory.js';
import { allOf, literal, UNDEFINED, type Fact, type Site } from '../fact.js';
import { CAUGHT, type Step } from '../step.js';
import { mergeGuards, type ControlFlow } from './control-flow.js';
import type { Value } from './values.js';
import type { WorkLimit } from './work-limit.js';

type NewStep = Pick<Step, 'kind' | 'name' | 'site'> &
  Partial<Pick<Step, 'target' | 'args' | 'options' | 'negated' | 'via' | 'writesSnapshot'>>;

/** A call that is a step only if its result is awaited, or thrown away. */
interface Undecided {
  readonly step: NewStep;
  readonly when: 'awaited' | 'unused';
  readonly isAwaited?: boolean;
}

/** Collects the steps of the code being followed. */
export class Recorder {
  steps: Step[] = [];
  phase: Phase = 'body';
  /** The steps whose promise has not been awaited yet. */
  unfinished = new Set<Step>();
  /** What the callback being followed has stored outside itself. */
  stored: Fact[] = [];
  readonly undecided = new Map<Value, Undecided>();
  /** What became of unknown values that a method changed in place. */
  readonly altered = new Map<Fact, Fact>();
  private actions = 0;
  private emitted = 0;
  private draws = 0;
  private readonly tallies = new WeakMap<
    Step[],
    { names: Map<string, number>; length: number; last: Step | undefined }
  >();

  constructor(
    private readonly flow: ControlFlow,
    private readonly work: WorkLimit,
  ) {}

  reset(): void {
    this.steps = [];
    this.phase = 'body';
    this.altered.clear();
    this.unfinished.clear();
    this.emitted = this.actions = 0;
  }

  /** How many of the steps have a name. Each step is counted once, since a loop may give thousands. */
  countOf(name: string): number {
    const { steps } = this;
    const known = this.tallies.get(steps);
    const tally =
      known && steps[known.length - 1] === known.last ? known : { length: 0, names: new Map<string, number>() };
    for (const step of steps.slice(tally.length)) tally.names.set(step.name, (tally.names.get(step.name) ?? 0) + 1);
    this.tallies.set(steps, { names: tally.names, length: steps.length, last: steps.at(-1) });
    return tally.names.get(name) ?? 0;
  }

  emit({ target = UNDEFINED, args = [], options = new Map(), negated = false, via, ...given }: NewStep): Step {
    const step = {
      ...given,
      target,
      args,
      options,
      negated,
      via,
      guards: mergeGuards([], this.flow.guards),
      caller: this.flow.caller,
      phase: this.phase,
      actionsBefore: this.actions,
      stepsBefore: this.emitted++,
      alongside: [...this.unfinished],
      pending: 0,
    };
    this.work.charge(this.unfinished.size);
    if (step.kind === 'action') this.actions++;
    this.steps.push(step);
    return step;
  }

  /** A throw is a check that its conditions do not hold. */
  throws(site: Site): void {
    const { guards, wouldRethrow } = this.flow;
    if (wouldRethrow) return;
    const causes = guards.filter((guard) => guard !== CAUGHT);
    const target = causes.length > 0 ? allOf(causes) : literal(true);
    const step = this.emit({ kind: 'check', name: 'throws', target, site });
    step.guards = guards.filter((guard) => guard === CAUGHT);
  }

  /** Runs code, and returns its steps in place of keeping them. */
  stepsOf(run: () => void): Step[] {
    const { steps, actions } = this;
    const own = (this.steps = []);
    run();
    this.steps = steps;
    this.actions = actions;
    return own;
  }

  /** Runs code for its value alone: its steps leave no trace. */
  withoutSteps<Result>(run: () => Result): Result {
    const { steps, actions, emitted, unfinished } = this;
    Object.assign(this, { steps: [], unfinished: new Set() });
    try {
      return run();
    } finally {
      Object.assign(this, { steps, actions, emitted, unfinished });
    }
  }

  draw(call: Fact): Fact {
    return { ...call, draw: { source: call.text, order: this.draws++, stepsBefore: this.emitted } };
  }

  read(value: Fact, site = value.site): Fact {
    return { ...value, site, readAt: this.actions, readAfter: this.emitted };
  }
}
