import type { Ruled } from '../model/patch.js';
import { parseVersioned, readJsonFolder } from './json-lines.js';
import { decisionsFolder, fileOfId } from './paths.js';
import { readText } from './read-text.js';
import { type FileChange, writeChange } from './write-text.js';
import { publicProse, withoutPrivateShapes } from '../secrets/public-prose.js';
import { publicIn } from './public-text.js';

const DECISION_VERSION = 1;

const decisionPath = (root: string, id: string): string => fileOfId(decisionsFolder(root), id);

export const readDecisions = (root: string): Ruled[] => readJsonFolder<Ruled>(decisionsFolder(root), DECISION_VERSION);

export const rejectedIds = (root: string): Set<string> =>
  new Set(readDecisions(root).flatMap(({ id, decision }) => (decision === 'approved' ? [] : id)));

/** A decision that cannot be read, as after a bad merge, may have been a rejection, so it counts as one. */
export function isRejected(root: string, id: string): boolean {
  const text = readText(decisionPath(root, id));
  return text !== undefined && parseVersioned<Ruled>(text, DECISION_VERSION)?.decision !== 'approved';
}

/** A decision is committed. What was approved stands in the source from now on, and other quotes may be the page's. */
export function decisionFile(root: string, decision: Ruled): FileChange {
  const isPublic = publicIn(root, [decision.file]);
  const stored = {
    version: DECISION_VERSION,
    ...decision,
    old: publicProse(decision.old, isPublic, false),
    new: (decision.decision === 'approved' ? withoutPrivateShapes : publicProse)(decision.new, isPublic),
  };
  return { path: decisionPath(root, decision.id), text: `${JSON.stringify(stored, null, 2)}\n` };
}

export const decisionRemoval = (root: string, id: string): FileChange => ({
  path: decisionPath(root, id),
  text: undefined,
});

/** Earlier versions quoted pages in decisions. */
export function migrateDecisions(root: string): void {
  for (const decision of readDecisions(root)) {
    const change = decisionFile(root, decision);
    const { old, new: replacement } = JSON.parse(change.text ?? '') as Ruled;
    if (old !== decision.old || replacement !== decision.new) writeChange(change);
  }
}
