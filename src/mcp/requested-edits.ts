import { resolve } from 'node:path';
import { UserError } from '../model/user-error.js';
import type { Replacement } from '../repair/agent-edit.js';
import { findConfig } from '../runner/find-config.js';
import { readText } from '../store/read-text.js';
import { readTriage } from '../store/triage.js';

interface EditRequest {
  readonly edits?: readonly Replacement[] | undefined;
  readonly patches?: readonly string[] | undefined;
}

export async function editsFor(
  config: string | undefined,
  { edits, patches }: EditRequest,
): Promise<readonly Replacement[]> {
  if (edits && !patches) return edits;
  if (edits || !patches) throw new UserError('give either edits, or the ids of patches.');
  const { root } = findConfig(config);
  const { replacementsFor } = await import('./patch-texts.js');
  return replacementsFor(patches, readTriage(root)?.patches ?? [], (file) => readText(resolve(root, file)));
}
