import { list, literal, type Fact } from '../../source/fact.js';
import { SENTENCE } from '../../source/playwright/sentences.js';
import { CAUGHT, isCaught } from '../../source/step.js';
import { changed, longer, shorter, type Observation } from '../findings/finding.js';
import { changedOptions, compareTimeouts, isNoHigher, TEST_TIMEOUT } from './compare-limits.js';
import { compareLocators, noLongerStrict, type Recall } from './compare-locators.js';
import { differences, isLocatorDifference, sitesOfNew } from './differences.js';
import { guardChanges, isOnce, takesFirst, type PlainStep } from './plain-step.js';

type Rule = (before: PlainStep, after: PlainStep, recall: Recall) => readonly Observation[];

/** A locator inside a value or a condition is read, not acted on, so even a narrower one changes what happens. */
function compareFacts(before: Fact, after: Fact, recall: Recall, otherwise: Observation): Observation[] {
  const found = differences(before, after);
  const useOf = (part: Fact): 'action' | 'subject' =>
    before.form === 'array' && before.parts.includes(part) ? 'action' : 'subject';
  if (found.every(isLocatorDifference))
    return found.map((each) => compareLocators(each.before, each.after, useOf(each.before), recall));
  return [{ ...otherwise, sites: sitesOfNew([before], [after]) }];
}

const method: Rule = (before, after) => {
  const message = `\`${before.name}\` became \`${after.name}\`, so a fault that only the old way meets could go unnoticed.`;
  return before.name === after.name ? [] : [changed('flow', message)];
};

const target: Rule = (before, after, recall) => {
  if (before.target.text !== after.target.text && [before, after].every((step) => step.target.form === 'link'))
    return [compareLocators(before.target, after.target, 'action', recall, takesFirst(before))];
  const isLocator = [before, after].some((step) => step.target.form === 'link');
  const otherwise = isLocator
    ? compareLocators(before.target, after.target, 'action', () => undefined)
    : changed('flow', 'The step now acts on something else.');
  return compareFacts(before.target, after.target, recall, otherwise);
};

const OTHER_LISTENER = changed('data', 'A listener changed, so less of what happens may reach the test.');

const values: Rule = (before, after, recall) => {
  if (before.name !== after.name || list(before.args).text === list(after.args).text) return [];
  if (before.kind === 'wait') {
    const [old = literal(NaN), now = literal(NaN)] = [before.args[0], after.args[0]];
    if (isNoHigher(old, now)) return [shorter('A sleep is shorter.')];
    const message = 'A wait was raised or changed, so a slow or racing page could go unnoticed.';
    return [{ ...longer(message), sites: [now.site] }];
  }
  if (before.target === SENTENCE) return [changed('flow', 'The step was reworded, so it may do something else.')];
  if (before.name === 'on' || before.name === 'once')
    return compareFacts(list(before.args), list(after.args), recall, OTHER_LISTENER);
  const message =
    before.kind === 'mock'
      ? 'A network mock changed, so the test may no longer meet the same answer.'
      : 'The test data changed, so a fault with the old value could go unnoticed.';
  return compareFacts(list(before.args), list(after.args), recall, changed('data', message));
};

const options: Rule = (before, after) =>
  changedOptions(before.options, after.options).flatMap((name) => {
    const [old, now] = [before.options.get(name), after.options.get(name)];
    if (name === 'timeout') return compareTimeouts(old, now, before.name === 'toPass' ? 0 : TEST_TIMEOUT);
    if (name === 'strict') return now ? noLongerStrict('action') : [];
    if (name === 'force')
      return now
        ? longer(
            '`force` skips the checks that a user could reach the element, so a covered or disabled one could go unnoticed.',
          )
        : shorter('The step is no longer forced.');
    if (['delay', 'waitUntil', 'noWaitAfter', 'intervals', 'maxRetries'].includes(name)) {
      return now
        ? longer(`\`${name}\` was added or changed, so a slow or racing page could go unnoticed.`)
        : shorter('The step waits less.');
    }
    const message = `The step's \`${name}\` changed, so it may no longer do the same.`;
    const sites = sitesOfNew(old ? [old] : [], now ? [now] : []);
    return { ...changed(name === 'trial' ? 'flow' : 'data', message), sites };
  });

const guards: Rule = (before, after, recall) => {
  const { lost, gained } = guardChanges(before, after);
  if (gained.length === 0 && (before.kind === 'wait' || lost.every(({ text }) => text === CAUGHT.text))) return [];
  if (before.kind === 'wait' && lost.length === 0) return [];
  const message = isCaught(gained)
    ? 'A failure of the step is now caught, so a missing or dead control could go unnoticed.'
    : 'The step now runs under other conditions, so it may be left out.';
  return compareFacts(list(lost), list(gained), recall, changed('flow', message));
};

const timing: Rule = (before, after) => {
  const isAsync = after.kind !== 'wait' && !['on', 'once', 'off'].includes(after.name);
  if (isAsync && after.pending > 0 && before.pending === 0)
    return [changed('flow', 'The step is no longer awaited, so the test goes on without it.')];
  const message =
    'The step moved between a hook for each test and one for all, so the tests may start from another state.';
  return isOnce(before) === isOnce(after) ? [] : [changed('flow', message)];
};

const RULES: readonly Rule[] = [method, target, values, options, guards, timing];

/** Compares two actions, waits or mocks. */
export const compareActions = (before: PlainStep, after: PlainStep, recall: Recall): Observation[] =>
  RULES.flatMap((rule) => rule(before, after, recall));
