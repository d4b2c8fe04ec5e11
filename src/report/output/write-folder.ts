// The report's folder is complete by itself, so that it can leave CI as an artifact.
import { readFileSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { Proposal } from '../../model/patch.js';
import { messageOf, UserError } from '../../model/user-error.js';
import { canTravel, printArtifact, PROPOSALS_FILE, REPORT_FOLDER } from '../../repair/artifact.js';
import { withoutCredentials } from '../../secrets/credentials.js';
import { withoutSecretValues } from '../../secrets/source-strings.js';
import { readProposals } from '../../store/proposals.js';
import { readText } from '../../store/read-text.js';
import { writeText, writeTextOnce } from '../../store/write-text.js';
import { COPIES_FOLDER, copyOf, type Entry, type FileLink, type PageData } from '../report.js';
import { printHtml } from './html.js';

/** Returns the path of the page. */
export function writeFolder(root: string, data: Omit<PageData, 'served' | 'staysBehind'>): string {
  const folder = join(root, REPORT_FOLDER);
  const { entries } = data.report;
  const waiting = readProposals(root).filter(({ edits }) => edits);
  const travelling = waiting.filter(canTravel);
  const ids = new Set(travelling.map(({ id }) => id));
  const others = entries.flatMap((entry) => entry.reject.flatMap((id) => (ids.has(id) ? [] : toReject(entry, id))));
  const staysBehind = waiting.flatMap(({ id }) => (ids.has(id) ? [] : id));
  const html = printHtml(root, { ...data, served: false, staysBehind });
  const links = new Map(entries.flatMap((entry) => entry.links).map((link) => [link.file, link]));
  try {
    // The folder holds pictures, which stay out of git.
    writeTextOnce(join(folder, '.gitignore'), '*\n');
    rmSync(join(folder, COPIES_FOLDER), { recursive: true, force: true });
    for (const link of links.values())
      if (link.kind !== 'trace') writeText(join(folder, copyOf(link.file)), contentOf(root, link));
    writeText(join(folder, PROPOSALS_FILE), printArtifact([...travelling, ...others]));
    writeText(join(folder, 'index.html'), html);
  } catch (error) {
    throw new UserError(`cannot write the report to ${folder}: ${messageOf(error)}`);
  }
  return join(folder, 'index.html');
}

/** Without its byte order mark, a browser would guess a text file's encoding. */
const contentOf = (root: string, { kind, file }: FileLink): string | Buffer =>
  kind === 'screenshot'
    ? readFileSync(resolve(root, file))
    : `\ufeff${withoutSecretValues(withoutCredentials(readText(resolve(root, file)) ?? ''))}`;

/** A rejection needs no edits. */
function toReject({ patches, steps, file, title }: Entry, id: string): Proposal {
  const heal = { kind: 'locator', file, old: title, new: steps[0]?.better ?? '', reason: '' } as const;
  return { ...(patches.find((patch) => patch.id === id) ?? heal), id, tests: [] };
}
