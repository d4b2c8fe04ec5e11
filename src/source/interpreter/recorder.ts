import type { Node } from 'oxc-parser';
import type { Phase } from '../../model/memory.js';
import { allOf, literal, not, operator, UNDEFINED, within, type Fact, type Site } from '../fact.js';
import { CALLBACK, CAUGHT, FAILED, RESET, type Caller, type Step } from '../step.js';
import { either, promiseOf, type ArrayValue, type PromiseValue, type Value } from './values.js';

/** Code that `return`, `break` or `continue` can leave. */
export interface Region {
  readonly kind: 'function' | 'loop' | 'iteration' | 'switch';
  readonly label: string | undefined;
  readonly depth: number;
  /** What must hold for the rest of the region to run, after a conditional exit. */
  readonly stillInside: Fact[];
  readonly exits: { readonly when: readonly Fact[]; readonly value: Value }[];
  left: boolean;
}

type NewStep = Pick<Step, 'kind' | 'name' | 'site'> &
  Partial<Pick<Step, 'target' | 'args' | 'options' | 'negated' | 'via' | 'writesSnapshot'>>;

/** A call that is a step only if its result is awaited, or thrown away. */
interface Undecided {
  readonly step: NewStep;
  readonly when: 'awaited' | 'unused';
  readonly isAwaited?: boolean;
}

class TooComplexError extends Error {}

export const isTooComplex = (error: unknown): boolean =>
  error instanceof TooComplexError || error instanceof RangeError;

const isCollected = (value: Value): boolean =>
  value.type === 'fact' && (value.form === 'choice' || value.name === 'maybe') && value.text.includes(CALLBACK.text);

const FUEL = 300_000;
const FUEL_FOR_TURN = 100;
const MOST_FUELLED_TURNS = 10_000;
const NONE: readonly Fact[] = [];

/** Collects steps, and knows the conditions under which the code being followed runs. */
export class Recorder {
  steps: Step[] = [];
  phase: Phase = 'body';
  actions = 0;
  /** Functions being followed, outermost first. */
  readonly stack: Node[] = [];
  caller: Caller | undefined;
  /** Loops being followed, outermost first. */
  readonly loops: Site[] = [];
  /** False while a file's top level declares its tests. */
  isInTest = false;
  /** A longer list of data is a table, whose loop is followed for one row only. */
  mostRows = 200;
  hasTable = false;
  /** True while code is followed only for its value. */
  isAlone = false;
  /** What the callback being followed has stored outside itself. */
  stored: Fact[] = [];
  /** Every function that was followed. */
  readonly entered = new Set<Node>();
  /** The files whose functions or classes were used. */
  readonly usedFiles = new Set<string>();
  /** Files other than source that were read. */
  readonly dataFiles = new Set<string>();
  readonly undecided = new Map<Value, Undecided>();
  /** What became of unknown values that a method changed in place. */
  readonly altered = new Map<Fact, Fact>();
  private unfinished = new Set<Step>();
  private emitted = 0;
  private conditions: Fact[] = [];
  private regions: Region[] = [];
  private fuel = FUEL;
  private turns = 0;
  private draws = 0;
  private readonly tallies = new WeakMap<
    Step[],
    { names: Map<string, number>; length: number; last: Step | undefined }
  >();

  get guards(): readonly Fact[] {
    if (this.conditions.length === 0 && this.regions.every(({ stillInside }) => stillInside.length === 0)) return NONE;
    const guards = [...this.conditions];
    for (const region of this.regions) guards.push(...region.stillInside);
    return guards;
  }

  /** Starts on a new test. */
  reset(): void {
    this.steps = [];
    this.phase = 'body';
    this.fuel = FUEL;
    this.isInTest = true;
    this.caller = undefined;
    this.loops.length = 0;
    this.altered.clear();
    this.unfinished.clear();
    this.turns = this.emitted = this.actions = this.conditions.length = this.regions.length = this.stack.length = 0;
  }

  spend(): void {
    // Values grow with the conditions around them, so work under many of those costs more.
    this.fuel -= 1 + 4 * this.conditions.length;
    if (this.fuel < 0) throw new TooComplexError();
  }

