import { expect, test } from 'vitest';
import { NO_PICK } from '../../src/model/trial.ts';
import { getsFurther, optionalSlots, suspectsIn } from '../../src/triage/backtracking.ts';

const guess = (slot, more) => ({
  key: slot,
  slot,
  kind: 'action',
  pick: 0,
  outcome: 'passed',
  hasMemory: false,
  ...more,
});
const step = (slot, more) => ({ key: slot, slot, action: 'click', ...more });
const run = (status, seen) => {
  const error = status === 'passed' ? undefined : 'It failed';
  const observed = { error, steps: [], trials: [], aborted: [], failedRequests: [], ...seen };
  return { status, records: [{ observed }] };
};
const suspects = (seen, others = []) => suspectsIn(run('failed', seen), others).map(({ slot }) => slot);

test('a guess that went wrong is taken back first, and then the latest', () => {
  const trials = [guess('open'), guess('pick', { outcome: 'effect-lost' }), guess('save')];
  expect(suspects({ trials })).toEqual(['pick', 'save', 'open']);
});

test('the subject of a check is never taken back', () => {
  expect(suspects({ trials: [guess('total', { kind: 'check', outcome: 'check-failed' })] })).toEqual([]);
});

test('a guess stands where its effect, another test or a server error speaks for it', () => {
  const trials = [guess('open')];
  expect(suspects({ trials: [guess('open', { hasMemory: true })] })).toEqual([]);
  expect(suspects({ trials }, [run('passed', { trials })])).toEqual([]);
  expect(suspects({ trials, failedRequests: [{ request: 'POST /rota', status: 500 }] })).toEqual([]);
});

test('a stopped write speaks against a guess only where memory knows another effect', () => {
  const stopped = (hasMemory) => suspects({ trials: [guess('save', { outcome: 'stopped', hasMemory })] });
  expect([stopped(true), stopped(false)]).toEqual([['save'], []]);
});

test('steps after a guess that went wrong are no progress', () => {
  const steps = ['open', 'pick', 'save'].map((slot) => step(slot));
  const astray = run('failed', { steps, trials: [guess('pick', { outcome: 'stopped' })] });
  const short = run('failed', { steps: steps.slice(0, 2) });
  expect([getsFurther(short, astray), getsFurther(astray, short), getsFurther(run('passed'), short)]).toEqual([
    true,
    false,
    true,
  ]);
});

test('nothing is tried for a step that its test went on without', () => {
  const steps = [step('banner', { failed: true }), step('save', { failed: true })];
  expect(optionalSlots([run('failed', { steps, stuck: steps[1] })])).toEqual({ banner: NO_PICK });
});
