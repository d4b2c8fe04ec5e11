import childProcess from 'node:child_process';
import { syncBuiltinESMExports } from 'node:module';
import { afterAll } from 'vitest';

// Vitest loads this before each pure test file. A browser is a process too, so it cannot start either.
const STARTERS = ['exec', 'execFile', 'execFileSync', 'execSync', 'fork', 'spawn', 'spawnSync'];

const refusals = [];

function refuse(program) {
  const error = new Error(`A pure test started "${program}". Move that test to a file without ".pure" in its name.`);
  refusals.push(error);
  throw error;
}

for (const name of STARTERS) childProcess[name] = refuse;
syncBuiltinESMExports();

// The code under test may have caught the error.
afterAll(() => {
  if (refusals.length > 0) throw refusals[0];
});
