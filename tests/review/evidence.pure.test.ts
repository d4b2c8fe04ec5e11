import { PLACES, testOutcomes } from './support.js';

const click = `await page.getByRole('button', { name: 'Send' }).click();`;
const sent = `await expect(page.getByRole('status')).toHaveText('Sent');`;
const noAlert = `await expect(page.getByRole('alert')).toBeHidden();`;
const sleep = (ms) => `await page.waitForTimeout(${ms});`;
const listen = `const errors = []; page.on('console', (m) => { if (m.type() === 'error') errors.push(m.text()); });`;
const noErrors = 'expect(errors).toEqual([]);';
const errors = listen + click + sent + noErrors;
const counted = `let posts = 0; page.on('request', () => { posts++; }); ${click}${sent} expect(posts).toBe(1);`;
const kept = (empty, add, size) =>
  `const seen = ${empty}; page.on('response', (r) => { if (r.status() >= 400) ${add}; }); ${click}${sent} expect(${size}).toBe(0);`;
const routed = `let calls = 0; await page.route('/api', (route) => { calls += 1; return route.continue(); }); ${click}${sent} expect(calls).toBe(1);`;
const pay = (amount) => `await page.getByRole('button', { name: 'Pay ${amount}' }).click();${sent}`;
const seeded = `const user = await db.user.create({ data: { name: 'Ada', age: 1 } }); await expect(page).toHaveTitle(user.name);`;
const more = `await page.getByText('Undo').click(); await expect(page.getByRole('status')).toHaveText('Undone');`;

// Each is [name, statements, what is replaced in them, by what].
const EDITS = {
  'blocked assertion': [
    ['a listener drops some errors', errors, `'error')`, `'error' && !m.text().includes('500'))`],
    ['a listener returns early', errors, '{ if', `{ if (/500/.test(m.text())) return; if`],
    ['errors emptied before the check', errors, noErrors, `errors.length = 0; ${noErrors}`],
    ['a counter stops counting', counted, 'posts++', 'if (posts < 1) posts++'],
    ['a counter is reset', counted, sent, `posts = 0; ${sent}`],
    [
      'case in a name that must match exactly',
      `await page.getByText('Done', { exact: true }).waitFor();`,
      'Done',
      'done',
    ],
    ['a field of a record that a check reads', seeded, `'Ada'`, `''`],
    ['errors filtered at the check', errors, 'expect(errors)', `expect(errors.filter((e) => !e.includes('500')))`],
    ['errors taken out', errors, noErrors, `errors.pop(); ${noErrors}`],
  ],
  'review flow': [
    ['a new listener that acts', click + sent, click, `page.on('response', () => page.reload()); ${click}`],
    ['a listener hears once', errors, 'page.on', 'page.once'],
    ['a listener is taken off', errors, click, `page.removeAllListeners('console'); ${click}`],
    ['a listener starts late', errors, listen + click, click + listen],
    ['errors copied early', errors, sent + noErrors, `const copy = [...errors]; ${sent} expect(copy).toEqual([]);`],
    ['errors checked before the answer', errors, sent + noErrors, noErrors + sent],
    ['an absence checked before the answer', click + sent + noAlert, sent + noAlert, noAlert + sent],
    ['an absence loses its sleep', click + sleep(900) + noAlert, sleep(900), ''],
    ['an absence gets a shorter sleep', click + sleep(900) + noAlert, '900', '9'],
    ['an absence moves ahead of its sleep', click + sleep(900) + noAlert, sleep(900) + noAlert, noAlert + sleep(900)],
    ['a sleep is no longer awaited', click + sleep(900) + noAlert, 'await page.waitF', 'page.waitF'],
    [
      'a sleep by a timer is lost',
      `${click} await new Promise((r) => setTimeout(r, 900)); ${noAlert}`,
      /await new.*900\)\);/,
      '',
    ],
    ['errors lose their sleep', listen + click + sleep(900) + noErrors, sleep(900), ''],
    ['a text that must stay loses its sleep', sent + click + sleep(900) + sent, sleep(900), ''],
    ['a step between old checks', click + sent + noAlert, noAlert, `await page.reload(); ${noAlert}`],
    ['an appended step that ends the process', click + sent, sent, `${sent} process.exit(0);`],
  ],
  'review skip': [['an appended skip', click + sent, sent, `${sent} test.skip();`]],
  'review locator': [
    ['an amount in Arabic digits', pay('٢٠'), '٢٠', '٢٠٠'],
    ['an amount in Devanagari digits', pay('२०'), '२०', '९०'],
    ['an amount in full-width digits', pay('２０'), '２０', '２００'],
    ['an amount in Chinese numerals', pay('二十'), '二十', '二百'],
    [
      'a label made loose',
      `await page.locator('[aria-label="Save"]').click();`,
      /locator\(.*'\)/,
      `getByLabel('Save')`,
    ],
  ],
  'review data': [
    ['a field of a record that no check reads', seeded, 'age: 1', 'age: 2, admin: false'],
    ['a set takes less', kept('new Set()', 'seen.add(r.url())', 'seen.size'), '400', '600'],
    ['a map takes less', kept('new Map()', 'seen.set(r.url(), 1)', 'seen.size'), '400', '600'],
    ['an object takes less', kept('{}', 'seen[r.url()] = 1', 'Object.keys(seen).length'), '400', '600'],
    ['a listener hears another event', errors, `'console'`, `'crash'`],
  ],
  'review assertion': [
    ['a field takes less', kept('{ n: 0 }', 'seen.n++', 'seen.n'), '400', '600'],
    ["a route's counter is capped", routed, 'calls += 1', 'calls = Math.min(calls + 1, 1)'],
    ['a counter is set, not raised', counted, 'posts++', 'posts = 1'],
  ],
  automatic: [
    [
      'a listener with other names',
      errors,
      /\(m\) => .*\}\);(?=await page)/,
      `(line) => { if (line.type() === 'error') errors.push(line.text()); });`,
    ],
    ['a no-break space in an expected text', sent.replace('Sent', 'All sent'), 'All ', 'All\u00a0'],
    [
      'a check of a promise made real',
      `expect(page.locator('#a').isChecked()).toBeTruthy();`,
      /.*/,
      `await expect(page.locator('#a')).toBeChecked();`,
    ],
    ['a listener that only collects', click + sent, click + sent, errors],
    ['case in a name that need not match exactly', `await page.getByText('All Done').waitFor();`, 'Done', 'done'],
    ['a sleep before a check that waits', click + sleep(900) + sent, sleep(900), ''],
    ['steps and checks appended', click + sent, sent, sent + more],
    [
      'a label respelled',
      `await page.locator('[aria-label="Save"]').click();`,
      /locator\(.*'\)/,
      `getByLabel('Save', { exact: true })`,
    ],
  ],
};

const inPlaces = ([name, body, from, to]) =>
  Object.entries(PLACES).map(([where, place]) => {
    if (body.replace(from, to) === body) throw new Error(`"${name}" changes nothing`);
    return [`${name}, ${where}`, place(body), place(body.replace(from, to))];
  });

testOutcomes(Object.fromEntries(Object.entries(EDITS).map(([expected, edits]) => [expected, edits.flatMap(inPlaces)])));
