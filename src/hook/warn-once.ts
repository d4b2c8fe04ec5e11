import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { plainText } from '../model/plain-text.js';
import { messageOf } from '../model/user-error.js';

const markerFolder = (run: string): string => join(tmpdir(), `mendwright-${run}`);

/** For faults that keep us from the journal. Whichever process of the run meets one first says so. */
export function warnOnce(run: string, warning: string): void {
  try {
    mkdirSync(markerFolder(run), { recursive: true });
    writeFileSync(join(markerFolder(run), warning.slice(0, 20).replace(/\W/g, '')), '', { flag: 'wx' });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'EEXIST') return;
  }
  console.error(`mendwright: warning: ${plainText(warning)}`);
}

export function warnUnwritable(run: string, error: unknown): undefined {
  warnOnce(run, `cannot write to .mendwright, so this run is not remembered or logged: ${messageOf(error)}`);
}

export function forgetWarnings(run: string): void {
  rmSync(markerFolder(run), { recursive: true, force: true });
}
