import { isRejected } from '../store/decisions.js';
import { type Draft, lower } from './draft.js';
import type { RepairProject } from './repair-project.js';

/**
 * Holds a draft to `review`, and to earlier rejections. That a locator means the same element is more than `review` can
 * see in the source: the heal has asked the same policy, with the page before it.
 */
export function reviewDraft(project: RepairProject, target: Draft): void {
  if ([target.id, ...(target.heals ?? [])].some((id) => isRejected(project.root, id)))
    return lower(target, 'withheld', 'a person rejected it');
  for (const { kind, decision, message } of project.review(project.textsOf([target])).findings) {
    // A new expected value is blocked for all but a person, whom its proposal asks.
    if (kind === 'assertion' && target.kind === 'assertion') continue;
    if (decision === 'blocked') lower(target, 'withheld', `review blocks it: ${message}`);
    else if (decision === 'review' && (kind !== 'locator' || !target.heals)) lower(target, 'review', message);
  }
}
