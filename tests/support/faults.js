import { execFileSync } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, statSync, utimesSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { preloading } from './run-process.js';

const interrupted = (project) => ({
  ...preloading(join(import.meta.dirname, 'interrupt.cjs')),
  WATCH: project.root,
});

/** Runs `start(env)`. Its result adds `moments`: a copy of the project for each point at which a kill could have come. */
export async function atEveryMoment(project, start) {
  const folder = mkdtempSync(join(tmpdir(), 'moments-'));
  const run = await start({ ...interrupted(project), MOMENTS: folder });
  return { ...run, moments: readdirSync(folder).map((name) => join(folder, name)) };
}

/** Runs `start(env)`, which is killed before it replaces `name`, and lets the lock that it held expire. */
export async function killedBefore(project, name, start) {
  const run = await start({ ...interrupted(project), KILL_BEFORE: name });
  utimesSync(project.path('.mendwright/runs/lock'), 0, 0);
  return run;
}

/** The text of each file below `root`, unless its path matches `except`. */
export function filesIn(root, except = /^$/, folder = '') {
  const entries = readdirSync(join(root, folder)).flatMap((name) => {
    const file = folder + name;
    if (/^(?:node_modules|test-results)$/.test(file) || except.test(file)) return [];
    return statSync(join(root, file)).isDirectory()
      ? Object.entries(filesIn(root, except, `${file}/`))
      : [[file, readFileSync(join(root, file), 'utf8')]];
  });
  return Object.fromEntries(entries);
}

export const CLI = 'node_modules/mendwright/dist/cli.js';

// A full disk sends no signal, but a limit on the size of files does.
const IGNORE_SIGNAL = `--import=data:text/javascript,process.on('SIGXFSZ',()=>{})`;

/** As on a full disk, the system writes the first 4 KB of a file, says so, and refuses the rest. */
export const withLittleSpace = (project, args) =>
  project.run('sh', ['-c', 'ulimit -f 8 && exec "$@"', 'sh', process.execPath, IGNORE_SIGNAL, ...args]);

/** Takes the right to write from `paths` while `node ...args` runs. Root gives up its right to ignore that. */
export async function withReadOnly(project, paths, args) {
  const chmod = (mode) => execFileSync('chmod', ['-R', mode, ...paths], { cwd: project.root });
  const asUser = process.getuid() === 0 ? ['setpriv', '--bounding-set=-dac_override', '--inh-caps=-dac_override'] : [];
  const [command, ...rest] = [...asUser, process.execPath, ...args];
  chmod('a-w');
  return project.run(command, rest).finally(() => chmod('u+w'));
}
