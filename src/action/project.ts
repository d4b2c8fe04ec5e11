import { dirname, join, resolve } from 'node:path';
import { UserError } from '../model/user-error.js';
import { configIn, findConfig, type FoundConfig } from '../runner/find-config.js';
import type { Job } from './job.js';

/** The config in the workspace. It is not searched for, since action.yml caches and uploads from `directory`. */
export function projectOf({ inputs: { directory, config } }: Job): FoundConfig {
  const found = config ? findConfig(join(directory, config)) : configIn(directory);
  if (found && dirname(found.file) === resolve(directory)) return found;
  throw new UserError(
    `there is no Playwright config in "${directory}". Set "directory" to its folder, and "config" to its file name if that is unusual.`,
  );
}
