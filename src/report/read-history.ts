import { existsSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { Shot } from '../model/observations.js';
import { printTestName, type Proposal, type Ruled } from '../model/patch.js';
import { plural } from '../model/plain-text.js';
import { BROKEN_LOG, type LoggedBreak } from '../store/broken-log.js';
import { readDecisions } from '../store/decisions.js';
import { HEAL_LOG, type LoggedHeal } from '../store/heal-log.js';
import { areTexts, isTime, type Log, readLog } from '../store/log.js';
import { type LoggedOutcome, OUTCOME_LOG } from '../store/outcome-log.js';
import { decisionsFolder, projectPath } from '../store/paths.js';
import { picturePath, SHOT_LOG } from '../store/pictures.js';
import { proposalsFolder, readAllProposals } from '../store/proposals.js';
import { namesIn } from '../store/read-text.js';
import { type LoggedRun, RUN_LOG } from '../store/run-log.js';
import { type LoggedTiming, TIMING_LOG } from '../store/timing-log.js';
import { readTriage, triagePath, type StoredTriage } from '../store/triage.js';

/** All that is stored about a project's runs. */
export interface History {
  readonly runs: readonly LoggedRun[];
  readonly heals: readonly LoggedHeal[];
  readonly breaks: readonly LoggedBreak[];
  readonly timings: readonly LoggedTiming[];
  readonly shots: ReadonlyMap<string, Shot>;
  /** By `printTestName`. */
  readonly outcomes: ReadonlyMap<string, LoggedOutcome>;
  readonly triage: StoredTriage | undefined;
  /** Those that wait. */
  readonly proposals: readonly Proposal[];
  /** Those that have been decided on, and are kept so that this can be undone. */
  readonly decided: readonly Proposal[];
  readonly decisions: readonly Ruled[];
  readonly warnings: readonly string[];
}

// Decisions are in git, where people edit and merge them.
const isWholeDecision = (each: Ruled): boolean =>
  areTexts(each.id, each.file, each.old, each.new, each.reason ?? '') && isTime(each.decidedAt);

const isWholePatch = (each: Proposal): boolean =>
  areTexts(each.id, each.file, each.old, each.new, each.reason) && Array.isArray(each.tests);

/** The files of a folder that should have given an id, and did not. */
const unread = (folder: string, wasRead: (id: string) => boolean): string[] =>
  namesIn(folder)
    .filter((name) => name.endsWith('.json') && !wasRead(basename(name, '.json')))
    .map((name) => join(folder, name));

export function readHistory(root: string): History {
  const warnings: string[] = [];
  const read = <Entry extends { readonly time: string }>(log: Log<Entry>): Entry[] => {
    const { entries, skipped } = readLog(root, log);
    if (skipped > 0) warnings.push(`skipped ${plural(skipped, 'damaged line')} in .mendwright/runs/${log.name}.`);
    return entries;
  };
  const triage = readTriage(root);
  const decisions = readDecisions(root).filter(isWholeDecision);
  const { waiting, rejected, written } = readAllProposals(root);
  const [proposals, decided] = [waiting.filter(isWholePatch), [...rejected, ...written].filter(isWholePatch)];
  const stored = new Set([...proposals, ...decided].map(({ id }) => id));
  const lost = [
    ...(!triage && existsSync(triagePath(root)) ? [triagePath(root)] : []),
    ...unread(decisionsFolder(root), (id) => decisions.some((each) => each.id === id)),
    ...unread(proposalsFolder(root), (id) => stored.has(id)),
  ];
  warnings.push(...lost.map((path) => `skipped ${projectPath(root, path)}: it is damaged, or from another version.`));
  const shots = read(SHOT_LOG).filter(({ picture }) => existsSync(picturePath(root, picture)));
  return {
    runs: read(RUN_LOG),
    heals: read(HEAL_LOG),
    breaks: read(BROKEN_LOG),
    timings: read(TIMING_LOG),
    shots: new Map(shots.map(({ key, time, picture, size, box }) => [key, { picture, size, box, takenAt: time }])),
    outcomes: new Map(read(OUTCOME_LOG).map((outcome) => [printTestName(outcome), outcome])),
    triage,
    proposals,
    decided,
    decisions,
    warnings,
  };
}
