import { plainText, plural } from '../../model/plain-text.js';
import type { Finding, Review } from '../findings/finding.js';

const LONGEST_CODE = 300;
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

/** Before and after, cut around the first place where they differ. */
export function codeOf({ before, after }: Finding): [label: string, code: string][] {
  let common = 0;
  while (before && after && common < before.length && before[common] === after[common]) common++;
  const from = common > LONGEST_CODE - 60 && before !== after ? common - 60 : 0;
  const cut = (code: string): string =>
    plainText(
      `${from > 0 ? '…' : ''}${code.slice(from, from + LONGEST_CODE)}${code.length > from + LONGEST_CODE ? '…' : ''}`,
    );
  if (before !== undefined && before === after) return [['at', cut(before)]];
  return Object.entries({ before, after }).flatMap(([label, code]) => (code === undefined ? [] : [[label, cut(code)]]));
}

export function reachOf({ tests, file }: Finding): string | undefined {
  const names = tests
    .slice(0, MOST_TESTS)
    .map((test) => [test.file === file && test.title ? '' : test.file, test.title].filter(Boolean).join(' › '));
  return tests.length === 0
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
