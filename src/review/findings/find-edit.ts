import { contains, type Site } from '../../source/fact.js';
import { isSourceFile } from '../../source/parse.js';
import type { Caller, Step } from '../../source/step.js';
import { hunksAt, type Hunk, type Version, type Versions } from './changed-lines.js';
import type { Observation } from './finding.js';
import { linesAt, sourceAt, statementAt } from './written-source.js';

/** The edit behind an observation, as its author wrote it. */
export interface WrittenEdit {
  readonly version: Version;
  readonly site: Site;
  /** Equal for the observations that one edit causes. */
  readonly key: string;
  /** Equal for those of one kind in the same changed lines. */
  readonly nearKey?: string;
  readonly before: readonly string[];
  readonly after: readonly string[];
  readonly step?: string | undefined;
  /** Set where the lines are only the nearest that changed. */
  readonly isGuess?: boolean;
}

const LONGEST_SOURCE = 240;

export const keyOf = (version: Version, { file, start }: Site): string => `${version} ${start} ${file}`;

const callersOf = (caller: Caller | undefined): Caller[] => (caller ? [caller, ...callersOf(caller.outer)] : []);

/** The calls of helpers that lead to a step, innermost first. A callback is written where it is called, so is none. */
const helperCallsOf = ({ caller }: Step): Caller[] =>
  callersOf(caller).filter(({ call, callee }) => !contains(call, callee));

const statementOf = (versions: Versions, version: Version, step: Step): Site =>
  statementAt(versions[version], step.site, step.kind === 'mark' || step.kind === 'setting' || step.name === 'toPass');

/** The changed statement that a step comes from: one of its values, itself, or a call that leads to it. */
function changedStatement(
  versions: Versions,
  version: Version,
  step: Step,
  values: Observation['sites'],
): Site | undefined {
  const isChanged = (site: Site | undefined): site is Site => !!site && hunksAt(versions, version, site).length > 0;
  const value = values?.find(isChanged);
  if (value?.end === 0) return value;
  let found = value ? statementAt(versions[version], value) : [statementOf(versions, version, step)].find(isChanged);
  for (const { call, callee } of helperCallsOf(step)) {
    const other = version === 'after' ? 'before' : 'after';
    const isWhollyChanged = hunksAt(versions, version, callee).some(
      (hunk) => hunk[version].start <= callee.start && hunk[other].start === hunk[other].end,
    );
    // What a new helper does is shown at its call.
    const isAtCall = !found || (contains(callee, found) && isWhollyChanged);
    if (isAtCall && isChanged(call)) found = statementAt(versions[version], call);
  }
  return found;
}

/** A hunk in the functions around a step, such as a new `return` or `try`: the last before it, or else the next. */
function hunkAround(versions: Versions, version: Version, step: Step, test: Site | undefined): Hunk | undefined {
  const callers = callersOf(step.caller);
  const bodies = callers.map(({ callee }, index) => ({ body: callee, from: callers[index - 1]?.call ?? step.site }));
  for (const { body, from } of [...bodies, ...(test ? [{ body: test, from: test }] : [])]) {
    const hunks = hunksAt(versions, version, body);
    const hunk = hunks.findLast((each) => each[version].start <= from.start) ?? hunks[0];
    if (hunk) return hunk;
  }
  return undefined;
}

function ofHunks(versions: Versions, hunks: readonly [Hunk, ...Hunk[]]): WrittenEdit {
  const [first] = hunks;
  const version = first.after.start === first.after.end ? 'before' : 'after';
  const linesOf = (side: Version): string[] => hunks.flatMap((hunk) => linesAt(versions[side], hunk[side]));
  const site = first[version];
  return {
    version,
    site,
    key: keyOf(version, site),
    nearKey: `${keyOf('after', first.after)} steps`,
    before: linesOf('before'),
    after: linesOf('after'),
  };
}

/** A value that was joined from others has lost their sites, so the word that it gained is sought in the changed lines. */
function sitesOfNewWord(versions: Versions, { before = '', after = '' }: Observation): Site[] {
  const onlyIn = (own: string, other: string): string | undefined =>
    own.match(/[\p{L}\p{N}_]+/gu)?.find((word) => !other.includes(word));
  const [lost, gained] = [onlyIn(before, after), onlyIn(after, before)];
  if (!lost || !gained) return [];
  return [...versions.changed].flatMap((file) =>
    (isSourceFile(file) ? versions.hunksIn(file) : []).flatMap((hunk) => {
      const textOf = (version: Version): string => versions[version].textAt(hunk[version]);
      const start = hunk.after.start + textOf('after').indexOf(gained);
      return textOf('before').includes(lost) && start >= hunk.after.start
        ? [{ file, start, end: start + gained.length }]
        : [];
    }),
  );
}

