import { chromium } from '@playwright/test';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { renamed } from '../../steps/run-traps.js';
import { against, startSite } from '../../steps/site.js';
import { browserPath } from '../../support/browser.js';
import { createProject } from '../../support/project.js';
import { APPS, configFor, FILES, HEALING_TITLES, isHealed, runOn, seenOf } from '../../hook/features-suite.js';

let site, remote;
const runs = {};

beforeAll(async () => {
  site = await startSite(APPS);
  remote = await chromium.launchServer({ executablePath: browserPath, host: '127.0.0.1' });
  const project = createProject(FILES, against(site, { config: configFor(remote.wsEndpoint()) }));
  runs.off = await runOn(site, project, [], { MENDWRIGHT: 'off' });
  runs.learning = await runOn(site, project);
  site.apps = renamed(APPS);
  runs.healing = await runOn(site, project);
});
afterAll(() => Promise.all([site.close(), remote.close()]));

it('the suite does what it says without us', () => {
  expect(runs.off.exitCode, runs.off.output).toBe(0);
  expect(runs.off.test('retries and traces')).toMatchObject({ outcome: 'flaky', attachments: [{ name: 'trace' }] });
  expect(seenOf(runs.off, 'connect and repeatEach')).toHaveLength(2);
});

describe.each(['learning', 'healing'])('while %s', (name) => {
  it.each([...HEALING_TITLES, 'API only', 'a soft assertion that fails'])('is as without us: %s', (title) => {
    expect(seenOf(runs[name], title)).toEqual(seenOf(runs.off, title));
  });

  it('the app gets the same writes, and no report of a CSP violation', () => {
    expect(runs[name].calls).toEqual(runs.off.calls);
    expect(runs[name].calls.csp).toEqual(['book']);
  });

  it('heals only after the redesign, and there in every test', () => {
    expect(HEALING_TITLES.filter((title) => isHealed(runs[name], title))).toEqual(
      name === 'healing' ? HEALING_TITLES : [],
    );
  });
});
