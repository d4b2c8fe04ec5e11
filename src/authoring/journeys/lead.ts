import type { Move } from '../explore/move.js';
import type { Scenario } from '../explore/scenario.js';
import type { Trail, Walk } from '../explore/walk.js';

/** What people do with records. `open` only looks for the form that another journey needs. */
export type Journey =
  | 'open'
  | 'create'
  | 'find'
  | 'edit'
  | 'delete'
  | 'bulk'
  | 'search'
  | 'search-in-vain'
  | 'filter'
  | 'sort'
  | 'validate';

/** What a screen offers to try. */
export interface Offer {
  /** Equal for offers that would show the same, wherever they are made. */
  readonly key: string;
  readonly title: string;
  readonly journey?: Journey | undefined;
  /** Its first move, where that is known beforehand. */
  readonly move?: Move | undefined;
  /** Throws a DeadEnd where it makes no scenario. */
  follow(walk: Walk): Promise<Finding>;
  /** What to try from the same place after a dead end. */
  readonly otherwise?: Offer | undefined;
}

/** An offer that has not been tried, and the way to it. */
export interface Lead extends Offer {
  readonly trail: Trail;
}

export interface Finding {
  readonly scenario: Scenario;
  /** What can be tried from here, apart from what the screen offers. */
  readonly leads?: readonly Lead[] | undefined;
  /** The screen that it ends on is worth exploring. */
  readonly goesOn?: boolean | undefined;
}
