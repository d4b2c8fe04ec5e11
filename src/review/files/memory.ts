import { posix } from 'node:path';
import { getOrInsert } from '../../model/get-or-insert.js';
import { groupBy } from '../../model/group-by.js';
import type { RememberedStep, RememberedTest, SpecMemory } from '../../model/memory.js';
import { orUserError } from '../../model/or-user-error.js';
import { UserError } from '../../model/user-error.js';
import type { ProjectView } from '../../source/project-view.js';
import { rootsOf } from '../../source/suite/read-config.js';
import { parseMemory } from '../../store/memory-format.js';
import { prefixOfName, specPrefix } from '../../store/memory-names.js';
import { storedName } from '../../store/paths.js';
import { memoriesIn, type MemoryFile } from '../../store/read-memory.js';
import type { Suite } from '../../source/suite/suite.js';

export const isMemoryFile = (file: string): boolean => /(^|\/)\.mendwright\/memory\/.*\.json$/.test(file);

export const tryParse = (text: string | undefined): SpecMemory | UserError | undefined =>
  text === undefined ? undefined : orUserError(() => parseMemory(text));

const listings = new WeakMap<ProjectView, Map<string, string[]>>();

/** The paths of a project's memory files, by their folder and `specPrefix`. */
const listingOf = (project: ProjectView): Map<string, string[]> =>
  getOrInsert(listings, project, () =>
    groupBy(project.files().filter(isMemoryFile), (path) =>
      posix.join(posix.dirname(path), prefixOfName(posix.basename(path)) ?? ''),
    ),
  );

/** `spec` is relative to `root`, the folder of its config. */
export function rememberedTests(project: ProjectView, root: string, spec: string): readonly RememberedTest[] {
  const folder = posix.join(root, '.mendwright/memory');
  const paths = listingOf(project).get(posix.join(folder, specPrefix(spec))) ?? [];
  const files = [...paths, posix.join(folder, storedName(spec))].flatMap((path): MemoryFile[] => {
    const memory = tryParse(project.read(path));
    return memory && !(memory instanceof UserError) ? [{ path, state: 'read', memory }] : [];
  });
  return memoriesIn(files).find(({ file }) => file === spec)?.tests ?? [];
}

/** The remembered tests of a spec, under whichever config. */
export const rememberedIn = ({ project, configs }: Suite, spec: string): RememberedTest[] =>
  rootsOf(configs).flatMap((root) => rememberedTests(project, root, posix.relative(`/${root}`, `/${spec}`)));

export const canonical = (chain: RememberedStep['locator']): string =>
  JSON.stringify(
    chain.map(({ method, args }) => [method, args]),
    (_, value: unknown) =>
      typeof value === 'object' && value !== null && !Array.isArray(value)
        ? Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))
        : value,
  );
