// What the served page may ask for. Each does what its command does.
import { z } from 'zod';
import { approveAsAsked } from '../repair/approve-request.js';
import { printDecided, reject } from '../repair/decide-proposals.js';
import { printUndone, undo } from '../repair/undo.js';
import type { FoundConfig } from '../runner/find-config.js';
import type { RunnerOptions } from '../runner/suite-runner.js';
import type { Answer, Verb } from './report.js';

export const REQUEST = z.object({
  ids: z.array(z.string()).min(1),
  reason: z.string().optional(),
  use: z.union([z.string(), z.object({ picture: z.string(), target: z.int() })]).optional(),
});

/** `printed` is for the terminal. */
type Result = Omit<Answer, 'report'> & { readonly printed: string };

export type Decide = (config: FoundConfig, request: z.infer<typeof REQUEST>, options: RunnerOptions) => Promise<Result>;

export const DECIDE: Readonly<Record<Verb, Decide>> = {
  async approve(config, request, options) {
    const decided = await approveAsAsked(config, request, options);
    const [waitsAs] = decided.left;
    return {
      printed: printDecided(decided),
      ids: decided.decisions.map(({ id }) => id),
      problem:
        decided.unproven.map(({ reason }) => `Not written: ${reason.replace(/\.$/, '')}.`).join('\n') || undefined,
      waitsAs,
      next: waitsAs ? undefined : decided.next,
    };
  },
  async reject({ root }, request) {
    return { printed: printDecided(await reject(root, request)), ids: request.ids };
  },
  async undo({ root }, { ids }) {
    const undone = [];
    for (const id of ids.toReversed()) undone.push(await undo(root, id));
    return { printed: undone.map(printUndone).join('\n'), ids: undone.map(({ id, open }) => open ?? id) };
  },
};
