import { startServer } from '../support/server.js';

const SCRIPT = `<script>
  const say = (text) => { document.querySelector('[role=status]').textContent = text; };
  const send = (path, text) => fetch('/api/' + path, { method: 'POST' }).then(() => say(text));
</script>`;

/**
 * `hook` gives the id or class that the tests go by. A redesign renames every one, and only respells the
 * one that a test checks.
 */
const screens = (hook) => ({
  '/profile': `<h1>Profile</h1>
    <label>Name <input id="${hook('name')}"></label>
    <label>Plan <select id="${hook('plan')}"><option>Free</option><option>Team</option></select></label>
    <button id="${hook('save')}" onclick="send('profile', 'Saved')">Save</button>
    <button id="${hook('reset')}" onclick="send('reset', 'Reset')">Reset</button>`,
  '/invoices': `<h1>Invoices</h1>
    <table><tr><th>Customer</th><th>Amount</th><th>Action</th></tr>${[
      ['Ada', '£54'],
      ['Bob', '£75'],
    ]
      .map(
        ([name, amount]) => `<tr><td>${name}</td><td class="${hook('amount')}">${amount}</td>
          <td><button class="${hook('remind')}" onclick="send('remind', 'Reminded ${name}')">Remind</button></td></tr>`,
      )
      .join('')}</table>
    <a id="${hook('export')}" href="/invoices.csv" download>Export</a>
    <a id="${hook('profile')}" href="/profile">Your profile</a>`,
  '/account': `<h1>Account</h1><button onclick="send('close', 'Closed')">Close account</button>`,
  '/news': `<h1>News</h1><button id="${hook('join')}" onclick="send('join', 'Subscribed')">Subscribe</button>`,
  '/total': '<h1>Total</h1><p id="total">£0</p>',
});

/** The app that the frozen samples were made from. Set `site.redesigned`. */
export async function startSite() {
  const site = await startServer({
    '/invoices.csv': { body: 'Ada,54\n', headers: { 'content-type': 'text/csv' } },
    '*': ({ method, path }) => {
      if (method === 'POST') return { json: {} };
      const body = screens((name) => (!site.redesigned ? name : name === 'amount' ? 'Amount' : `new-${name}`))[path];
      return `<!doctype html><html lang="en"><title>Billing</title>${SCRIPT}<main>${body}</main><p role="status"></p>`;
    },
  });
  site.writes = () => site.requests.filter(({ method }) => method === 'POST').map(({ path }) => path);
  return site;
}
