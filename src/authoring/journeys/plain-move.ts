import type { Move } from '../explore/move.js';
import { observe } from '../explore/observe.js';
import { quote } from '../../english/engine.js';
import { isQuotable } from '../explore/screen.js';
import { DeadEnd, type Walk } from '../explore/walk.js';
import type { Finding, Journey, Offer } from './lead.js';

/** Makes the move, and expects what it is meant to do, or else what it changed. */
async function followMove(walk: Walk, move: Move, group?: string): Promise<Finding> {
  const { rights, destinations } = walk.setting;
  const stepsBefore = walk.trail.steps.length;
  await walk.make(move);
  const { before, screen, hasArrived } = walk;
  const hasDeclared = walk.trail.steps.slice(stepsBefore).some(({ expected }) => expected.length > 0);
  const hasSeen = await walk.require(move.results?.(before, screen) ?? observe(before, screen, rights.allowWrites));
  if (!hasSeen && !hasDeclared)
    throw new DeadEnd(destinations.objection ?? 'it changed nothing that a test could check');
  const subject =
    move.kind === 'link' && !move.results
      ? { screen: screen.url.pathname }
      : { screen: before.url.pathname, control: move.control };
  const isOpening = hasArrived && !move.results && isQuotable(screen.name) && screen.name !== before.name;
  return {
    scenario: {
      group: group ?? (hasArrived ? screen.name : before.name),
      title: isOpening ? `Open ${quote(screen.name)}` : move.title,
      steps: walk.trail.steps,
      subject: move.kind === 'limit' || move.isNegative ? undefined : subject,
    },
    goesOn: move.kind !== 'limit',
  };
}

export const offerOf = (move: Move, journey?: Journey, group?: string): Offer => ({
  key: move.key,
  title: move.title,
  journey,
  move,
  follow: (walk) => followMove(walk, move, group),
});
