import { basename } from 'node:path';
import { plainText } from '../model/plain-text.js';
import { messageOf, UserError } from '../model/user-error.js';
import { listEntries } from './entries/entries.js';
import { findMarkedTests } from './marked-tests.js';
import { readHistory } from './read-history.js';
import { type MarkedTest, needsPerson, type Report, REPORT_VERSION } from './report.js';
import { trendsOf } from './trends.js';

const HOURS_IN: Readonly<Record<string, number>> = { h: 1, d: 24, w: 168 };

/** The ISO date that `--since` means. */
export function parseSince(text: string): string {
  const [, count, unit = ''] = /^(\d{1,5})\s*(h|hours?|d|days?|w|weeks?)$/.exec(text.trim().toLowerCase()) ?? [];
  if (count) return new Date(Date.now() - Number(count) * (HOURS_IN[unit.charAt(0)] ?? 0) * 3_600_000).toISOString();
  const day = /^\d{4}-\d\d-\d\d$/.test(text.trim()) ? new Date(text.trim()).toJSON() : undefined;
  if (day?.startsWith(text.trim())) return day;
  throw new UserError(
    `--since takes a span such as 12h, 7d or 2w, or a date such as 2025-03-31, not "${plainText(text)}".`,
  );
}

/** `since` narrows heals, settled entries and trends. What still needs a person is listed however old it is. */
export function buildReport(root: string, since?: string): Report {
  const history = readHistory(root);
  const warnings = [...history.warnings];
  let markedTests: MarkedTest[] = [];
  try {
    markedTests = findMarkedTests(root);
  } catch (error) {
    warnings.push(`skipped and known-bug tests are not listed: ${messageOf(error)}`);
  }
  return {
    version: REPORT_VERSION,
    project: basename(root),
    generatedAt: new Date().toISOString(),
    since,
    entries: listEntries(root, history).filter(
      (entry) => needsPerson(entry) || (entry.lastSeen ?? '') >= (since ?? ''),
    ),
    trends: { ...trendsOf(history, since ?? ''), markedTests },
    overBudget: history.runs.at(-1)?.overBudget ?? [],
    warnings,
  };
}
