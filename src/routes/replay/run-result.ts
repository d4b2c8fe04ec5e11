import type { Answer } from '../browser/outputs.js';
import type { Halt } from '../browser/obstacles.js';

interface Unfinished {
  readonly route: string;
  /** Counted from 1. */
  readonly step: number;
  readonly purpose: string;
  readonly reason: string;
  /** The writes that this run has made. */
  readonly writes?: readonly string[] | undefined;
  readonly next: string;
}

/** Only a run that reached its end has outputs. It is `partial` if a list among them lacks rows. */
export type RunResult =
  | {
      readonly status: 'done';
      readonly route: string;
      readonly outputs: Readonly<Record<string, Answer>>;
      /** The steps whose locators all failed, and whose elements were found by their fingerprints. */
      readonly healed?: readonly number[] | undefined;
    }
  | (Unfinished & { readonly status: 'partial'; readonly outputs: Readonly<Record<string, Answer>> })
  | (Unfinished & {
      readonly status: 'repair';
      readonly controls: readonly { readonly ref: string; readonly element: string }[];
    })
  | (Unfinished & { readonly status: Halt['status'] | 'retired'; readonly facts?: readonly string[] | undefined });

export const NEXT: Readonly<Record<Exclude<RunResult['status'], 'done'>, string>> = {
  repair: 'Repair the step with the ref of the element that serves its purpose. If none does, there is no answer.',
  stopped: 'Look at the page. If the task now works another way, learn the route again.',
  partial: 'Do not take these rows for the whole list. Narrow it by a search or a filter.',
  refused: 'The site did not take this input. Run the route again with other values.',
  'not-found': 'The route is unchanged. Check the value, which has to be written as the site shows it.',
  outage: 'The route is unchanged. Run it again later.',
  'sign-in': 'The route is unchanged. Renew the storage state, profile or secrets, and run it again.',
  retired: "Learn the route again, with the site's facts in mind.",
};
