// Records as the engine writes them, for histories that would take weeks to run.
const DAY_MS = 86_400_000;
const NOW = Date.now();

export const daysAgo = (days) => new Date(NOW - days * DAY_MS).toISOString();

const locator = (selector) => [{ method: 'locator', args: [selector] }];
const byRole = (name) => [{ method: 'getByRole', args: ['button', { name }] }];

function brokenStep({ selector, name = 'Save', line = 3, file = 'pages/form.js', path = '/settings' }) {
  const at = { file, line, column: 5 };
  const button = { tag: 'button', role: 'button', name, sections: ['Profile'] };
  return {
    key: { phase: 'body', action: 'click', locator: locator(selector), occurrence: 0 },
    kind: 'action',
    locator: [{ ...locator(selector)[0], at }],
    createdAt: at,
    usedAt: at,
    remembered: { ...button, classes: ['btn', 'btn-primary'], screen: { path } },
    effect: { writes: [{ method: 'POST', path: '/api/save' }] },
    present: { ...button, classes: ['action'] },
    ruledOut: [{ element: { ...button, name: `${name} all` }, reason: 'name-conflicts' }],
  };
}

export const heal = (selector, { id = `heal${selector.replace(/\W/g, '')}`, ...rest } = {}) => ({
  ...brokenStep({ selector, ...rest }),
  id,
  better: byRole(rest.name ?? 'Save'),
  allowedBecause: 'same role, same name, same context',
  proven: true,
  proof: 'sent POST /api/save',
  tookMs: 300,
  cache: { key: id, signature: id },
});

/** With an `id`, it carries a proposal. */
export const refusal = (selector, { id, ...rest } = {}) => ({
  ...brokenStep({ selector, ...rest }),
  reason: id ? 'name-differs' : 'name-conflicts',
  proposal: id && { id, better: byRole('Sign in'), reason: 'the name is different' },
});

export const record = (title, days, fields = {}) => ({
  version: 1,
  run: `run-${days}`,
  file: 'form.spec.js',
  titles: [title],
  variant: '1280x720 en-US',
  retry: 0,
  finishedAt: daysAgo(days),
  passed: !fields.refusals,
  relearns: false,
  learnt: [],
  heals: [],
  refusals: [],
  warnings: [],
  ...fields,
});

/** A verdict as `mendwright heal` stores it. */
export const failure = (title, verdict, { evidence, ...fields } = {}) => ({
  file: 'form.spec.js',
  titles: [title],
  title,
  project: '',
  line: 1,
  verdict,
  confidence: 'high',
  summary: 'Saving now fails with 500.',
  cause: title,
  oracle: { kind: 'last-green-run' },
  evidence: { failedRequests: [], consoleErrors: [], pageErrors: [], ...evidence },
  patches: [],
  ...fields,
});

export const HOSTILE =
  '</script><img src=x onerror="window.hacked=1"><!-- `x` [a](http://example.com) @team | \n::error::%0A \u001b[31m\u202e$&';
