import { UserError } from '../model/user-error.js';
import type { FoundConfig } from '../runner/find-config.js';
import type { RunnerOptions } from '../runner/suite-runner.js';
import { readProposals } from '../store/proposals.js';
import { type Choice, type Decided, listed } from './decide-proposals.js';
import { proveAndApprove } from './prove-owed.js';
import type { Use } from './read-choice.js';
import { useChoice } from './use-choice.js';

export interface ApproveRequest extends Choice {
  readonly use?: Use | undefined;
  /** A report's folder or its zip. */
  readonly from?: string | undefined;
}

/** All that `approve` can be asked of proposals. */
export async function approveAsAsked(
  config: FoundConfig,
  { use, from, ...choice }: ApproveRequest,
  options: RunnerOptions = {},
): Promise<Decided> {
  const { ids = [], kind, reason } = choice;
  if (use !== undefined) {
    const [id, other] = ids;
    if (id === undefined || other || kind) throw new UserError('--use takes one id, and no --kind.');
    if (from !== undefined)
      throw new UserError('--use needs the trial of this checkout. Run "npx mendwright heal" first.');
    return useChoice(config, { id, use, reason }, options);
  }
  if (from === undefined) return proveAndApprove(config, choice, options);
  if (kind)
    throw new UserError('a caution may have been removed from an artifact, so its proposals are approved by id.');
  const { waiting, warnings } = await (await import('./import-proposals.js')).importProposals(config, from, ids);
  for (const warning of warnings) console.error(`mendwright: warning: ${warning}`);
  if (ids.length > 0) return proveAndApprove(config, choice, options);
  const next = [
    ...listed(readProposals(config.root).filter(({ id }) => waiting.includes(id))).split('\n'),
    ...(waiting.length > 0 ? ['To go through them: npx mendwright heal --interactive'] : []),
  ];
  return { decisions: [], files: [], left: waiting, unproven: [], next };
}
