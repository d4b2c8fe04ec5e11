import { HEAL_KINDS } from '../model/cause.js';
import { printChain, printLocation } from '../model/chain.js';
import { inOrder } from '../store/log.js';
import type { LoggedRun } from '../store/run-log.js';
import { type LoggedTiming, median } from '../store/timing-log.js';
import type { History } from './read-history.js';
import type { Hotspot, RunPoint, SlowerStep, Trends } from './report.js';

const MOST_LISTED = 10;
/** A step got slower if it did by both measures. */
const SLOWER = { ratio: 1.5, ms: 300 };
const RECENT_SAMPLES = 3;

const sum = (numbers: readonly number[]): number => numbers.reduce((a, b) => a + b, 0);
const share = (part: number, whole: number): number | null => (whole === 0 ? null : part / whole);

function pointOf({ time, tests, failedTests, healedTests, healed, notHealed }: LoggedRun): RunPoint {
  return { time, tests, failedTests, healedTests, healed, notHealed };
}

/** `since` is an ISO date, or empty for all of history. */
export function trendsOf(history: History, since: string): Omit<Trends, 'markedTests'> {
  const runs = history.runs.filter(({ time }) => time >= since);
  const heals = history.heals.filter(({ time, proven }) => proven && time >= since);
  const failed = history.breaks.flatMap(({ outcome, step, tests }) =>
    tests.flatMap((test) => (outcome !== 'healed' && test.time >= since ? { step, test } : [])),
  );
  const healsByKind = Object.fromEntries(
    HEAL_KINDS.map((kind) => [kind, sum(runs.map(({ healed }) => healed[kind] ?? 0))]),
  ) as Trends['healsByKind'];
  const healed = sum(Object.values(healsByKind));
  const ids = new Set(heals.map(({ id }) => id));
  return {
    runs: runs.map(pointOf),
    healsByKind,
    healRate: share(healed, healed + sum(runs.map(({ notHealed }) => notHealed))),
    healedTestRate: share(sum(runs.map(({ healedTests }) => healedTests)), sum(runs.map(({ tests }) => tests))),
    heals: ids.size,
    falseHeals: history.decisions
      .filter(({ id, decision }) => decision === 'rejected' && ids.has(id))
      .map((each) => ({ id: each.id, file: each.file, old: each.old, new: each.new, reason: each.reason ?? '' })),
    locators: hotspots(
      heals.map(({ locator, createdAt }) => ({ name: locator, at: createdAt })),
      failed.map(({ step, test }) => ({
        name: printChain(step.locator),
        at: test.createdAt && printLocation(test.createdAt),
      })),
    ),
    pages: hotspots(
      heals.map(({ screen }) => ({ name: screen })),
      failed.map(({ step }) => ({ name: step.remembered.screen.path })),
    ),
    slowerSteps: history.timings
      .flatMap((timing) => (timing.time >= since ? (slower(timing) ?? []) : []))
      .sort((a, b) => b.nowMs - b.beforeMs - (a.nowMs - a.beforeMs))
      .slice(0, MOST_LISTED),
  };
}

type Spot = Pick<Hotspot, 'name' | 'at'>;

function hotspots(heals: readonly Spot[], failures: readonly Spot[]): Hotspot[] {
  const spots = new Map<string, Hotspot>();
  const count = ({ name, at }: Spot, field: 'heals' | 'failedTests'): void => {
    const key = `${at?.replace(/:\d+$/, '')} ${name}`;
    const spot = spots.get(key) ?? { name, heals: 0, failedTests: 0 };
    spots.set(key, { ...spot, at, [field]: spot[field] + 1 });
  };
  for (const spot of heals) count(spot, 'heals');
  for (const spot of failures) count(spot, 'failedTests');
  return [...spots.values()]
    .sort((a, b) => b.heals + b.failedTests - a.heals - a.failedTests || inOrder(a.name, b.name))
    .slice(0, MOST_LISTED);
}

/** The latest runs against the earlier ones. */
function slower({ step: [file, action, locator], samples }: LoggedTiming): SlowerStep | undefined {
  const recent = Math.min(RECENT_SAMPLES, Math.floor(samples.length / 2));
  if (recent === 0) return undefined;
  const times = samples.map(([, ms]) => ms);
  const [beforeMs, nowMs] = [median(times.slice(0, -recent)), median(times.slice(-recent))];
  const isSlower = nowMs >= beforeMs * SLOWER.ratio && nowMs >= beforeMs + SLOWER.ms;
  return isSlower ? { file, action, locator, beforeMs, nowMs } : undefined;
}
