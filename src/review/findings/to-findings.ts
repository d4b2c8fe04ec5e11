import { groupBy } from '../../model/group-by.js';
import type { MendwrightOptions } from '../../model/options.js';
import { decide, type Decision } from '../../policy/decide.js';
import { contains } from '../../source/fact.js';
import { contentHash } from '../../store/content-hash.js';
import type { Versions } from './changed-lines.js';
import { findEdit, keyOf, type WrittenEdit } from './find-edit.js';
import type { Finding, Observation, Place } from './finding.js';
import { replacementOf } from './replacement.js';

interface Judged {
  readonly observation: Observation;
  readonly edit: WrittenEdit;
  readonly kind: Finding['kind'];
  readonly decision: Decision;
  readonly message: string;
}

/** What a finding shows of one edit. */
interface Shown extends Pick<Finding, 'kind' | 'decision' | 'before' | 'after' | 'step'> {
  readonly messages: readonly string[];
  readonly place: Place;
  readonly members: readonly Judged[];
}

const KINDS: readonly Finding['kind'][] = ['assertion', 'skip', 'locator', 'flow', 'wait', 'data', 'config'];
const DECISIONS: readonly Decision[] = ['blocked', 'review', 'automatic'];
const MOST_MESSAGES = 3;

const distinct = <Item>(items: readonly Item[]): Item[] => [...new Set(items)];

const sentencesOf = (edits: readonly Shown[]): string =>
  distinct(edits.flatMap(({ messages }) => messages))
    .slice(0, MOST_MESSAGES)
    .join(' ');

function judge(observation: Observation, versions: Versions, policy: MendwrightOptions): Judged {
  const { change } = observation;
  const { decision, reason } = decide(change, policy);
  const opening = decision === 'automatic' ? 'The locator means the same element' : observation.message;
  const message = change.kind === 'locator' ? `${opening}: ${reason}.` : observation.message;
  return { observation, edit: findEdit(versions, observation), kind: change.kind, decision, message };
}

/** An option is shown with the edit that was found for a step that reads it, or for an option set beside it. */
function withSharedEdit(own: Judged, _index: number, all: readonly Judged[]): Judged {
  const { version, site, nearKey, isGuess } = own.edit;
  if (own.kind !== 'config' || (nearKey !== undefined && !isGuess)) return own;
  const isHost = ({ edit, observation }: Judged): boolean =>
    isGuess
      ? observation.step !== undefined && observation.step.site === own.observation.step?.site
      : edit.version === version && site.end > 0 && contains(edit.site, site);
  return {
    ...own,
    edit: all.find((each) => each.edit.nearKey && !each.edit.isGuess && isHost(each))?.edit ?? own.edit,
  };
}

function show(all: readonly Judged[], versions: Versions): Shown[] {
  const members = all.toSorted(
    (a, b) =>
      DECISIONS.indexOf(a.decision) - DECISIONS.indexOf(b.decision) || KINDS.indexOf(a.kind) - KINDS.indexOf(b.kind),
  );
  const [leader] = members;
  if (!leader) return [];
  const { kind, decision } = leader;
  const open = members.filter((each) => decision === 'automatic' || each.decision !== 'automatic');
  // A value that a check or a locator is made of is not changed data as well.
  const said = open.filter(
    (each) => each.kind !== 'data' || kind === 'data' || each.observation.step === leader.observation.step,
  );
  // The tests that one loop declares share their place.
  const entryOf = ({ edit, observation: { isListed, before, after } }: Judged): string =>
    keyOf(edit.version, edit.site) + (isListed ? (before ?? after) : '');
  const edits = [...groupBy(open, entryOf).values()]
    .flatMap((same) => (same.find(({ edit }) => edit.key === keyOf(edit.version, edit.site)) ?? same[0])?.edit ?? [])
    .sort((a, b) => a.site.start - b.site.start);
  const textOf = (side: 'before' | 'after'): string | undefined =>
    edits.flatMap((edit) => edit[side]).join('\n') || undefined;
  const { version, site } = edits.find((edit) => edit.version === 'after') ?? edits[0] ?? leader.edit;
  return [
    {
      kind,
      decision,
      place: { ...versions[version].locate(site), ...(version === 'before' && { inOldFile: true }) },
      messages: said.map(({ message }) => message),
      before: textOf('before'),
      after: textOf('after'),
      step: leader.edit.step,
      members: open,
    },
  ];
}

/** One finding for the same edit in several places. `seen` counts equal findings, so that each gets an id of its own. */
function toFinding(edits: readonly Shown[], versions: Versions, seen: Map<string, number>): Finding | undefined {
  const [first, ...others] = edits;
  if (!first) return undefined;
  const { kind, decision, step, place } = first;
  const textOf = (side: 'before' | 'after'): string | undefined =>
    distinct(edits.flatMap((edit) => edit[side] ?? [])).join('\n') || undefined;
  const shown = { kind, decision, message: sentencesOf(edits), before: textOf('before'), after: textOf('after'), step };
  const causes = edits.flatMap(({ members }) => members.map(({ observation }) => observation));
  const tests = new Map(
    causes.flatMap((cause) => cause.tests ?? []).map((test) => [`${test.file}\n${test.title}`, test]),
  );
  const meanings = causes.map(({ message, before, after, content }) => {
    // Where there is no before and after, the whole file is what gets signed.
    const signed = content ?? ((before ?? after) === undefined && versions.after.read(place.file));
    return JSON.stringify([message, before, after, signed]);
  });
  const identity = JSON.stringify([shown, place.file, meanings.sort(), [...tests.keys()].sort()]);
  seen.set(identity, (seen.get(identity) ?? 0) + 1);
  const alsoAt = others.length > 0 ? others.map((other) => other.place) : undefined;
  return { id: contentHash(identity + seen.get(identity), 16), ...shown, ...place, alsoAt, tests: [...tests.values()] };
}

const inReadingOrder = (a: Finding, b: Finding): number =>
  Number(a.decision === 'automatic') - Number(b.decision === 'automatic') ||
  KINDS.indexOf(a.kind) - KINDS.indexOf(b.kind) ||
  DECISIONS.indexOf(a.decision) - DECISIONS.indexOf(b.decision) ||
  a.file.localeCompare(b.file, 'en') ||
  a.line - b.line;

/** Asks the policy about each observation, and reports an edit once, however many steps and tests it reaches. */
export function toFindings(
  observations: readonly Observation[],
  versions: Versions,
  policy: MendwrightOptions,
): Finding[] {
  const judged = observations.map((observation) => judge(observation, versions, policy)).map(withSharedEdit);
  const keys = new Set(judged.map(({ edit }) => edit.key));
  const neighbours = new Map(judged.map(({ edit }) => [edit.nearKey, edit.key]));
  // A step that comes or goes with the edit of a statement, or right beside it, is a part of that edit.
  const editOf = ({ edit: { key, version, site } }: Judged): string =>
    keys.has(keyOf(version, site)) ? keyOf(version, site) : (neighbours.get(key) ?? key);
  const edits = [...groupBy(judged, editOf).values()].flatMap((members) => show(members, versions));
  const repeats = groupBy(edits, (edit) => {
    const { kind, decision, before, after } = edit;
    return (before ?? after) === undefined || decision === 'automatic'
      ? edit
      : JSON.stringify([decision, before && after ? kind : sentencesOf([edit]), replacementOf(before, after, kind)]);
  });
  const seen = new Map<string, number>();
  return [...repeats.values()].flatMap((same) => toFinding(same, versions, seen) ?? []).sort(inReadingOrder);
}
