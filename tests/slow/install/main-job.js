import { posix } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { startServer } from '../../support/server.js';
import { typed } from '../../install/packages.js';
import { CHANGED, GREEN } from '../../install/suite.js';

const NPX = ['npm', 'exec', '--no', '--'];

/**
 * Someone in a terminal at the root of `project`, with the app of `suite.js` running. `launcher` starts an installed
 * program, and `config` is what they pass to `-c`.
 */
export async function sitDown(project, config, [launcher, ...prefix] = NPX) {
  const server = await startServer(GREEN);
  onTestFinished(() => server.close());
  const exec = (args, env) => typed(project, launcher, [...prefix, ...args], { BASE_URL: server.url, ...env });
  return {
    server,
    exec,
    inSuite: (file) => posix.join(posix.dirname(config), file),
    project,
    mendwright: (...args) => exec(['mendwright', ...args, '-c', config]),
    async runSuite() {
      const env = { PLAYWRIGHT_JSON_OUTPUT_FILE: project.path('results.json') };
      project.write({ 'results.json': null });
      const { output } = await exec(['playwright', 'test', '-c', config, '--reporter=line,json'], env);
      expect(project.exists('results.json'), output).toBe(true);
      const report = JSON.parse(project.read('results.json'));
      const specs = report.suites.flatMap((suite) => suite.specs);
      const results = Object.fromEntries(specs.map(({ title, tests }) => [title, tests[0].results[0]]));
      return { ...results, output, playwright: report.config.version };
    },
  };
}

/** Sets the suite up with `init`, records it, and sees a drift heal and a bug stay red. Gives the versions that ran. */
export async function expectMainJob({ server, mendwright, runSuite, project, inSuite }) {
  expect((await mendwright('init')).output).toContain('added withMendwright');
  const green = await runSuite();
  expect([green.drift?.status, green.bug?.status], green.output).toEqual(['passed', 'passed']);
  expect(project.exists(inSuite('.mendwright/memory'))).toBe(true);

  Object.assign(server, { pages: CHANGED, requests: [] });
  const { drift, bug, output, playwright } = await runSuite();
  expect([drift.status, bug.status], output).toEqual(['passed', 'failed']);
  expect(drift.annotations.map(({ type }) => type)).toEqual(['node', 'healed', 'healed']);
  expect(bug.error.message).toContain('mendwright: did not heal');
  expect(bug.errors.map(({ location }) => location.line)).toEqual([9]);
  expect(server.requests.filter(({ method }) => method === 'POST').map(({ path }) => path)).toEqual(['/save']);
  return { playwright, node: drift.annotations[0].description };
}