function editOfSteps(versions: Versions, observation: Observation): WrittenEdit | undefined {
  const { step, oldStep, sites, oldSites, testSite, change } = observation;
  const now = step && changedStatement(versions, 'after', step, sites);
  const old = oldStep && changedStatement(versions, 'before', oldStep, oldSites);
  const [version, site] = now ? (['after', now] as const) : (['before', old] as const);
  const own = step ? statementOf(versions, 'after', step) : oldStep && statementOf(versions, 'before', oldStep);
  const ownSource = own && sourceAt(versions[step ? 'after' : 'before'], own);
  const [first, ...others] = site ? hunksAt(versions, version, site) : [];
  if (site?.end === 0 && first) return { ...ofHunks(versions, [first, ...others]), step: ownSource };
  if (!site || !first) {
    const hunk =
      (step && hunkAround(versions, 'after', step, testSite)) ??
      (oldStep && hunkAround(versions, 'before', oldStep, undefined));
    return hunk && { ...ofHunks(versions, [hunk]), step: ownSource, isGuess: true };
  }
  const source = [sourceAt(versions[version], site)];
  const nearKey = `${keyOf('after', first.after)} ${['assertion', 'skip'].includes(change.kind) ? change.kind : 'steps'}`;
  if (!step || !oldStep) return { version, site, key: nearKey, before: [], after: [], [version]: source };
  const other = version === 'after' ? 'before' : 'after';
  const isCounterpart = (candidate: Site | undefined): candidate is Site =>
    !!candidate &&
    (versions[other].read(site.file) === undefined ||
      hunksAt(versions, other, candidate).some((hunk) => hunk === first || others.includes(hunk)));
  const otherStep = other === 'before' ? oldStep : step;
  const otherOwn = statementOf(versions, other, otherStep);
  const calls = helperCallsOf(otherStep).map(({ call }) => statementAt(versions[other], call));
  const counterpart = [old, ...calls, otherOwn].filter((each) => each !== site).find(isCounterpart);
  const lines = counterpart ? [sourceAt(versions[other], counterpart)] : linesAt(versions[other], first[other]);
  const isOwn = source[0] === ownSource || lines[0] === ownSource;
  // A step that moved has no lines on the other side of its hunk.
  const shown = lines.length === 0 && isOwn ? [sourceAt(versions[other], otherOwn)] : lines;
  const edit = { version, site, key: keyOf(version, site), nearKey, step: isOwn ? undefined : ownSource };
  // In a long statement, the lines that changed say more than its start.
  if ([...source, ...shown].some(({ length }) => length > LONGEST_SOURCE)) {
    const { before, after } = ofHunks(versions, [first, ...others]);
    return { ...edit, before, after };
  }
  return version === 'after' ? { ...edit, before: shown, after: source } : { ...edit, before: source, after: shown };
}

export function findEdit(versions: Versions, observation: Observation): WrittenEdit {
  const { step, oldStep, sites = [], oldSites = [], testSite, isListed, message } = observation;
  const written =
    (step ?? oldStep) &&
    (editOfSteps(versions, observation) ??
      editOfSteps(versions, { ...observation, sites: sitesOfNewWord(versions, observation) }));
  if (written) return written;
  const [hunk, ...hunks] = observation.showsLines ? versions.hunksIn(sites[0]?.file ?? '') : [];
  if (hunk) return ofHunks(versions, [hunk, ...hunks]);
  const inVersion = (version: Version, all: readonly (Site | undefined)[]): { version: Version; site: Site }[] =>
    all.flatMap((site) => (site ? [{ version, site }] : []));
  const places = [
    ...inVersion('after', [...sites, step?.site]),
    ...inVersion('before', [...oldSites, oldStep?.site]),
    ...inVersion('after', [testSite]),
  ];
  const { version, site } = places.find((place) => versions.hunksIn(place.site.file).length > 0) ??
    places[0] ?? { version: 'after', site: { file: '', start: 0, end: 0 } };
  const [before = [], after = []] = [observation.before, observation.after].map((text) => text?.split('\n') ?? []);
  const key = isListed
    ? `${site.file} ${message}`
    : `${keyOf(version, site)} ${(step ?? oldStep) ? '' : JSON.stringify([message, before, after])}`;
  return { version, site, key, before, after };
}
