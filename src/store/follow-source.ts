// A person may put files back with git at any time, so how a proposal stands is read from the source.
import { resolve } from 'node:path';
import { memoize } from '../match/memoize.js';
import type { Placement, Proposal } from '../model/patch.js';
import type { WrittenFile } from '../model/written.js';
import { findAgain } from './anchored-edits.js';
import { contentHash } from './content-hash.js';
import { isInProject, isTestCode } from './paths.js';
import { readText } from './read-text.js';

export const baseOf = (text: string | undefined): string => contentHash(text ?? '', 16);

/** Its edits in each file, as they stand now and as they stood before other patches moved them. */
export const placementsOf = ({ edits = [], bases = {}, earlier = [] }: Proposal): Placement[] => [
  ...Object.entries(bases).map(([file, base]) => ({ file, base, edits: edits.filter((edit) => edit.file === file) })),
  ...earlier,
];

/** The project's files, each read once. */
export class SourceNow {
  readonly #textOf = memoize((file) => (isInProject(this.root, file) && readText(resolve(this.root, file))) || '');
  readonly #baseOf = memoize((file) => baseOf(this.#textOf(file)));

  constructor(private readonly root: string) {}

  /** For a file that is back as it once was, the proposal gets the edits that it had then. */
  fit(proposal: Proposal): Proposal {
    if (!proposal.earlier) return proposal;
    const all = placementsOf(proposal);
    const fitting = [...new Set(all.map(({ file }) => file))].flatMap((file) => {
      const present = all.filter((each) => each.file === file && !proposal.earlier?.includes(each));
      return all.find((each) => each.file === file && each.base === this.#baseOf(file)) ?? present;
    });
    return {
      ...proposal,
      edits: fitting.flatMap(({ edits }) => edits),
      bases: Object.fromEntries(fitting.map(({ file, base }) => [file, base])),
      earlier: all.filter((each) => !fitting.includes(each)),
    };
  }

  /** Whether a file has the lines back that the patch replaced. */
  hasLost(proposal: Proposal, { file, done, undone }: WrittenFile): boolean {
    if (placementsOf(proposal).some((each) => each.file === file && each.base === this.#baseOf(file))) return true;
    const text = this.#textOf(file);
    return !findAgain(file, text, undone) && !!findAgain(file, text, done);
  }

  /** Whether the patch was written, and has not been taken out of the tests again. */
  holds(proposal: Proposal): boolean {
    return !!proposal.written?.files.every((each) => !isTestCode(each.file) || !this.hasLost(proposal, each));
  }
}
