import { resolve } from 'node:path';
import type { Case } from '../../cases/case.js';
import { defectFile, printDefect } from '../../cases/defects.js';
import { contentHash } from '../../store/content-hash.js';
import { writeTextOnce } from '../../store/write-text.js';
import type { StepFailure } from './performed-case.js';

/** Writes down where the app contradicts a case. What a person has added to a defect is never overwritten. */
export function fileDefect(
  root: string,
  scenario: Case,
  failure: StepFailure,
  failedRequests: readonly string[],
): string {
  const { file, title, line, status, steps } = scenario;
  const cause = `${file} ${title} ${failure.text}`;
  const defect = defectFile(title, cause);
  const text = printDefect(root, {
    failures: [
      {
        file,
        line,
        title,
        titles: [title],
        project: '',
        verdict: 'product-bug',
        confidence: 'medium',
        summary: `The app contradicts the case "${title}" at: ${failure.text}`,
        cause,
        oracle: { kind: 'case', file, title, status },
        evidence: { error: failure.message, failedRequests, consoleErrors: [], pageErrors: [] },
        patches: [],
      },
    ],
    signatures: [contentHash(cause, 8)],
    steps: steps.flatMap((step) => (step.line <= failure.line && step.text) || []),
    expected: [failure.text],
  });
  writeTextOnce(resolve(root, defect), text);
  return defect;
}
