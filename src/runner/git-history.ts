import { spawnSync } from 'node:child_process';
import { escapePattern } from '../model/escape-pattern.js';

/** A long history is cut short. Git lists the newest commits first, and those matter most. */
const MOST_MS = 8_000;
const MOST_BYTES = 64 * 2 ** 20;
const NOT_SOURCE = ['*.lock', '*-lock.*', '*.min.*', '*.map', '*.snap', '*.svg', '*.md', '*.mendwright/*'];

/** Neighbouring lines of one file that a commit replaced. */
export interface Hunk {
  /** A short hash. Absent for a change that is not committed yet. */
  readonly commit: string | undefined;
  /** Relative to the top of the repository. */
  readonly file: string;
  readonly removed: readonly string[];
  readonly added: readonly string[];
}

/** The changes to files in which a line with one of the texts came or went, newest first. Empty without git or history. */
export function changesMentioning(root: string, texts: readonly string[]): Hunk[] {
  if (texts.length === 0) return [];
  const pattern = texts.map(escapePattern).join('|');
  const options = ['-p', '-U0', '-M', '--no-color', '--no-ext-diff', '--no-textconv', '--no-prefix', '--no-relative'];
  const paths = [':/', ...NOT_SOURCE.map((glob) => `:(top,exclude)${glob}`)];
  const git = (...command: string[]): string =>
    spawnSync('git', ['-c', 'core.quotePath=false', ...command, ...options, `-G${pattern}`, '--', ...paths], {
      cwd: root,
      encoding: 'utf8',
      timeout: MOST_MS,
      maxBuffer: MOST_BYTES,
      // A partial clone would download every old file.
      env: { ...process.env, GIT_NO_LAZY_FETCH: '1' },
    }).stdout ?? '';
  return hunksIn(git('diff', 'HEAD') + git('log', '--no-show-signature', '--format=commit %h'));
}

function hunksIn(log: string): Hunk[] {
  const hunks: (Hunk & { removed: string[]; added: string[] })[] = [];
  let commit: string | undefined;
  let [file, isHeader] = ['', true];
  for (const line of log.split(/\r?\n/)) {
    if (line.startsWith('commit ')) commit = line.slice('commit '.length);
    else if (line.startsWith('diff ')) isHeader = true;
    else if (line.startsWith('@@')) {
      isHeader = false;
      hunks.push({ commit, file, removed: [], added: [] });
    } else if (isHeader) file = /^\+\+\+ (.+?)\t?$/.exec(line)?.[1] ?? file;
    else if (line.startsWith('-')) hunks.at(-1)?.removed.push(line.slice(1));
    else if (line.startsWith('+')) hunks.at(-1)?.added.push(line.slice(1));
  }
  return hunks;
}
