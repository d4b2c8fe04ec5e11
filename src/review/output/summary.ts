import { plainText, plural } from '../../model/plain-text.js';
import type { Finding, Place, Review } from '../findings/finding.js';

const LONGEST_CODE = 300;
const MOST_LINES = 8;
const MOST_TESTS = 3;

export const isOpen = ({ decision, signedOff }: Finding): boolean => decision !== 'automatic' && !signedOff;

/** The findings under their headings, assertions first. */
export function sectionsOf({ findings }: Review): [heading: string, findings: Finding[]][] {
  const open = findings.filter(isOpen);
  const sections: [string, Finding[]][] = [
    ['Assertions', open.filter(({ kind }) => kind === 'assertion')],
    ['Tests that may not run', open.filter(({ kind }) => kind === 'skip')],
    ['Locators', open.filter(({ kind }) => kind === 'locator')],
    ['Steps, waits, data and config', open.filter(({ kind }) => !['assertion', 'skip', 'locator'].includes(kind))],
    ['Signed off', findings.filter(({ signedOff }) => signedOff)],
    ['Automatic', findings.filter(({ decision }) => decision === 'automatic')],
  ];
  return sections.filter(([, members]) => members.length > 0);
}

export const printPlace = ({ file, line, inOldFile }: Place): string =>
  plainText(`${file}:${line}${inOldFile ? ' (old file)' : ''}`);

/** Before and after line by line, cut around the first place where they differ. */
function codeOf({ before, after }: Finding): Row[] {
  let common = 0;
  while (before && after && common < before.length && before[common] === after[common]) common++;
  const isOneLine = !`${before}${after}`.includes('\n');
  const from = isOneLine && common > LONGEST_CODE - 60 && before !== after ? common - 60 : 0;
  const rows = (label: string, code: string | undefined): Row[] => {
    const lines = code?.split('\n') ?? [];
    const more = lines.length > MOST_LINES ? [`… and ${plural(lines.length - MOST_LINES, 'more line')}`] : [];
    return [...lines.slice(0, MOST_LINES).map((line) => cut(line, from)), ...more].map((line) => [label, line]);
  };
  return before === after ? rows('at', before) : [...rows('before', before), ...rows('after', after)];
}

const cut = (code: string, from = 0): string =>
  plainText(
    `${from > 0 ? '…' : ''}${code.slice(from, from + LONGEST_CODE)}${code.length > from + LONGEST_CODE ? '…' : ''}`,
  );

export type Row = readonly [label: string, value: string];

/** What every format shows under a finding's message. */
export function rowsOf(finding: Finding): Row[] {
  const { step, alsoAt, signedOff } = finding;
  const more = {
    affects: step && cut(step),
    'also at': alsoAt?.map(printPlace).join(', '),
    reaches: reachOf(finding),
    reason: signedOff && plainText(signedOff),
  };
  return [
    ...codeOf(finding),
    ...Object.entries(more).flatMap(([label, value]): Row[] => (value ? [[label, value]] : [])),
  ];
}

function reachOf({ tests, file, before, after }: Finding): string | undefined {
  const shown = new Set([before, after].flatMap((text) => text?.split('\n') ?? []));
  const names = tests
    .slice(0, MOST_TESTS)
    .map((test, index) =>
      [test.file === (tests[index - 1]?.file ?? file) && test.title ? '' : test.file, test.title]
        .filter(Boolean)
        .join(' › '),
    );
  return tests.every((test) => test.file === file && shown.has(test.title))
    ? undefined
    : plainText(names.join('; ') + (tests.length > MOST_TESTS ? `; and ${tests.length - MOST_TESTS} more` : ''));
}

export function verdictOf({ findings }: Review): string {
  const count = (decision: string): number =>
    findings.filter((finding) => isOpen(finding) && finding.decision === decision).length;
  const parts = [
    count('blocked') > 0 && `${plural(count('blocked'), 'finding')} blocked`,
    count('review') > 0 && `${plural(count('review'), 'finding')} to review`,
  ];
  return parts.filter(Boolean).join(', ') || 'nothing needs attention';
}

export const countsOf = ({ skipped, expectedToFail }: Review): string =>
  `Skipped tests: ${skipped.before} → ${skipped.after}. Expected to fail: ${expectedToFail.before} → ${expectedToFail.after}.`;
