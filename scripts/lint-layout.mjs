// The layout of src/, as an oxlint rule. docs/architecture.md says what each folder is for.
import { dirname, join, relative, sep } from 'node:path';

/** A folder imports only from those before it, and so does each of its subfolders. Those in one inner list share a place. */
const LAYERS = {
  model: [],
  secrets: [],
  match: ['chain', 'hooks', 'rules', 'trial'],
  policy: [],
  page: [],
  store: [],
  source: ['interpreter', 'playwright', 'suite'],
  cases: [],
  llm: [],
  runner: [],
  browser: ['pictures'],
  locators: [],
  steps: ['core', 'find', 'prove', 'learn', 'absence', 'heal', 'run', ['trial', 'audit', 'observe']],
  hook: [],
  review: ['findings', 'steps', 'runs', 'scenarios', 'files', 'output'],
  triage: ['hints', 'verdicts'],
  english: ['read', 'ground', 'resolve', 'run', 'command'],
  routes: ['browser', 'files', 'learn', 'replay', 'session', 'shell'],
  repair: [],
  audit: [],
  authoring: ['seed', 'explore', 'journeys', ['plan', 'generate'], 'agents'],
  report: [['entries', 'output', 'app'], 'terminal'],
  setup: [],
  mcp: [],
  cli: [],
  action: [],
};

/** Functions on plain data, which know nothing of Node or Playwright. */
const PURE = ['model', 'secrets', 'match', 'policy'];

/** The only modules that other folders may import. `page/` is bundled and injected, and `hook/` wires the engine up. */
const ENTRIES = {
  page: { modules: [] },
  steps: { modules: ['engine.js'], except: 'hook' },
  english: { modules: ['engine.js', 'command/run-files.js', 'command/for-agents.js'] },
};

const SOURCE = join(import.meta.dirname, '..', 'src');

function placeOf(path) {
  const [folder, ...rest] = path.split('/');
  return { folder, subfolder: rest.length > 1 ? rest[0] : undefined, module: rest.join('/') };
}

const rankIn = (order, name) => order.findIndex((names) => [names].flat().includes(name));

/** Why the file, given by its path from src/, may not import this. */
export function objectionTo(file, specifier) {
  const from = placeOf(file);
  if (!from.module) return undefined;
  const subfolders = LAYERS[from.folder];
  if (!subfolders || (from.subfolder && rankIn(subfolders, from.subfolder) < 0))
    return `Give ${dirname(file)}/ its place in scripts/lint-layout.mjs.`;
  if (!specifier.startsWith('.'))
    return PURE.includes(from.folder) && /^(?:node:|@playwright\/)/.test(specifier)
      ? `${from.folder}/ is pure functions on plain data.`
      : undefined;

  const to = placeOf(join(dirname(file), specifier).replaceAll(sep, '/'));
  const entries = ENTRIES[to.folder];
  if (to.folder === from.folder) {
    if (entries?.modules.includes(to.module)) return `${to.module} is for other folders.`;
    if (!from.subfolder || !to.subfolder || from.subfolder === to.subfolder) return undefined;
    return rankIn(subfolders, to.subfolder) < rankIn(subfolders, from.subfolder)
      ? undefined
      : `In ${from.folder}/, ${to.subfolder}/ does not come before ${from.subfolder}/.`;
  }
  const folders = Object.keys(LAYERS);
  if (!folders.slice(0, folders.indexOf(from.folder)).includes(to.folder))
    return `${to.folder} does not come before ${from.folder}.`;
  return entries && entries.except !== from.folder && !entries.modules.includes(to.module)
    ? `Other folders import ${entries.modules.length > 0 ? `only ${entries.modules.join(' and ')}` : 'nothing'} from ${to.folder}/.`
    : undefined;
}

const imports = {
  create(context) {
    const file = relative(SOURCE, context.filename).replaceAll(sep, '/');
    const check = ({ source }) => {
      const message = typeof source?.value === 'string' && objectionTo(file, source.value);
      if (message) context.report({ node: source, message });
    };
    return {
      ImportDeclaration: check,
      ImportExpression: check,
      ExportNamedDeclaration: check,
      ExportAllDeclaration: check,
      TSImportType: check,
    };
  },
};

export default { meta: { name: 'layout' }, rules: { imports } };
