// The results of runs that `heal` starts, as plain data, for rules that need no browser.
import { keyText } from '../../src/match/align.js';
import { link, printChain } from '../../src/model/chain.js';
import { record } from './records.js';

const KINDS = { click: 'action', fill: 'action', toBeVisible: 'presence', toBeHidden: 'absence', count: 'probe' };

export function ranStep(action, selector) {
  const locator = typeof selector === 'string' ? [link('locator', selector)] : selector;
  const key = keyText({ phase: 'body', action, locator, occurrence: 0 });
  return { key, action, kind: KINDS[action] ?? 'check', locator, lasting: printChain(locator), screen: '/settings' };
}

/** What a trial made of a step. With a `backing`, the step ran on a candidate. */
export const trial = (step, outcome, { backing, doubts = [], ...fields } = {}) => ({
  ...step,
  slot: step.lasting,
  hasMemory: true,
  sought: 'button "Save"',
  candidates: backing ? [{ id: 'a', element: 'button "Store"', score: 0.8, backing, evidence: [], doubts }] : [],
  pick: backing ? 0 : undefined,
  outcome,
  reason: 'name-differs',
  stopped: [],
  screen: 'as-remembered',
  ...fields,
});

/** It has failed if it has an `error`. Other fields are those of `Observed`. */
export function run({ heals = [], refusals = [], result = {}, ...seen } = {}) {
  const observed = {
    steps: seen.stuck ? [seen.stuck] : [],
    failedRequests: [],
    consoleErrors: [],
    pageErrors: [],
    alerts: [],
    writes: [],
    locators: {},
    trials: [],
    aborted: [],
    missingSteps: [],
    ...seen,
  };
  return {
    file: 'form.spec.js',
    titles: ['saves'],
    project: '',
    line: 2,
    column: 1,
    status: seen.error ? 'failed' : 'passed',
    isKnownBug: false,
    annotations: [],
    error: seen.error,
    records: [record('saves', 0, { heals, refusals, observed })],
    ...result,
  };
}

/** A test that ran twice; the same way both times, unless `again` is given. */
export const facts = (first, fields = {}) => ({
  first,
  again: first,
  usualErrors: [],
  lostWrites: [],
  hasNewWrite: false,
  wasGreen: true,
  replacements: [],
  ...fields,
});

export const mismatch = (matcher, expected, received) =>
  `Error: expect(locator).${matcher}(expected) failed\n\nLocator: locator('h1')\nExpected: ${expected}\nReceived: ${received}\nTimeout: 5000ms`;

export const NOT_FOUND =
  'Error: expect(locator).toBeVisible() failed\n\nLocator: locator("p")\nExpected: visible\nError: element(s) not found';

export const TIMED_OUT = 'TimeoutError: locator.click: Timeout 5000ms exceeded.';
