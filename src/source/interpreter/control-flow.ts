import type { Node } from 'oxc-parser';
import { allOf, not, UNDEFINED, within, type Fact, type Site } from '../fact.js';
import { FAILED, type Caller } from '../step.js';
import type { Value } from './values.js';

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

const NONE: readonly Fact[] = [];

/** Where the code being followed stands, and under which conditions it runs. */
export class ControlFlow {
  /** Functions being followed, outermost first. */
  readonly stack: Node[] = [];
  /** Loops being followed, outermost first. */
  readonly loops: Site[] = [];
  caller: Caller | undefined;
  /** True while code is followed apart from what is around it. */
  isApart = false;
  private conditions: Fact[] = [];
  private regions: Region[] = [];

  get guards(): readonly Fact[] {
    if (this.conditions.length === 0 && this.regions.every(({ stillInside }) => stillInside.length === 0)) return NONE;
    const guards = [...this.conditions];
    for (const region of this.regions) guards.push(...region.stillInside);
    return guards;
  }

  /** The guards that have come since a variable, object or list was made. */
  guardsSince(madeUnder: readonly Fact[]): Fact[] {
    return this.guards.filter((guard) => !madeUnder.includes(guard));
  }

  get depth(): number {
    return this.conditions.length;
  }

  /** A throw in a catch block needs conditions of its own, or it only passes an error on. */
  get wouldRethrow(): boolean {
    return this.conditions.at(-1) === FAILED && !within(...this.guards.slice(this.depth)).includes(FAILED);
  }

  reset(): void {
    this.caller = undefined;
    for (const list of [this.stack, this.loops, this.conditions, this.regions]) list.length = 0;
  }

  under<Result>(conditions: readonly Fact[], run: () => Result): Result {
    const depth = this.conditions.length;
    this.conditions.push(...conditions);
    const result = run();
    this.conditions.length = depth;
    return result;
  }

  /** Runs code that no condition around it bears on. */
  apart<Result>(run: () => Result): Result {
    const { conditions, regions, caller, isApart } = this;
    const depths = [this.stack.length, this.loops.length] as const;
    Object.assign(this, { conditions: [], regions: [], isApart: true });
    try {
      return run();
    } finally {
      Object.assign(this, { conditions, regions, caller, isApart });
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
}

export function mergeGuards(own: readonly Fact[], more: readonly Fact[]): readonly Fact[] {
  return more.length === 0 ? own : [...new Map([...own, ...more].map((guard) => [guard.text, guard])).values()];
}
