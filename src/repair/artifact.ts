// The proposals in a report's folder, by which they get from CI to another checkout.
import { existsSync, readFileSync, statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { unzipSync } from 'fflate';
import { z } from 'zod';
import { orUndefined } from '../model/or-undefined.js';
import { CHANGE_KINDS, type Proposal } from '../model/patch.js';
import { plainText } from '../model/plain-text.js';
import { UserError } from '../model/user-error.js';
import { withoutTypedText } from '../secrets/source-strings.js';

export const REPORT_FOLDER = 'mendwright-report';
export const PROPOSALS_FILE = 'proposals.json';

const ARTIFACT_VERSION = 1;
const MAX_BYTES = 50_000_000;

const id = z.string().regex(/^[\w-]{1,64}$/);
const count = z.int().nonnegative();
const testName = z.object({ file: z.string(), titles: z.array(z.string()) });
const listedTest = testName.extend({ project: z.string(), listing: z.string().optional(), line: count, column: count });

/** Any other field is dropped, on the way out as on the way in. */
const PROPOSAL = z.object({
  id,
  kind: z.enum(CHANGE_KINDS),
  file: z.string(),
  line: count.optional(),
  old: z.string(),
  new: z.string(),
  reason: z.string(),
  caution: z.string().optional(),
  tests: z.array(testName),
  heals: z.array(id).optional(),
  edits: z.array(z.object({ file: z.string(), start: count, end: count, text: z.string() })).optional(),
  bases: z.record(z.string(), z.string()).optional(),
  proofs: z.array(z.object({ test: listedTest, stepsToPass: count.optional() })).optional(),
  rekeying: z.object({ retired: z.array(testName.extend({ key: z.string() })) }).optional(),
});

/** One that types text stays behind, since that may be a password. */
export const canTravel = ({ old, new: next, edits = [] }: Proposal): boolean =>
  [old, next, ...edits.map(({ text }) => text)].every((text) => withoutTypedText(text) === text);

export function printArtifact(proposals: readonly Proposal[]): string {
  const travelling = proposals.flatMap((each) => PROPOSAL.safeParse(each).data ?? []);
  return `${JSON.stringify({ version: ARTIFACT_VERSION, proposals: travelling }, null, 2)}\n`;
}

/** `from` is a report's folder or page, a folder around it, or a zip of either. Nothing is unpacked to the disk. */
export function readArtifact(from: string): Proposal[] {
  const refuse = (problem: string): never => {
    throw new UserError(`--from ${plainText(from)}: ${problem}`);
  };
  const path = resolve(from);
  if (!existsSync(path)) refuse('there is no such file or folder.');
  const isFolder = statSync(path).isDirectory();
  const found = isFolder || /\.(?:html|json)$/.test(path) ? inFolder(isFolder ? path : dirname(path)) : inZip(path);
  if (found.length > 1) refuse('it holds several reports. Unpack it, and name one of them.');
  const [bytes = refuse(`it is not a ${REPORT_FOLDER} folder or a zip of one, which "mendwright report" writes.`)] =
    found;
  const stored = orUndefined(() => JSON.parse(new TextDecoder().decode(bytes)) as { version?: unknown } | null);
  if (Number(stored?.version) > ARTIFACT_VERSION) refuse('a newer Mendwright wrote it. Upgrade this checkout.');
  const { data } = z.object({ version: z.literal(ARTIFACT_VERSION), proposals: z.array(PROPOSAL) }).safeParse(stored);
  return (data ?? refuse(`its ${PROPOSALS_FILE} is damaged.`)).proposals.map(({ rekeying, proofs, ...proposal }) => ({
    ...proposal,
    rekeying: { learnt: [], retired: rekeying?.retired ?? [] },
    proofs: proofs?.map(({ test, stepsToPass }) => ({ test: { listing: undefined, ...test }, stepsToPass })),
  }));
}

function inFolder(folder: string): Uint8Array[] {
  const path = [join(folder, PROPOSALS_FILE), join(folder, REPORT_FOLDER, PROPOSALS_FILE)].find((each) => {
    const stats = statSync(each, { throwIfNoEntry: false });
    return stats?.isFile() && stats.size <= MAX_BYTES;
  });
  return path ? [readFileSync(path)] : [];
}

function inZip(path: string): Uint8Array[] {
  const bytes = readFileSync(path);
  let matches = 0;
  const filter = ({ name, originalSize }: { name: string; originalSize: number }): boolean =>
    /^(?:[^/\\]+[/\\]|.*mendwright-report[/\\])?proposals\.json$/.test(name) &&
    originalSize <= MAX_BYTES &&
    ++matches <= 2;
  return Object.values(orUndefined(() => unzipSync(bytes, { filter })) ?? {});
}
