import { posix } from 'node:path';
import { escapePattern } from '../../model/escape-pattern.js';
import { stringOf, within, type Fact } from '../fact.js';
import { PROJECT_ROOT } from '../project-view.js';
import { projectsIn } from './config-projects.js';
import { inProject, type Config } from './read-config.js';

/** Stands in a path for a part that only the run knows. In a template it is one more token. */
const UNKNOWN = '{unknown}';
const EXTENSION = '\\.(?:png|jpe?g|webp|txt|ya?ml)';

function pathText(path: Fact): string {
  const { form, name, parts } = path;
  if (form === 'template') return parts.map(pathText).join('');
  if (form === 'call' && (name === 'join' || name === 'resolve')) return parts.slice(1).map(pathText).join('/');
  return stringOf(path) ?? (path.text === 'process.cwd()' ? '.' : UNKNOWN);
}

/** Any token of a template may be empty, and so may a folder that is nothing but tokens. */
function patternOf(template: string): string {
  const inner = (part: string): string =>
    part
      .split(/(\{[^}]*\})/)
      .map((piece) => (piece === '{ext}' ? EXTENSION : piece.startsWith('{') ? '.*' : escapePattern(piece)))
      .join('');
  return template
    .split('/')
    .map((part) => (/^(\{(?!ext)[^}]*\})+$/.test(part) ? '(?:.*/)?' : `${inner(part)}/`))
    .join('');
}

/** Patterns for a path in the project, with a slash at its end. */
function patternsIn(config: Config, project: ReadonlyMap<string, Fact>): RegExp[] {
  const folderOf = (option: string): string | undefined => {
    const path = project.get(option);
    return path && !pathText(path).startsWith(UNKNOWN) ? inProject(config, pathText(path)) : undefined;
  };
  const testDir = folderOf('testDir') ?? inProject(config, '.');
  const snapshotDir = folderOf('snapshotDir');
  const ofMatchers = within(...[project.get('expect') ?? []].flat()).filter(({ name }) => name === 'pathTemplate');
  const templates = [project.get('snapshotPathTemplate'), ...ofMatchers.map(({ parts }) => parts[0])]
    .flatMap((template) => (template ? pathText(template).replaceAll('{/', '/{') : []))
    .filter((template) => !template.startsWith(UNKNOWN))
    .map((template) =>
      inProject(
        config,
        template.replace(/^(?:\.\/)?\{(testDir|snapshotDir)\}/, (_, token: string) =>
          posix.join(PROJECT_ROOT, (token === 'snapshotDir' && snapshotDir) || testDir),
        ),
      ),
    );
  // A folder that holds the tests holds other files too, so there only the whole template says what a snapshot is.
  const asFolder = (folder: string): RegExp | undefined => {
    const pattern = new RegExp(`^${patternOf(folder)}`);
    return /^\.?\/?$/.test(folder) || pattern.test(posix.join(testDir, '/')) ? undefined : pattern;
  };
  return [
    ...templates.map((template) => asFolder(posix.dirname(template)) ?? new RegExp(`^${patternOf(template)}$`)),
    ...[(snapshotDir && asFolder(snapshotDir.replace(/\/$/, ''))) || []].flat(),
  ];
}

/** Tells the paths that lead to where the configs keep snapshots. A run may start in a config's folder or at the root. */
export function snapshotPathMatcher(configs: readonly Config[]): (path: Fact) => boolean {
  const places = configs.flatMap((config) =>
    projectsIn(config).flatMap((project) => patternsIn(config, project).map((pattern) => ({ config, pattern }))),
  );
  return (path) =>
    places.some(({ config, pattern }) =>
      [inProject(config, pathText(path)), pathText(path)].some((file) => pattern.test(posix.join(file, '/'))),
    );
}
