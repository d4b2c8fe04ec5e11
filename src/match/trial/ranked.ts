import type { Replacement, TrialCandidate } from '../../model/trial.js';
import type { WideCandidate } from '../../model/wide-search.js';
import type { Judged } from '../match.js';

export interface Ranked extends Judged {
  readonly candidate: WideCandidate;
  readonly backing: TrialCandidate['backing'];
  readonly evidence: readonly string[];
  readonly replacement?: Replacement | undefined;
  /** Something ties it to the sought element. Others are only listed as the nearest. */
  readonly isPlausible: boolean;
  readonly keepsWording: boolean;
}
