import { defectFile, printDefect, setStatus } from '../cases/defects.js';
import type { Edit } from '../model/patch.js';
import type { Failure } from '../model/triage.js';
import { oracleOf, stepsToReproduce } from '../triage/describe-failure.js';
import { type Dossier, signatureOf, tellingRun } from '../triage/dossier.js';
import type { Workshop } from './workshop.js';

export interface FiledDefect {
  readonly file: string;
  /** They write the defect, or open it again. What a person has added to one is never overwritten. */
  readonly edits: readonly Edit[];
}

/** One defect for each cause of product bugs, by that cause. */
export function fileDefects(
  workshop: Workshop,
  bugs: readonly { readonly failure: Failure; readonly dossier: Dossier }[],
): Map<string, FiledDefect> {
  const defects = new Map<string, FiledDefect>();
  for (const { failure, dossier } of bugs) {
    if (defects.has(failure.cause)) continue;
    const group = bugs.filter((other) => other.failure.cause === failure.cause);
    const signatures = group.flatMap((each) => [each.dossier.first, tellingRun(each.dossier)].map(signatureOf));
    const file = defectFile(failure.title, `${failure.cause} ${signatureOf(dossier.first)}`);
    const text = printDefect(workshop.root, {
      failures: [failure, ...group.slice(1).map((each) => each.failure)],
      signatures,
      steps: stepsToReproduce(dossier),
      expected:
        oracleOf(workshop.root, dossier.first).case?.steps.flatMap(({ expected }) =>
          expected.map((each) => each.text),
        ) ?? [],
    });
    const edit =
      workshop.read(file) === undefined ? { file, start: 0, end: 0, text } : setStatus(workshop.root, file, 'open');
    defects.set(failure.cause, { file, edits: edit ? [edit] : [] });
  }
  return defects;
}
