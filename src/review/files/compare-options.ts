import { posix } from 'node:path';
import { literal, stringOf, UNDEFINED, type Fact } from '../../source/fact.js';
import { changed, longer, shorter, stronger, weaker, type Observation } from '../findings/finding.js';
import { BUILT_IN_REPORTERS } from '../runs/shell.js';
import {
  changedOptions,
  compareTimeouts,
  EXPECT_TIMEOUT,
  isNoHigher,
  isTolerance,
  isToleranceTighter,
  TEST_TIMEOUT,
} from '../steps/compare-limits.js';
import { OBSERVING_OPTIONS } from '../steps/compare-settings.js';
import { differences, sitesOfNew } from '../steps/differences.js';

/** One option that differs. `path` leaves out the project, and `name` is its last part. */
interface Edit {
  readonly path: string;
  readonly name: string;
  readonly before: Fact | undefined;
  readonly after: Fact | undefined;
}

type Rule = (edit: Edit) => readonly Observation[] | undefined;

const HARMLESS =
  /^(outputDir|metadata|maxFailures|workers|fullyParallel|quiet|preserveOutput|reportSlowTests|captureGitInfo|name|webServer\.(stdout|stderr|name))(\.|$)/;

const LONGEST_VALUE = 160;

const harmless: Rule = ({ path, name }) =>
  HARMLESS.test(path) || OBSERVING_OPTIONS.has(path.split('.')[1] ?? name) ? [] : undefined;

const sameFolder: Rule = ({ name, before, after }) => {
  const [old, now] = [before, after].map(stringOf);
  return name === 'testDir' && old && now && posix.join(old, '/') === posix.join(now, '/') ? [] : undefined;
};

/** The reporters in the option's value that are not Playwright's or ours, on any branch of a condition. */
function foreignReporters(value: Fact | undefined, depth = 0): string[] {
  if (!value || (value.form === 'literal' && !value.value)) return [];
  const inAll = (parts: readonly Fact[], deeper: number): string[] =>
    parts.flatMap((part) => foreignReporters(part, deeper));
  if (value.form === 'array') return inAll(depth === 0 ? value.parts : value.parts.slice(0, 1), depth + 1);
  if (value.form === 'choice' || value.name === '&&') return inAll(value.parts.slice(1), depth);
  if (value.name === 'maybe') return inAll(value.parts.slice(-1), depth);
  if (value.name === '...') return inAll(value.parts, 0);
  return [...BUILT_IN_REPORTERS, 'mendwright/reporter'].includes(stringOf(value) ?? '') ? [] : [value.text];
}

/** A reporter can skip tests, pass a failed run, or be what fails one. */
const reporters: Rule = ({ path, before, after }) => {
  if (path !== 'reporter') return undefined;
  const [old, now] = [before, after].map((value) => [...new Set(foreignReporters(value))].sort().join());
  if (old === now) return [];
  return [changed('config', 'A reporter was added or removed. It can skip tests or decide whether a run has passed.')];
};

const timeouts: Rule = ({ path, name, before, after }) =>
  /timeout$/i.test(name)
    ? compareTimeouts(before, after, path === 'expect.timeout' ? EXPECT_TIMEOUT : path === 'timeout' ? TEST_TIMEOUT : 0)
    : undefined;

const retries: Rule = ({ name, before = literal(0), after = literal(0) }) => {
  if (name !== 'retries' && name !== 'slowMo') return undefined;
  return [
    isNoHigher(before, after)
      ? shorter(`\`${name}\` is lower.`)
      : longer(`\`${name}\` was raised, so a fault that comes and goes could go unnoticed.`),
  ];
};

const tolerances: Rule = ({ name, before, after }) => {
  if (!isTolerance(name)) return undefined;
  return [
    isToleranceTighter(name, before, after)
      ? stronger('Snapshots are compared more strictly.')
      : weaker('The tolerance for snapshots was raised, so a visual fault could now pass.'),
  ];
};

const snapshots: Rule = ({ name, after }) => {
  if (name !== 'ignoreSnapshots' && name !== 'updateSnapshots') return undefined;
  const isStrict = !after || [false, 'none', 'default'].includes(after.value as string);
  return isStrict
    ? []
    : [weaker('Snapshots are now ignored, or written by the run, so a snapshot check may not be able to fail.')];
};

const filters: Rule = ({ name, after }) => {
  if (!['testDir', 'testMatch', 'testIgnore', 'grep', 'grepInvert', 'shard'].includes(name)) return undefined;
  return !after && name !== 'testDir' && name !== 'testMatch'
    ? []
    : [changed('skip', `\`${name}\` changed, so some tests may no longer run.`)];
};

const safeguards: Rule = ({ name, before, after }) =>
  ['forbidOnly', 'failOnFlakyTests'].includes(name) && (after?.value === true || !before) ? [] : undefined;

const anythingElse: Rule = ({ path }) => [
  changed('config', `The option \`${path}\` changed, so the tests run under other conditions.`),
];

const RULES: readonly Rule[] = [
  harmless,
  sameFolder,
  reporters,
  timeouts,
  retries,
  tolerances,
  snapshots,
  filters,
  safeguards,
  anythingElse,
];

export function compareOptions(before: ReadonlyMap<string, Fact>, after: ReadonlyMap<string, Fact>): Observation[] {
  return changedOptions(before, after).flatMap((path) => {
    const edit = { path, name: path.split('.').at(-1) ?? path, before: before.get(path), after: after.get(path) };
    // Of a long value, such as a list of servers, only the parts that differ are shown.
    const parts =
      edit.before && edit.after && edit.after.text.length > LONGEST_VALUE
        ? differences(edit.before, edit.after)
        : [edit];
    const [old, now] = (['before', 'after'] as const).map(
      (side) => edit[side] && parts.map((part) => `${path}: ${part[side]?.text}`).join('\n'),
    );
    const sites = edit.after ? [...sitesOfNew([edit.before ?? UNDEFINED], [edit.after]), edit.after.site] : [];
    const found = RULES.map((rule) => rule(edit)).find((result) => result !== undefined) ?? [];
    return found.map((each) => ({ ...each, before: old, after: now, sites, oldSites: [edit.before?.site] }));
  });
}
