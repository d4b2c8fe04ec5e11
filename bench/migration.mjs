// The two component libraries are installed in the benchmark's own folder, so that the package does not carry them.
import { execSync } from 'node:child_process';
import { join } from 'node:path';

execSync('npm ci --ignore-scripts --silent', { cwd: join(import.meta.dirname, 'migration'), stdio: 'inherit' });
await import('./migration/run.mjs');
