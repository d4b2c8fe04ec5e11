import { callPage } from '../../browser/page-call.js';
import type { Assessment } from './evidence.js';
import type { Step } from '../core/step.js';

/** Whether the re-found element may be a message that a timeout or an animation takes away, so that waiting would lose it. */
export async function mayLeaveSoon(
  { sinceAction, deadline, call }: Step,
  { finding, permission }: Assessment,
): Promise<boolean> {
  const isAnnounced = permission.element?.announced === true;
  const followsAction = sinceAction !== undefined && call.use.kind !== 'action' && finding.respelled !== undefined;
  if (permission.decision !== 'automatic' || (!isAnnounced && !followsAction)) return false;
  const { timers = [], animations = [] } =
    (await callPage(finding.place.frame, 'activity', permission.element.ref)) ?? {};
  const endings = [...timers.filter(({ repeats }) => !repeats), ...animations.filter(({ isOnElement }) => isOnElement)];
  return endings.some(({ age }) => isAnnounced || age <= (sinceAction ?? 0) + deadline.elapsed);
}
