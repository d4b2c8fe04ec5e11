import { annotatedPath } from '../../hook/end-run.js';
import { githubAnnotation, markdownCode as code, markdownProse as prose } from '../../model/markup.js';
import { printTestName } from '../../model/patch.js';
import { plainText, plural } from '../../model/plain-text.js';
import { type Entry, type Group, GROUP_ORDER, GROUPS, type Report, type ShownPatch } from '../report.js';
import { ageOf, headlineOf, percent, placeOf, replacementIn } from '../wording.js';

export type Format = 'text' | 'json' | 'markdown' | 'github';

/** A comment on a pull request holds 65,536 characters. */
const MAX_MARKDOWN = 55_000;
const MOST = { terminalEntries: 5, tests: 3, trendRows: 5, characters: 300 };
const WRITTEN = 'Written into the tests';
const LEVELS = { bug: 'error', failure: 'error', proposal: 'warning', heal: 'warning', flake: 'notice' } as const;

const cut = (text: string): string =>
  text.length > MOST.characters ? `${text.slice(0, MOST.characters).toWellFormed()}…` : text;

const openGroups = ({ entries }: Report): [Group, Entry[]][] =>
  GROUP_ORDER.filter((group) => group !== 'settled')
    .map((group): [Group, Entry[]] => [group, entries.filter((entry) => entry.group === group)])
    .filter(([, members]) => members.length > 0);

/** What has been written into the tests, and is still a person's to read and commit. */
const writtenPatches = ({ entries }: Report): ShownPatch[] =>
  entries.flatMap(({ patches }) => patches.filter(({ status }) => status === 'applied' || status === 'approved'));

function detailsOf(entry: Entry): [label: string, text: string][] {
  const { tests, steps, links, approve, reject } = entry;
  const more = tests.length > MOST.tests ? `; and ${tests.length - MOST.tests} more` : '';
  return Object.entries({
    now: replacementIn(entry),
    proof: steps[0]?.outcome === 'healed' ? steps[0].proof : undefined,
    tests: cut(tests.slice(0, MOST.tests).map(printTestName).join('; ')) + more,
    defect: links.find(({ kind }) => kind === 'defect')?.file,
    id: [...new Set([...approve, ...reject])].join(' '),
  }).flatMap(([label, text]) => (text ? [[label, label === 'tests' ? text : cut(text)]] : []));
}

function printText(report: Report, page: string): string {
  const section = <Item>(heading: string, items: readonly Item[], print: (item: Item) => string[]): string[] => [
    `${heading} (${items.length})`,
    ...items.slice(0, MOST.terminalEntries).flatMap(print),
    ...(items.length > MOST.terminalEntries ? [`  and ${items.length - MOST.terminalEntries} more`] : []),
  ];
  const printEntry = (entry: Entry): string[] => [
    `  ${placeOf(entry)}  ${cut(entry.title)}`,
    `    ${cut(entry.summary)}`,
  ];
  const printPatch = (patch: ShownPatch): string[] => [
    `  ${placeOf(patch)}  ${cut(patch.old)}`,
    `    ${patch.status} as ${patch.id}: ${cut(patch.new)}`,
  ];
  const sections = openGroups(report).map(([group, entries]) => section(GROUPS[group].many, entries, printEntry));
  const written = writtenPatches(report);
  if (written.length > 0) sections.push(section(WRITTEN, written, printPatch));
  const end = [...report.overBudget.map((breach) => `Over the heal budget: ${breach}`), headlineOf(report), page];
  return [...sections, end].map((lines) => lines.map(plainText).join('\n')).join('\n\n');
}

function trendLines({ trends, generatedAt }: Report): string[] {
  const list = <Row>(heading: string, rows: readonly Row[], print: (row: Row) => string): string[] =>
    rows.length === 0 ? [] : [`- ${heading}`, ...rows.slice(0, MOST.trendRows).map((row) => `  - ${print(row)}`)];
  return [
    `- ${plural(trends.runs.length, 'run')}; heal rate ${percent(trends.healRate)}; ${plural(trends.falseHeals.length, 'false heal')} of ${trends.heals}`,
    ...list(
      'Steps that got slower',
      trends.slowerSteps,
      (step) => `${code(cut(step.locator))} ${step.beforeMs} ms → ${step.nowMs} ms`,
    ),
    ...list(
      `Skipped or known-bug tests: ${trends.markedTests.length}`,
      trends.markedTests,
      (test) => `${code(cut(printTestName(test)))} ${test.mark}, ${ageOf(test, generatedAt)}`,
    ),
  ];
}

function printMarkdown(report: Report): string {
  let room = MAX_MARKDOWN;
  const section = (heading: string, all: readonly string[]): string[] => {
    const items = all.filter((item) => (room -= item.length + 1) > 0);
    const rest = items.length < all.length ? [`- ${all.length - items.length} more in the HTML report`] : [];
    return all.length > 0 ? [`### ${heading} (${all.length})\n\n${[...items, ...rest].join('\n')}`] : [];
  };
  const printEntry = (entry: Entry): string =>
    [
      `- ${code(cut(placeOf(entry)))} ${code(cut(entry.title))}: ${prose(cut(entry.summary))}`,
      ...detailsOf(entry).map(([label, text]) => `  - ${label}: ${code(text)}`),
    ].join('\n');
  const printPatch = (patch: ShownPatch): string =>
    `- ${code(cut(placeOf(patch)))} ${code(cut(patch.old))} → ${code(cut(patch.new))}, ${patch.status} as ${code(patch.id)}`;
  const sections = [
    ...openGroups(report).flatMap(([group, entries]) => section(GROUPS[group].many, entries.map(printEntry))),
    ...section(WRITTEN, writtenPatches(report).map(printPatch)),
  ];
  return [
    `## Mendwright: ${headlineOf(report)}`,
    ...report.overBudget.map((breach) => `**Over the heal budget:** ${prose(cut(breach))}`),
    ...sections,
    `### Trends${report.since ? ` since ${report.since.slice(0, 10)}` : ''}\n\n${trendLines(report).join('\n')}`,
  ].join('\n\n');
}

function printAnnotations(report: Report, root: string): string {
  const annotations = report.entries.flatMap((entry) =>
    entry.group === 'settled'
      ? []
      : githubAnnotation({
          level: LEVELS[entry.group],
          file: annotatedPath(root, entry.file),
          line: entry.line,
          title: `Mendwright: ${GROUPS[entry.group].one.toLowerCase()}`,
          lines: [cut(entry.title), cut(entry.summary), ...detailsOf(entry).map((row) => row.join(': '))],
        }),
  );
  const breaches = report.overBudget.map((breach) =>
    githubAnnotation({ level: 'error', title: 'Mendwright: over the heal budget', lines: [breach] }),
  );
  return [...breaches, ...annotations, headlineOf(report)].join('\n');
}

/** `page` says where the HTML report is. */
export function printReport(report: Report, format: Format, root: string, page: string): string {
  if (format === 'json') return JSON.stringify(report, null, 2);
  if (format === 'markdown') return printMarkdown(report);
  return format === 'github' ? printAnnotations(report, root) : printText(report, page);
}
