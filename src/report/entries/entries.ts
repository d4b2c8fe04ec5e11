import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { printLocation } from '../../model/chain.js';
import { printTestName } from '../../model/patch.js';
import type { Failure } from '../../model/triage.js';
import { contentHash } from '../../store/content-hash.js';
import { inOrder } from '../../store/log.js';
import { isInProject } from '../../store/paths.js';
import { isEvidence } from '../../store/targets.js';
import { stepOfProposal, stuckStepOf } from '../../triage/open-steps.js';
import type { History } from '../read-history.js';
import { type AffectedTest, type Entry, type FileLink, GROUP_ORDER, MAX_TRACES, type ShownPatch } from '../report.js';
import { gatherCauses, idOf, type Cause } from './causes.js';
import { withoutTypedText } from '../../secrets/source-strings.js';
import type { KnownPatch } from './known-patches.js';
import { SourceLines } from './source-line.js';
import { groupOf, type Live, liveParts, summaryOf } from './standing.js';
import { stepEvidence } from './step-evidence.js';
import { unexplainedFailures } from './unexplained.js';

/** What needs a person comes first, and within a group what affects most tests. */
export function listEntries(root: string, history: History): Entry[] {
  const source = new SourceLines(root);
  const entries = gatherCauses(root, history).map((cause) => toEntry(root, cause, history, source));
  return [...entries, ...unexplainedFailures(root, history, entries)].sort(
    (a, b) =>
      GROUP_ORDER.indexOf(a.group) - GROUP_ORDER.indexOf(b.group) ||
      (a.group === 'settled' ? inOrder(b.lastSeen ?? '', a.lastSeen ?? '') : b.tests.length - a.tests.length) ||
      inOrder(a.file, b.file) ||
      (a.line ?? 0) - (b.line ?? 0),
  );
}

function toEntry(root: string, cause: Cause, history: History, source: SourceLines): Entry {
  const live = liveParts(cause, history);
  const group = groupOf(live);
  const shown = group === 'settled' ? cause : live;
  const steps = shown.breaks.map((found) => stepEvidence(found, history.shots));
  const encounters = shown.breaks.flatMap(({ tests }) => tests);
  // A rejection ends what the verdict asked for, and not the verdict.
  const isRejected = cause.patches.some(({ status }) => status === 'rejected');
  const verdicts = isRejected && shown.failures.length === 0 ? cause.failures : shown.failures;
  const failure = verdicts.find(({ verdict }) => verdict === 'product-bug') ?? verdicts[0];
  const [patch] = cause.patches;
  // A test with several broken steps has one verdict, whose evidence is about the first of them.
  const isOwnEvidence = failure?.verdict !== 'test-defect' || !patch;
  const judged = isOwnEvidence ? failure : undefined;
  const [, atFile, atLine] = /^(.*):(\d+)$/.exec(judged?.evidence.at ?? '') ?? [];
  const { file, line } = encounters[0]?.createdAt ??
    (atFile ? { file: atFile, line: Number(atLine) } : (judged ?? patch)) ?? { file: encounters[0]?.file ?? '' };
  const title = steps[0]?.locator ?? judged?.evidence.locator ?? judged?.title ?? patch?.old ?? '';
  const times = [
    ...encounters.flatMap(({ since, time }) => [since, time]),
    ...cause.patches.flatMap(({ settledAt }) => settledAt ?? []),
    ...(failure && history.triage ? [cause.failures[0]?.judgedAt ?? history.triage.finishedAt] : []),
  ].sort(inOrder);
  return {
    id: contentHash(cause.name),
    group,
    title,
    summary: summaryOf(group, cause, live, steps[0]),
    file,
    line,
    source: line && group !== 'settled' ? source.holding(title, file, line) : undefined,
    verdict: failure?.verdict,
    confidence: failure?.confidence,
    firstSeen: times[0],
    lastSeen: times.at(-1),
    tests: testsOf(shown),
    steps,
    patches: cause.patches.map(shownPatch),
    evidence: failure ? evidenceOf(failure, isOwnEvidence, steps.length > 0) : [],
    links: linksOf(root, shown, history, source),
    approve: approvable(live),
    reject: rejectable(live),
    undo: cause.patches.flatMap(({ id, canUndo }) => (canUndo ? id : [])),
    choice: choiceOf(root, live, history),
  };
}

/** A new expected value is approved by itself, so it is the entry's answer only where there is no other. */
function approvable({ patches }: Live): string[] {
  const proposed = patches.filter(({ status }) => status === 'proposed');
  const others = proposed.filter(({ kind }) => kind !== 'assertion');
  return (others.length > 0 ? others : proposed.slice(0, 1)).map(({ id }) => id);
}

