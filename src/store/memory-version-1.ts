import type { Fingerprint } from '../model/fingerprint.js';
import type { RememberedStep, RememberedTest } from '../model/memory.js';

type StoredStep = Omit<RememberedStep, 'fingerprint'> & { readonly fingerprint?: string };

/** One file for a whole spec, whose steps name their fingerprints by id. */
export interface StoredVersion1 {
  readonly tests: readonly (Omit<RememberedTest, 'steps'> & { readonly steps: readonly StoredStep[] })[];
  readonly fingerprints: Readonly<Record<string, Fingerprint>>;
}

export const isList = (value: unknown): boolean => Array.isArray(value);

/** Undefined if the file is not whole. Its steps lack what is learnt today, so they are marked to be learnt again. */
export function fromVersion1({ tests, fingerprints }: StoredVersion1): RememberedTest[] | undefined {
  const isWhole = (step: StoredStep): boolean => step?.fingerprint === undefined || !!fingerprints?.[step.fingerprint];
  if (!isList(tests) || !tests.every((test) => isList(test?.steps) && test.steps.every(isWhole))) return undefined;
  return tests.map((test) => ({
    ...test,
    steps: test.steps.map((step) =>
      step?.fingerprint === undefined
        ? { ...step, fingerprint: undefined }
        : { ...step, outdated: true, fingerprint: fingerprints[step.fingerprint] },
    ),
  }));
}
