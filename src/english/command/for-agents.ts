// Plain-English tests as a coding agent sees them. It can translate a sentence, and only a person can accept that.
import { readCaseFile } from '../../cases/read-cases.js';
import { plainText } from '../../model/plain-text.js';
import { UserError } from '../../model/user-error.js';
import type { FoundConfig } from '../../runner/find-config.js';
import { isInProject } from '../../store/paths.js';
import { testsOf } from '../read/read-tests.js';
import { Translations } from '../run/translations.js';
import type { TestOutcome } from './reporter.js';

const MAX_FAILURES = 20;
const MAX_ERROR_LENGTH = 3_000;

export function outcomeForAgent(tests: readonly TestOutcome[]): object {
  const failed = tests.filter(({ status }) => status === 'failed');
  return {
    passed: tests.filter(({ status }) => status === 'passed' || status === 'flaky').length,
    failed: failed.slice(0, MAX_FAILURES).map((test) => ({
      test: `${test.file}:${test.line} › ${test.title}`,
      error: test.error?.slice(0, MAX_ERROR_LENGTH),
    })),
    next:
      failed.length > 0
        ? 'For a sentence that was not understood, offer a translation with test_edit: old is the sentence, new is its translation. Report a failed check to the user, and leave it red.'
        : undefined,
  };
}

/** Throws a UserError that says why the translation cannot be offered. */
export function proposeTranslation(
  { root }: FoundConfig,
  edit: { readonly file: string; readonly old: string; readonly new: string },
): object {
  if (!isInProject(root, edit.file)) throw new UserError(`${plainText(edit.file)} is outside the project.`);
  const read = readCaseFile(root, edit.file);
  const sentence = edit.old.trim().replace(/\.$/, '');
  const found = testsOf(read).flatMap(({ titles, steps }) =>
    steps.filter(({ text }) => text === sentence).map((step) => ({ step, titles })),
  );
  const [first] = found;
  if (!first)
    throw new UserError(
      `no step of ${read.file} reads "${plainText(sentence)}". Give one step, as its error quotes it.`,
    );
  const sentences = edit.new
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean);
  const proposal = new Translations(root, read.file).propose(
    first.step,
    sentences,
    'an agent',
    found.map(({ titles }) => ({ file: read.file, titles })),
  );
  if (typeof proposal === 'string') throw new UserError(`refused, and nothing was written: ${plainText(proposal)}`);
  const { id, reason, caution } = proposal;
  return {
    status: 'proposed',
    id,
    reason,
    caution,
    next: `Nothing was written. Only a person can decide, with: npx mendwright approve ${id}`,
  };
}
