import { afterAll, beforeAll, expect, it } from 'vitest';
import { REASONS } from '../../src/model/reasons.ts';
import { configSource, createProject } from '../support/project.js';
import { against, annotated, startSite } from './site.js';

const TIMEOUT = { green: 8_000, red: 1_500, disproved: 4_000 };

// A small window costs less to paint and to take a picture of.
const CONFIG = { fullyParallel: true, workers: 2, timeout: 60_000, use: { viewport: { width: 640, height: 400 } } };

const EXPLANATIONS = {
  ...REASONS,
  unproven: 'could not prove the heal',
  'wrong-value': 'Received',
  'not-respelled': 'its locator (?:has lost|would|no longer)',
  'check-dead': 'cannot trust [^]* cannot fail',
  'holds-there-too': 'so this check must hold there too',
};

/**
 * Records all traps in one run, runs them on their new pages in another, and reports each as a test. A trap has
 * - `id`, and the apps `old` and `now` (see site.js). Without `now`, each "was-" in `old` becomes "new-".
 *   With `respelled`, each "new-" then becomes "was_", so that every hook keeps its words;
 * - `test`, the body of a test that starts on the app's first page, after `before`;
 * - `want`: 'heal' and 'native' pass, with and without a heal, and make the recorded writes or else `calls`;
 *   'red' fails for one of the reasons in `why`; 'either' may heal or fail;
 * - `never`, writes that must not reach the server, and `warns`, a pattern for a warning.
 *
 * The first run takes no pictures for the report, unless `picturesWhileRecording` is set. The second always does.
 * TRAPS=pattern runs only the traps whose id matches.
 */
export function runTraps(allTraps, { picturesWhileRecording = false } = {}) {
  const reasonless = allTraps.find(({ want, why }) => want === 'red' && !why);
  if (reasonless) throw new Error(`the red trap ${reasonless.id} names no reason`);
  const traps = allTraps.filter(({ id }) => new RegExp(process.env.TRAPS ?? '').test(id));
  const appsOf = (version) => Object.fromEntries(traps.map((trap) => [trap.id, version(trap)]));
  let site, project, recording, recordedCalls, run;

  beforeAll(async () => {
    site = await startSite(appsOf(({ old }) => old));
    const settings = { config: CONFIG, options: { pictures: picturesWhileRecording } };
    project = createProject({ 'traps.spec.js': specOf(traps) }, against(site, settings));
    recording = await project.test();
    recordedCalls = appsOf(({ id }) => site.calls(id));
  });
  beforeAll(async () => {
    project.write({ 'playwright.config.ts': configSource({ config: CONFIG }) });
    site.forgetCalls();
    site.apps = appsOf(({ old, now, respelled }) =>
      respelled ? asRespelled(now ?? renamed(old)) : (now ?? renamed(old)),
    );
    run = await project.test([], { NEW_PAGES: '1' });
  });
  afterAll(() => site?.close());

  for (const { id, want, why, never = [], calls, warns } of traps) {
    const check = () => {
      expect(recording.test(id)).toMatchObject({ error: '', annotations: [] });
      const result = run.test(id);
      const heals = annotated(result, 'healed');
      const story = [result.error, ...result.annotations.map(({ description }) => description)].join('\n');
      const forbidden = site.calls(id).filter((call) => never.includes(call));
      expect(forbidden, story).toEqual([]);
      if (want === 'red') {
        expect(result.status, story).toBe('failed');
        expect(result.error, story).toMatch(patternOf(why));
      } else if (want !== 'either') {
        expect(result.status, story).toBe('passed');
        expect(heals.length > 0, story).toBe(want === 'heal');
        if (calls !== 'any') expect(site.calls(id), story).toEqual(calls ?? recordedCalls[id]);
      }
      if (warns) expect(annotated(result, 'mendwright-warning').join('\n')).toMatch(warns);
    };
    it(`${id}: ${want}`, check);
  }

  it('passes every trap on its old page', () => {
    const odd = recording.tests.filter(({ status }) => status !== 'passed');
    expect(odd.map(({ title, error }) => ({ title, error }))).toEqual([]);
    expect(recording.tests, recording.output).toHaveLength(traps.length);
  });
}

/** The hook "floor-name" is only respelled, as that of a check must be. */
export const renamed = (app) =>
  JSON.parse(JSON.stringify(app).replaceAll('was-', 'new-').replaceAll('floor-name', 'floorName'));

const asRespelled = (app) => JSON.parse(JSON.stringify(app).replaceAll('new-', 'was_'));

const patternOf = (why) =>
  new RegExp(
    [why]
      .flat()
      .map((reason) => EXPLANATIONS[reason] ?? reason)
      .join('|'),
  );

// A failure that is expected keeps its worker, which saves starting a browser for each red trap.
const specOf = (traps) => `import { test, expect as baseExpect } from '@playwright/test';
const isNew = Boolean(process.env.NEW_PAGES);
${traps.map(testOf).join('\n')}`;

const timeoutOf = (want) => (/red|either/.test(want) ? TIMEOUT.red : TIMEOUT.green);

/** Such a trap is red only once its action has healed and run, which takes a busy machine longer than a refusal. */
const isDisproved = (why) => [why].flat().every((reason) => /unproven|was stopped/.test(reason));

const actionTimeoutOf = (want, why) => (isDisproved(why) ? TIMEOUT.disproved : timeoutOf(want));

const testOf = ({ id, want, why, test, before = '', details = {}, use = {}, timeout }) => `
test.describe(() => {
  const timeout = isNew ? ${timeout ?? timeoutOf(want)} : ${TIMEOUT.green};
  const expect = baseExpect.configure({ timeout });
  const actionTimeout = isNew ? ${timeout ?? actionTimeoutOf(want, why)} : timeout;
  test.use({ actionTimeout, navigationTimeout: 30000, ...${JSON.stringify(use)} });
  test(${JSON.stringify(id)}, ${JSON.stringify(details)}, async ({ page, context }) => {
    test.fail(isNew && ${want === 'red'});
    ${before}
    await page.goto('/${id}/');
    ${test}
  });
});`;