function choiceOf(root: string, { patches, failures }: Live, { triage }: History): Entry['choice'] {
  const asked = [
    ...patches.flatMap(({ id, ids, status }) =>
      status === 'proposed' ? { id, step: stepOfProposal(triage?.failures ?? [], { id, heals: ids }) } : [],
    ),
    ...failures.map(({ cause }) => ({ id: cause, step: stuckStepOf(failures.filter((each) => each.cause === cause)) })),
  ];
  const { id, step } = asked.find((each) => each.step) ?? {};
  if (!id || !step) return undefined;
  const { action, locator, sought, found, candidates, picture = '' } = step;
  const isThere = isEvidence(picture) && existsSync(resolve(root, picture));
  return { id, action, locator, sought, found, candidates, picture: isThere ? picture : undefined };
}

function rejectable({ patches, breaks }: Live): string[] {
  const waiting = patches.filter(({ status }) => status !== 'withheld');
  const covered = new Set(waiting.flatMap(({ ids }) => ids));
  const heals = breaks.flatMap((found) => (found.outcome === 'healed' ? (idOf(found) ?? []) : []));
  return [...new Set([...waiting.map(({ id }) => id), ...heals.filter((id) => !covered.has(id))])];
}

function shownPatch(patch: KnownPatch): ShownPatch {
  const { id, kind, file, line, reason, caution, evidence, status, note } = patch;
  const hide = kind === 'data' ? (text: string): string => text : withoutTypedText;
  const change = { old: hide(patch.old), new: hide(patch.new), diff: patch.diff && hide(patch.diff) };
  return { id, kind, status, file, line, ...change, reason, caution, evidence, note };
}

function testsOf({ breaks, failures, patches }: Live): AffectedTest[] {
  const tests = new Map<string, AffectedTest>();
  for (const { file, titles } of [...patches.flatMap((patch) => patch.tests), ...failures])
    tests.set(printTestName({ file, titles }), { file, titles, variants: [] });
  for (const { file, titles, variant, usedAt } of breaks.flatMap((found) => found.tests)) {
    const name = printTestName({ file, titles });
    const variants = [...new Set([...(tests.get(name)?.variants ?? []), variant])];
    tests.set(name, { file, titles, variants, usedAt: usedAt && printLocation(usedAt) });
  }
  return [...tests].sort(([a], [b]) => inOrder(a, b)).map(([, test]) => test);
}

function evidenceOf({ evidence, oracle, advice }: Failure, isOwn: boolean, hasSteps: boolean): Entry['evidence'] {
  const judgedBy =
    oracle.kind === 'case'
      ? `The ${oracle.status} case "${oracle.title}"`
      : [oracle.kind === 'test' ? 'The test alone' : 'The last green run', oracle.problem].filter(Boolean).join('. ');
  const own = {
    Error: evidence.error,
    Remembered: hasSteps ? undefined : evidence.remembered,
    Sought: hasSteps || evidence.remembered ? undefined : evidence.sought,
    Present: hasSteps ? undefined : evidence.present,
    Nearest: evidence.candidates?.join('\n'),
    'Failed requests': evidence.failedRequests.join('\n'),
    'Console errors': evidence.consoleErrors.join('\n'),
    'Page errors': evidence.pageErrors.join('\n'),
    Timing: evidence.timing,
    Advice: advice,
  };
  return Object.entries({ ...(isOwn && own), 'Judged by': judgedBy }).flatMap(([label, text]) =>
    text ? { label, text } : [],
  );
}

/** A link may be copied into the report's folder, so a stored path must not name just any file. */
const FITS: Readonly<Record<FileLink['kind'], (file: string) => boolean>> = {
  screenshot: isEvidence,
  case: (file) => /\.(?:md|markdown|txt|feature)$/i.test(file),
  defect: (file) => /\.md$/i.test(file),
  trace: () => true,
};

function linksOf(root: string, { breaks, failures }: Live, { outcomes }: History, source: SourceLines): FileLink[] {
  const links = (kind: FileLink['kind'], files: readonly (string | undefined)[]): FileLink[] =>
    [...new Set(files)].flatMap((file) =>
      file && isInProject(root, file) && existsSync(resolve(root, file)) && FITS[kind](file) ? { kind, file } : [],
    );
  const runs = [...breaks.flatMap(({ tests }) => tests), ...failures.map((test) => outcomes.get(printTestName(test)))];
  return [
    ...links('case', [
      ...failures.map(({ oracle }) => (oracle.kind === 'case' ? oracle.file : undefined)),
      ...breaks.flatMap(({ tests }) => tests.map((test) => source.caseOf(test))),
    ]),
    ...links(
      'defect',
      failures.map(({ defect }) => defect),
    ),
    ...links('screenshot', [failures[0]?.evidence.screenshot]),
    ...links(
      'trace',
      runs.map((run) => run?.trace),
    ).slice(0, MAX_TRACES),
  ];
}
