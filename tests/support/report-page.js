import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';

const AXE = readFileSync(createRequire(import.meta.url).resolve('axe-core/axe.min.js'), 'utf8');

/** The report in a new page, with what the page logged and requested. */
export async function openPage(browser, url, options) {
  const page = await browser.newPage(options);
  const [problems, requests] = [[], []];
  page.on('pageerror', (error) => problems.push(error.message));
  page.on('console', (message) => problems.push(message.text()));
  page.on('request', (each) => requests.push(each.url()));
  await page.goto(url);
  await page.evaluate(AXE);
  const rows = page.getByRole('navigation', { name: 'Entries' }).getByRole('link');
  const violations = () =>
    page.evaluate(async () =>
      (await axe.run({ resultTypes: ['violations'] })).violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
    );
  return { page, rows, detail: page.getByRole('article'), violations, problems, requests };
}

/** Runs `report --open` until `stop` is called. */
export async function serveReport(project) {
  const serving = project.cli(['report', '--open']);
  const url = await new Promise((resolve, reject) => {
    serving.child.stderr.on('data', (text) => /http:\S+/.test(text) && resolve(new URL(/http:\S+/.exec(text)[0])));
    serving.then(({ output }) => reject(new Error(output)), reject);
  });
  return { url, stop: () => serving.child.kill() };
}
