import { createHash } from 'node:crypto';
import { fitForGit } from '../match/fit-for-git.js';
import type { Fingerprint } from '../model/fingerprint.js';
import { MEMORY_VERSION, type RememberedStep, type RememberedTest, type SpecMemory } from '../model/memory.js';
import { orUndefined } from '../model/or-undefined.js';
import { UserError } from '../model/user-error.js';
import { contentHash } from './content-hash.js';
import { isShared, sharedStepFileName, testFileName } from './memory-names.js';
import { fromVersion1, isList, type StoredVersion1 } from './memory-version-1.js';

interface StoredTest extends RememberedTest {
  readonly version: number;
  readonly file: string;
}

export class NewerFormatError extends UserError {}

export class ConflictError extends UserError {}

/** JSON without what belongs in the cache. */
export const withoutLayout = (value: unknown): string =>
  JSON.stringify(value, (field, entry: unknown) => (field === 'box' || field === 'beside' ? undefined : entry));

export const fingerprintId = (fingerprint: Fingerprint): string => contentHash(withoutLayout(fingerprint));

/** The texts of a spec's memory files, by name. */
export function printMemory({ file, tests }: SpecMemory): Map<string, string> {
  return new Map(
    tests.flatMap((test): [string, string][] => {
      if (isShared(test))
        return test.steps.map((step) => [
          sharedStepFileName(file, test, step),
          printTest(file, { ...test, steps: [step] }),
        ]);
      return test.steps.length > 0 ? [[testFileName(file, test), printTest(file, test)]] : [];
    }),
  );
}

/** The test as it will be read back. */
export const asStored = (file: string, test: RememberedTest): RememberedTest =>
  testOf(JSON.parse(printTest(file, test)) as StoredTest);

/** The same, with the layout that its fingerprints had. */
export function withStoredTexts(file: string, test: RememberedTest): RememberedTest {
  const stored = asStored(file, test);
  const steps = stored.steps.map((step, index) => {
    const { box, beside } = test.steps[index]?.fingerprint ?? {};
    return box && step.fingerprint ? { ...step, fingerprint: { ...step.fingerprint, box, beside } } : step;
  });
  return { ...stored, steps };
}

/**
 * The one place where memory becomes text. Each step has a line, and a line stands between two steps, because git
 * takes changes to adjacent lines for a conflict.
 */
function printTest(file: string, test: RememberedTest): string {
  const { titles, variant, computedTitle, background, steps } = fitForGit(test);
  const spaced = spacing(titles.at(-1) ?? file);
  const head = { version: MEMORY_VERSION, file, titles, variant, computedTitle, background };
  const lines = steps.map(({ fingerprint, ...step }) => spaced(withoutLayout({ ...step, fingerprint })));
  return `${spaced(JSON.stringify(head)).slice(0, -1)},\n"steps":[\n${lines.join('\n,\n')}\n]}\n`;
}

const STRING_OR_COMMA = /"[^"\\]*(?:\\.[^"\\]*)*"|,/g;

/**
 * Git takes a deleted file and an added one for a rename if half of their 64-byte pieces are equal, and then carries
 * changes and conflicts from one test to another. So each title has its own pattern of spaces after commas, which
 * makes the pieces of similar tests differ. A test that moves with its title is still followed.
 */
function spacing(title: string): (json: string) => string {
  const pattern = createHash('sha512').update(title).digest();
  return (json) => {
    let commas = 0;
    return json.replace(STRING_OR_COMMA, (token) =>
      token === ',' ? `,${' '.repeat(pattern.readUInt8(commas++ % pattern.length) % 3)}` : token,
    );
  };
}

/** Reads a file of any format so far. Throws a UserError whose message completes the sentence "The file …". */
export function parseMemory(text: string): SpecMemory {
  if (/^(?:<{7}|>{7}) /m.test(text)) throw new ConflictError('holds merge conflict markers');
  const stored = orUndefined(() => JSON.parse(text) as StoredTest | null);
  if (stored === undefined) throw new UserError('is truncated or is not JSON');
  if (stored && stored.version > MEMORY_VERSION)
    throw new NewerFormatError(`has format ${stored.version}, from a newer Mendwright`);
  const isVersion1 = stored?.version === 1;
  const tests = isVersion1
    ? fromVersion1(stored as unknown as StoredVersion1)
    : stored?.version === MEMORY_VERSION && [testOf(stored)];
  const file = stored?.file;
  if (typeof file !== 'string' || !tests || !tests.every(isTest)) throw new UserError('is not a memory file');
  // Format 1 then reads the same before and after it is rewritten.
  return { file, tests: isVersion1 ? tests.map((test) => asStored(file, test)) : tests };
}

const testOf = ({ titles, variant, computedTitle, background, steps }: StoredTest): RememberedTest => ({
  titles,
  variant,
  computedTitle,
  background,
  steps,
});

const isStep = (step: RememberedStep): boolean =>
  isList(step?.locator) &&
  step.locator.every((link) => isList(link?.args)) &&
  (step.fingerprint === undefined || typeof step.fingerprint?.screen?.path === 'string');

const isTest = (test: RememberedTest): boolean =>
  isList(test.titles) &&
  test.titles.every((title) => typeof title === 'string') &&
  typeof test.variant === 'string' &&
  isList(test.background ?? []) &&
  isList(test.steps) &&
  test.steps.every(isStep);
