import { resolve } from 'node:path';
import { UserError } from '../../model/user-error.js';
import { findConfig } from '../../runner/find-config.js';
import type { SessionSettings } from './session.js';

/** As they are typed on the command line. */
export interface BrowserOptions {
  readonly config?: string | undefined;
  readonly storageState?: string | undefined;
  readonly profile?: string | undefined;
  readonly headed?: boolean | undefined;
  readonly allowOrigin?: readonly string[] | undefined;
  readonly timeout?: string | undefined;
}

/** Routes need no Playwright config: without `-c` they live in the working directory. */
export function sessionSettings(options: BrowserOptions, secrets: SessionSettings['secrets']): SessionSettings {
  const { config, storageState, profile, headed, allowOrigin } = options;
  const timeout = options.timeout === undefined ? undefined : Number(options.timeout);
  if (timeout !== undefined && !(timeout >= 500 && timeout <= 600_000))
    throw new UserError(`--timeout is in milliseconds, from 500 to 600000, and cannot be "${options.timeout}".`);
  const root = config === undefined ? resolve() : findConfig(config).root;
  return { root, storageState, profile, headed, origins: allowOrigin, timeout, secrets };
}
