import { startServer } from '../support/server.js';

const BALANCES = { Ada: '£120.50', Bob: '£75.00', Cyd: '£9.99' };

/** A small accounts site. `site.changes` switches on what a later day might bring. */
export async function startAccountsSite() {
  const layout = (title, body) => {
    const { restyled } = site.changes;
    const html = `<!doctype html><html lang="en"><title>${title}</title><nav><a href="/">Home</a> <a href="/help">Help</a></nav><main><h1>${title}</h1>${body}</main>`;
    return restyled ? html.replace(/(id|class|for)="(\w+)"/g, '$1="$2-v2"').replace(/#(\w+)'/g, "#$1-v2'") : html;
  };
  const home = () => {
    const { show = 'Show balance', stamp = 'Mark as seen', label = 'Balance', dead, rebuilt } = site.changes;
    if (rebuilt)
      return layout(
        'Welcome',
        '<p>Pick a workspace to begin.</p><button>Europe</button> <button>Americas</button> <select aria-label="Team"><option>Red</select>',
      );
    return layout(
      'Accounts',
      `<label for="who">Customer</label> <input id="who">
      <button id="stamp">${stamp}</button> <button id="show">${show}</button> <button id="close">Close account</button>
      <dl><dt>Credit limit</dt><dd id="limit">£500.00</dd><dt>${label}</dt><dd id="balance">£0.00</dd></dl>
      <script>
        const $ = (selector) => document.querySelector(selector);
        $('#stamp').onclick = () => fetch('/api/seen', { method: 'POST' });
        $('#close').onclick = () => fetch('/api/close', { method: 'POST' });
        $('#show').onclick = async () => {
          if (${Boolean(dead)}) return;
          const answer = await fetch('/api/balance?of=' + $('#who').value);
          if (answer.ok) $('#balance').textContent = await answer.json();
        };
      </script>`,
    );
  };
  const site = await startServer({
    '/': () => site.changes.home ?? home(),
    '/api/balance': ({ query }) => site.changes.api ?? { json: BALANCES[query.of] },
    'POST /api/seen': { json: {} },
    'POST /api/close': { json: {} },
  });
  site.changes = {};
  site.count = (path) => site.requests.filter((request) => request.method === 'POST' && request.path === path).length;
  return site;
}
