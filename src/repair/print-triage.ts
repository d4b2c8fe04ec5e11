import { styleText } from 'node:util';
import { printKind, printTestName } from '../model/patch.js';
import { plainText, plural, printRows } from '../model/plain-text.js';
import { type Failure, type Oracle, type Triage, type TriagedPatch, type Verdict, VERDICTS } from '../model/triage.js';
import { stepOfProposal, stuckStepOf } from '../triage/open-steps.js';
import { printCandidates } from './read-choice.js';

const MAX_TESTS = 5;

// Given a list of formats, Node 20 colours a pipe too.
type Colour = Extract<Parameters<typeof styleText>[0], string>;

const COLOURS: Readonly<Record<Verdict, Colour>> = {
  'product-bug': 'red',
  undecided: 'magenta',
  'intent-change': 'yellow',
  'isolation-defect': 'yellow',
  'test-defect': 'cyan',
  'product-fixed': 'green',
  flake: 'dim',
};

const LABELS: Readonly<Record<TriagedPatch['status'], string>> = {
  applied: 'applied',
  ready: 'automatic',
  proposed: 'proposal',
  withheld: 'withheld',
};

function printOracle(oracle: Oracle): string {
  if (oracle.kind === 'case') return `the ${oracle.status} case "${oracle.title}" in ${oracle.file}`;
  const what =
    oracle.kind === 'test'
      ? 'the test itself; it has no case and no green run'
      : 'the last green run; the test has no case';
  return oracle.problem ? `${what}: ${oracle.problem}` : what;
}

/** Only the changed lines of source, and only the name of a file that is new. */
export function printDiff(diff = ''): string[] {
  return diff.split(/^(?=--- (?:a\/|\/dev\/null))/m).flatMap((part) => {
    const [from = '', to = '', ...lines] = part.trimEnd().split(/\r?\n/);
    if (from.endsWith('/dev/null') || !to) return [];
    const shown = lines.flatMap((line) => {
      const safe = plainText(line.replaceAll('\t', '  '));
      return /^[-+]/.test(line) ? styleText(line.startsWith('+') ? 'green' : 'red', safe) : [];
    });
    return [styleText('dim', plainText(to.slice('+++ b/'.length))), ...shown].map((line) => `    ${line}`);
  });
}

const each = (label: string, texts: readonly string[]): [string, string][] =>
  texts.map((text, index) => [index === 0 ? label : '', text]);

function printPatch(patch: TriagedPatch, group: readonly Failure[]): string[] {
  const { id, status, reason, caution, diff, file, line } = patch;
  const step = status === 'proposed' ? stepOfProposal(group, patch) : undefined;
  const others = step
    ? printCandidates(step).filter((_, at) => step.candidates[at]?.isLikely && !step.candidates[at]?.wasTried)
    : [];
  return [
    ...printRows([
      [LABELS[status], `${id}  ${printKind(patch)}  ${file}:${line}: ${reason}`],
      ['caution', caution],
    ]),
    ...printDiff(diff),
    ...printRows(each('or --use', others)),
  ];
}

function printCause(group: readonly Failure[], patches: readonly TriagedPatch[], isApplied: boolean): string[] {
  const { verdict, confidence, summary, evidence, oracle, defect, advice, cause } = group[0] as Failure;
  const names = group.map((failure) => printTestName(failure) + (failure.project ? ` [${failure.project}]` : ''));
  const rest = names.length > MAX_TESTS ? [`and ${names.length - MAX_TESTS} more`] : [];
  const stuck = stuckStepOf(group);
  return [
    `${styleText('bold', styleText(COLOURS[verdict], verdict))}  ${plainText(summary)} ${styleText('dim', `(${confidence} confidence)`)}`,
    ...printRows([
      ...each(group.length > 1 ? 'tests' : 'test', [...names.slice(0, MAX_TESTS), ...rest]),
      ['step', [evidence.locator, evidence.at].filter(Boolean).join('   ')],
      ['remembered', evidence.remembered],
      ['sought', evidence.sought],
      ['present', evidence.present],
      ...each('nearest', stuck ? printCandidates(stuck) : (evidence.candidates ?? [])),
      ...each('request', evidence.failedRequests),
      ...each('page error', evidence.pageErrors),
      ...each('console', evidence.consoleErrors),
      ['timing', evidence.timing],
      ['oracle', printOracle(oracle)],
      ['screenshot', evidence.screenshot],
      ['defect', defect && (isApplied || verdict !== 'product-bug' ? defect : `${defect} (written by --apply)`)],
      ['advice', advice],
      [
        'choose',
        stuck &&
          `npx mendwright approve ${cause} --use ${stuck.candidates.some(({ veto }) => !veto) ? 'N|' : ''}LOCATOR`,
      ],
    ]),
    ...patches.flatMap((patch) => printPatch(patch, group)),
    '',
  ];
}

export function printTriage({ tests, failures, patches, warnings }: Triage, isApplied: boolean): string {
  const shown = new Set<string>();
  const causes = [...new Set(failures.map(({ cause }) => cause))].flatMap((cause) => {
    const group = failures.filter((failure) => failure.cause === cause);
    const own = patches.filter(({ id }) => !shown.has(id) && group.some((failure) => failure.patches.includes(id)));
    for (const { id } of own) shown.add(id);
    return printCause(group, own, isApplied);
  });
  const counts = VERDICTS.flatMap((verdict) => {
    const { length } = failures.filter((failure) => failure.verdict === verdict);
    return length > 0 ? `${length} ${verdict}` : [];
  });
  const having = (status: TriagedPatch['status']): number => patches.filter((patch) => patch.status === status).length;
  const count = (status: TriagedPatch['status']): string => plural(having(status), 'patch', 'patches');
  return [
    ...causes,
    ...warnings.map((warning) => `mendwright: warning: ${plainText(warning)}`),
    `mendwright: ${plural(tests, 'test')}, ${counts.join(', ') || 'nothing to heal'}`,
    ...printRows([
      ['applied', having('applied') > 0 ? count('applied') : undefined],
      ['next', having('ready') > 0 ? `run this again with --apply to write ${count('ready')}` : undefined],
      [
        'next',
        having('proposed') > 0
          ? `${plural(having('proposed'), 'proposal')}: npx mendwright approve ID, or npx mendwright reject ID`
          : undefined,
      ],
      ['', having('proposed') > 1 ? 'or one key for each: npx mendwright heal --interactive' : undefined],
    ]),
  ].join('\n');
}
