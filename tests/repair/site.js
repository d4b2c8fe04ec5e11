import { startServer } from '../support/server.js';

const SCRIPT = `<script>
  const say = (text) => { document.querySelector('[role=status]').textContent = text; };
  const send = (call, text = 'Done') => fetch(location.pathname + '/api/' + call, { method: 'POST' }).then(() => say(text));
</script>`;

export const button = (attributes, name, call, text = 'Done') =>
  `<button ${attributes} onclick="send('${call}', '${text}')">${name}</button>`;

export const said = (text = 'Done') => `await expect(page.getByRole('status')).toHaveText('${text}');`;

/** A test that opens the screen of its own name. */
export const scenario = (name, ...lines) =>
  `test('${name}', async ({ page }) => {\n${[`await page.goto('/${name}');`, ...lines].map((line) => `  ${line}\n`).join('')}});\n`;

export const spec = (...parts) => [`import { expect, test } from '@playwright/test';\n`, ...parts].join('\n');

/** Steps that are meant to fail do so soon. A very busy machine needs more. */
export const DEADLINE_MS = Number(process.env.STEP_DEADLINE_MS ?? 2_000);

export const QUICK = { timeout: 60_000, expect: { timeout: DEADLINE_MS }, use: { actionTimeout: DEADLINE_MS + 500 } };

/** `screens` maps a name to its markup in each release, or to a function of the release. Set `site.release`. */
export async function startSite(screens, pages = {}) {
  const site = await startServer({
    ...pages,
    '*': ({ path, method, query }) => {
      if (method === 'POST') return { status: Number(query.status ?? 200), json: {} };
      const screen = screens[path.slice(1)];
      if (!screen) return { status: 404 };
      const body = typeof screen === 'function' ? screen(site.release) : (screen[site.release] ?? screen.at(-1));
      return `<!doctype html><html lang="en"><title>App</title>${SCRIPT}<main>${body}</main><p role="status"></p>`;
    },
  });
  site.release = 0;
  site.writes = () => site.requests.filter(({ method }) => method === 'POST').map(({ path }) => path);
  return site;
}