  /** Each turn of a loop that is known to go on brings some fuel, so that a long table can be followed. */
  turn(): void {
    if (this.turns++ < MOST_FUELLED_TURNS) this.fuel += FUEL_FOR_TURN;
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

  emit(step: NewStep): Step {
    const {
      kind,
      name,
      site,
      target = UNDEFINED,
      args = [],
      options = new Map<string, Fact>(),
      negated = false,
      via,
      writesSnapshot,
    } = step;
    const guards = mergeGuards([], this.guards);
    const full = {
      kind,
      name,
      site,
      target,
      args,
      options,
      negated,
      via,
      writesSnapshot,
      guards,
      caller: this.caller,
      phase: this.phase,
      actionsBefore: this.actions,
      stepsBefore: this.emitted++,
      alongside: [...this.unfinished],
      pending: 0,
    };
    this.fuel -= this.unfinished.size;
    if (kind === 'action') this.actions++;
    this.steps.push(full);
    return full;
  }

  /** A throw is a check that its conditions do not hold. In a catch block it needs some of its own, or only passes an error on. */
  throws(site: Site): void {
    const { guards, conditions } = this;
    const isRethrow = conditions.at(-1) === FAILED && !within(...guards.slice(conditions.length)).includes(FAILED);
    if (isRethrow) return;
    const causes = guards.filter((guard) => guard !== CAUGHT);
    const step = this.emit({
      kind: 'check',
      name: 'throws',
      target: causes.length > 0 ? allOf(causes) : literal(true),
      site,
    });
    step.guards = guards.filter((guard) => guard === CAUGHT);
  }

  /** The steps of `run` count only once the returned promise is awaited. */
  later(run: () => Value): PromiseValue {
    const from = this.steps.length;
    const value = this.settle(run());
    return this.promise(value, this.steps.slice(from));
  }

  /** A promise that must be awaited for these steps to count. */
  promise(value: Value, steps: readonly Step[]): PromiseValue {
    for (const step of steps) {
      step.pending++;
      this.unfinished.add(step);
    }
    return promiseOf(value, steps);
  }

  /** Awaits a value. */
  settle(value: Value): Value {
    if (value.type === 'either') {
      const { condition, yes, no } = value;
      return either(
        condition,
        this.under([condition], () => this.settle(yes)),
        this.under([not(condition)], () => this.settle(no)),
      );
    }
    if (value.type !== 'promise') return value.type === 'fact' ? this.settleCall(value) : value;
    for (const step of value.awaited ? [] : value.steps) {
      if (--step.pending === 0) this.unfinished.delete(step);
      step.guards = mergeGuards(step.guards, this.guards);
    }
    value.awaited = true;
    return value.value;
  }

  /** An unknown call that is awaited either acts, or reads the world as it is now. */
  private settleCall(value: Fact): Fact {
    const call = this.undecided.get(value);
    if (!call || call.isAwaited || value.form === 'link') return value;
    this.undecided.delete(value);
    if (call.when === 'awaited') return (this.emit(call.step), value);
    const answer = this.read(value);
    this.undecided.set(answer, { ...call, isAwaited: true });
    return answer;
  }

  /** A call whose result nobody uses was made for its effect. */
  discard(value: Value): void {
    const result = value.type === 'promise' ? value.value : value;
    const call = this.undecided.get(result);
    if (!call) return;
    const step = this.emit(call.step);
    if (!call.isAwaited && step.name !== 'locate') step.pending++;
    this.undecided.delete(result);
  }

  under<Result>(conditions: readonly Fact[], run: () => Result): Result {
    const depth = this.conditions.length;
    this.conditions.push(...conditions);
    const result = run();
    this.conditions.length = depth;
    return result;
  }

  /** Follows one turn of a loop of unknown length. An exit in it, or a condition that it returns, decides on later turns. */
  repeatedly(condition: Fact, turn: () => readonly Fact[]): void {
    const [from, outer] = [this.steps.length, this.guards];
    const exits = [...this.under([condition], turn), ...this.guards.filter((guard) => !outer.includes(guard))];
    for (const step of this.steps.slice(from)) step.guards = mergeGuards(step.guards, exits);
  }

  /** Runs code with its steps kept apart. */
  aside(run: () => void): Step[] {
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

  /**
   * Runs code that nothing around it bears on. Undefined if it cannot be followed. The calls inside such code share its
   * fuel, or a tree of them would have no bound.
   */
  alone<Result>(run: () => Result, hasOwnFuel = !this.isAlone): Result | undefined {
    const { conditions, regions, caller, fuel, isAlone } = this;
    const depths = [this.stack.length, this.loops.length] as const;
    Object.assign(this, { conditions: [], regions: [], isAlone: true, fuel: hasOwnFuel ? FUEL / 10 : fuel });
    try {
      return this.withoutSteps(run);
    } catch (error) {
      if (isTooComplex(error)) return undefined;
      throw error;
    } finally {
      Object.assign(this, { conditions, regions, caller, isAlone, fuel: hasOwnFuel ? fuel : this.fuel });
      [this.stack.length, this.loops.length] = depths;
    }
  }

  inRegion(kind: Region['kind'], run: (region: Region) => void, label?: string): Region {
    const region: Region = { kind, label, depth: this.conditions.length, stillInside: [], exits: [], left: false };
    this.regions.push(region);
    run(region);
    this.regions.pop();
    return region;
  }

  /** Whether an exit has ended one of the regions around the code being followed. */
  get hasLeft(): boolean {
    const from = this.regions.findLastIndex((region) => region.kind === 'function');
    return this.regions.slice(Math.max(from, 0)).some((region) => region.left);
  }

  /** Leaves the innermost region that fits. What follows a conditional exit is guarded by its opposite. */
  leave(fits: (region: Region) => boolean, value: Value = UNDEFINED): void {
    const index = this.regions.findLastIndex(fits);
    const region = this.regions[index];
    if (!region) return;
    const inner = this.regions.slice(index + 1).flatMap(({ stillInside }) => stillInside);
    const when = [...this.conditions.slice(region.depth), ...inner];
    region.exits.push({ when, value });
    if (when.length === 0) region.left = true;
    else region.stillInside.push(not(allOf(when)));
  }

  /** The value of a variable or field after an assignment that may not happen. */
  assigned(value: Value, previous: Value, bornUnder: readonly Fact[]): Value {
    const conditions = this.guards.filter((guard) => !bornUnder.includes(guard));
    const isStored = this.store(value.type === 'fact' ? value : literal(value.type), conditions);
    const next = isStored ? value : this.afterReset(value, previous);
    return conditions.length === 0 ? next : either(allOf(conditions), next, previous);
  }

  /** Notes a value that is written under `conditions`, if a callback writes it to something that outlives the call. */
  store(value: Fact, conditions: readonly Fact[]): boolean {
    const outlives = conditions.some(({ text }) => text === CALLBACK.text);
    if (outlives) this.stored.push(operator('stores', value, ...conditions));
    return outlives;
  }

  /** A listener goes on filling what the test has emptied, so it matters when that was. */
  afterReset<Next extends Value>(value: Next, previous: Value): Next | ArrayValue | Fact {
    if (!(previous.type === 'array' ? previous.items : [previous]).some(isCollected)) return value;
    const since = operator('maybe', CALLBACK, this.read(RESET));
    if (value.type === 'array' && value.items.length === 0) return { ...value, items: [since] };
    return value.type === 'fact' && value.form === 'literal' ? operator('maybe', since, value) : value;
  }

  /** The outcome of a promise whose failure is swallowed. */
  swallow(value: Value): Value {
    return this.under([CAUGHT], () => this.settle(value));
  }

  /** What a listener collects or sets grows as the test goes on, so it matters when it is looked at. */
  asOfNow(value: Value): Value {
    return value.type === 'fact' && value.readAt === undefined && isCollected(value) ? this.read(value) : value;
  }

  draw(call: Fact): Fact {
    return { ...call, draw: { source: call.text, order: this.draws++, stepsBefore: this.emitted } };
  }

  read(value: Fact, site = value.site): Fact {
    return { ...value, site, readAt: this.actions, readAfter: this.emitted };
  }
}

function mergeGuards(own: readonly Fact[], more: readonly Fact[]): readonly Fact[] {
  return more.length === 0 ? own : [...new Map([...own, ...more].map((guard) => [guard.text, guard])).values()];
}
