import { createRequire } from 'node:module';
import { type PlaywrightTestConfig, selectors, test } from '@playwright/test';
import { registerEngine } from '../browser/isolated-world.js';
import { COMMAND_RUN_VARIABLE, type CommandRun } from '../model/trial.js';
import type { MendwrightOptions } from '../model/options.js';
import { UserError } from '../model/user-error.js';
import { parseMode, parseOptions } from '../policy/settings.js';
import { createFixture } from './fixture.js';
import { baseFixturesOf } from './internals.js';
import { runId } from './run-id.js';
import { warnOnce } from './warn-once.js';

/** Makes a suite remember its steps while it is green, and heal those whose elements merely moved. */
export function withMendwright<Config extends Pick<PlaywrightTestConfig, 'globalTeardown'> | object>(
  config: Config,
  options: MendwrightOptions = {},
): Config {
  if (typeof config !== 'object' || config === null || 'then' in config) {
    throw new UserError(
      'mendwright: withMendwright takes the config object, as in withMendwright(defineConfig({ … })).',
    );
  }
  const settings = { mode: parseMode(process.env['MENDWRIGHT']), options: parseOptions(options) };
  if (settings.mode === 'off') return config;
  // An automatic worker fixture may open its page before our fixture runs.
  void registerEngine(selectors);
  const run = runId();
  const request = process.env[COMMAND_RUN_VARIABLE];
  const fixtures = baseFixturesOf(test);
  if (fixtures)
    fixtures['_mendwright'] = [
      createFixture({ ...settings, run, commandRun: request ? (JSON.parse(request) as CommandRun) : undefined }),
      { auto: 'all-hooks-included', box: true, title: 'mendwright' },
    ];
  else
    warnOnce(
      run,
      'this version of Playwright keeps its fixtures elsewhere, so nothing is learnt or healed. Upgrade Mendwright.',
    );

  // A teardown runs whatever the reporters are; `--reporter=line` would replace a reporter of ours.
  const teardown = createRequire(import.meta.url).resolve('#teardown');
  const others = [(config as PlaywrightTestConfig).globalTeardown ?? []].flat().filter((file) => file !== teardown);
  return { ...config, globalTeardown: [...others, teardown] };
}
