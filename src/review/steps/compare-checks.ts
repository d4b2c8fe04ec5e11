import { list, rootOf, within, type Fact } from '../../source/fact.js';
import { linksOf } from '../../source/locator.js';
import { FAILED, isCaught, PLAYWRIGHT_EXPECT, RESET } from '../../source/step.js';
import { changed, longer, shorter, stronger, unresolved, weaker, type Observation } from '../findings/finding.js';
import {
  changedOptions,
  compareTimeouts,
  EXPECT_TIMEOUT,
  isTolerance,
  isToleranceTighter,
  TEST_TIMEOUT,
} from './compare-limits.js';
import {
  compareLocators,
  isSameLocator,
  noLongerStrict,
  likenessOf,
  ownTraits,
  textsIn,
  type Recall,
} from './compare-locators.js';
import { differences, isConstant, isLocatorDifference, sitesOfNew } from './differences.js';
import { checksCollected } from './early-checks.js';
import { guardChanges, isOnce, plainStep, readsOnce, takesFirst, type PlainStep } from './plain-step.js';
import { cannotFail, implies, isAbsenceCheck, isPresenceCheck, isWholePage } from './strength.js';

type Rule = (before: PlainStep, after: PlainStep, recall: Recall) => readonly Observation[];

const notAwaited: Rule = (before, after) =>
  after.pending > 0 && before.pending === 0
    ? [weaker('The check is no longer awaited, so the test can end before it fails.')]
    : [];

const guarded: Rule = (before, after, recall) => {
  const { lost, gained } = guardChanges(before, after);
  const otherList = weaker(
    'The list that the check goes through changed, so a fault in an old entry could go unnoticed.',
  );
  if (lost.some(({ name, parts }) => name === 'each' && parts[0]?.form === 'array') && gained.length === 0)
    return [otherList];
  if (gained.length === 0) return lost.length > 0 ? [stronger('The check now runs, and counts, in more cases.')] : [];
  if (isCaught(gained)) return [weaker('A failure of the check is now caught, so it cannot fail the test.')];
  const found = differences(list(lost), list(gained));
  if (found.every(isLocatorDifference))
    return found.map((each) => compareLocators(each.before, each.after, 'subject', recall));
  if (gained.some(({ text }) => text === FAILED.text)) return [weaker('The check now runs only after an error.')];
  return [lost, gained].every((guards) => guards.some(({ name }) => name === 'each'))
    ? [otherList]
    : [weaker('The check now depends on another condition, so it may not run.')];
};

const madeVacuous: Rule = (before, after) =>
  cannotFail(after) && !cannotFail(before) ? [weaker('The check now passes whatever the product does.')] : [];

const otherExpect: Rule = ({ via: before }, { via: after }) => {
  if (!before || !after || before.text === after.text || after.text === PLAYWRIGHT_EXPECT.text) return [];
  if (after.form === 'name') return [unresolved(`\`expect\` now comes from ${after.text}, which could not be read.`)];
  if (before.form === 'name') return [weaker("The matcher is now the project's own, so it may pass anything.")];
  const sites = [after.parts[1]?.site];
  return [{ ...unresolved('The code of the matcher changed, so it may pass what it used to fail.'), sites }];
};

const expectation: Rule = (before, after, recall) => {
  if (implies(after, before)) return implies(before, after) ? [] : [stronger('The check is stricter.')];
  if (before.negated !== after.negated && before.name === after.name)
    return [weaker('The check is negated, so it passes on what used to be a failure.')];
  if (
    before.name === 'toBeVisible' &&
    !before.negated &&
    !after.negated &&
    /^to(HaveText|ContainText|HaveValue)$/.test(after.name)
  ) {
    return [unresolved('The check asks for a value now, but passes on a hidden element too.')];
  }
  if (before.name !== after.name)
    return [weaker('The new matcher does not cover the old one, so what that caught could go unnoticed.')];
  const found = differences(list(before.args), list(after.args));
  if (found.every(isLocatorDifference))
    return found.map((each) => compareLocators(each.before, each.after, 'subject', recall));
  const isOutOfSight = (value: Fact): boolean => rootOf(value).name.startsWith('./');
  const observation = found.every((each) => isOutOfSight(each.before) || isOutOfSight(each.after))
    ? unresolved('The expected value comes from a file that could not be read, so it may have changed.')
    : weaker('The expected value changed, so a wrong result could now pass.');
  return [{ ...observation, sites: sitesOfNew(before.args, after.args) }];
};

const locatorSubject: Rule = (before, after, recall) => {
  if (before.target.form !== 'link' || after.target.form !== 'link' || before.target.text === after.target.text)
    return [];
  const located = compareLocators(before.target, after.target, 'subject', recall, takesFirst(before));
  if (isSameLocator(before.target, after.target)) return [located];
  const sites = located.sites ?? [];
  const alternatives = (step: PlainStep): number =>
    linksOf(step.target).links.filter(({ method }) => method === 'or').length;
  const isAbsence = isAbsenceCheck(before);
  if (isPresenceCheck(before)) {
    const [oldTexts, newTexts] = [textsIn(before.target), textsIn(after.target)];
    const lost = oldTexts.filter((text) => !newTexts.includes(text));
    const isReplaced = lost.length > 0 && newTexts.some((text) => !oldTexts.includes(text));
    const isNowAsserted = after.args.some(({ value }) => lost.includes(String(value)));
    if (
      isReplaced ||
      (!isAbsence && !isNowAsserted && textsIn(before.target, true).some((text) => lost.includes(text)))
    ) {
      const message = 'The text that the check looks for changed, so a wrong or missing text could go unnoticed.';
      return [{ ...weaker(message), sites }];
    }
    if (!isAbsence && alternatives(after) > alternatives(before))
      return [{ ...weaker('The check now accepts another element in place of the one that it asked for.'), sites }];
  }
  if (!after.negated && isWholePage(after.target) && !isWholePage(before.target)) {
    return [{ ...weaker('The check now looks at the whole page, where almost anything can satisfy it.'), sites }];
  }
  const likeness = likenessOf(before.target, after.target, takesFirst(before));
  const isSingle =
    !isAbsence && !after.negated && !after.name.startsWith('toHaveCount') && after.args[0]?.form !== 'array';
  // A value check that picks its element by a new text or state may pick the one that passes.
  const picksAnew =
    !isPresenceCheck(after) &&
    (textsIn(after.target).length > textsIn(before.target).length ||
      ownTraits(after.target) > ownTraits(before.target));
  return likeness.narrower && isSingle && !picksAnew
    ? [{ ...stronger('The check asks more of its element.'), sites }]
    : [located];
};

const FALLBACKS = ['||', '??', 'maybe'];
const COMPARISONS = /^([<>]=?|[=!]==?|includes|startsWith|endsWith|test|match|!)$/;

const computedSubject: Rule = (before, after, recall) => {
  const [old, now] = [before.target, after.target];
  if (old.text === now.text || (old.form === 'link' && now.form === 'link')) return [];
  const found = differences(old, now);
  const sites = sitesOfNew([old], [now]);
  if (found.every(isLocatorDifference))
    return found.map((each) => compareLocators(each.before, each.after, 'subject', recall));
  if (checksCollected(before)) {
    const count = (value: Fact, fits: (part: Fact) => boolean): number => within(value).filter(fits).length;
    const gains = (fits: (part: Fact) => boolean): boolean => count(now, fits) > count(old, fits);
    const dropsMore = gains(({ text }) => text === RESET.text) || gains(({ form }) => form === 'operator');
    const message = 'The evidence for the check is collected in another way, so some of it may never reach the check.';
    return [{ ...(dropsMore ? weaker : unresolved)(message), sites }];
  }
  const escapes = (value: Fact): number =>
    within(value).flatMap(({ form, name, parts }) =>
      form === 'choice' || (form === 'operator' && FALLBACKS.includes(name)) ? parts : [],
    ).length;
  if (escapes(now) > escapes(old))
    return [{ ...weaker('The value under check now has a fallback or a filter, which can hide a wrong one.'), sites }];
  const holdsExpectation = within(old).some(
    ({ name, parts }) =>
      COMPARISONS.test(name) && parts.some((part) => found.some((each) => each.before === part && isConstant(part))),
  );
  if (holdsExpectation || (COMPARISONS.test(old.name) && COMPARISONS.test(now.name) && old.name !== now.name)) {
    return [{ ...weaker('The comparison inside the check changed, so a wrong result could now pass.'), sites }];
  }
  return [{ ...unresolved('The check looks at another value, so a fault in the old one could go unnoticed.'), sites }];
};

const madeOnce: Rule = (before, after) =>
  isOnce(after) && !isOnce(before)
    ? [weaker('The check now runs once for all tests, so it misses what each one does.')]
    : [];

const options: Rule = (before, after) =>
  changedOptions(before.options, after.options).flatMap((name) => {
    const [old, now] = [before.options.get(name), after.options.get(name)];
    if (name === 'timeout') return compareTimeouts(old, now, after.via ? EXPECT_TIMEOUT : TEST_TIMEOUT);
    if (name === 'strict') return now ? noLongerStrict('subject') : [];
    if (name === 'soft')
      return now
        ? changed('flow', 'The check is now soft, so the test goes on acting after it fails.')
        : stronger('The check is no longer soft.');
    if (['poll', 'intervals', 'polling', 'waitUntil'].includes(name))
      return now
        ? longer('The check now retries or waits in another way, so a late or flickering result could pass.')
        : shorter('The check waits less.');
    if (name === '...') return unresolved('The options of the check could not be resolved.');
    const isTighter = isTolerance(name)
      ? isToleranceTighter(name, old, now)
      : !now && (name === 'mask' || (name === 'ignoreCase' && !after.negated));
    if (isTighter) return stronger('The check is stricter.');
    const message = `The check's \`${name}\` changed, so a difference that used to fail could now pass.`;
    return { ...weaker(message), sites: [now?.site] };
  });

const expectBecameWait: Rule = (before, after) =>
  before.via && !after.via && !after.options.has('timeout')
    ? [longer("The check became a wait, which may take the test's whole timeout.")]
    : [];

const stoppedRetrying: Rule = (before, after) =>
  readsOnce(after.written) && before.written.target.form === 'link'
    ? [unresolved('The check now reads the page once and does not retry, so its result depends on timing.')]
    : [];

const RULES: readonly Rule[] = [
  notAwaited,
  guarded,
  madeOnce,
  madeVacuous,
  otherExpect,
  expectation,
  locatorSubject,
  computedSubject,
  options,
  expectBecameWait,
  stoppedRetrying,
];

/** `expect(box.isChecked()).toBeTruthy()` tests only that there is a promise, so the check that it meant loses nothing. */
function checksWhatWasMeant({ written }: PlainStep, after: PlainStep): boolean {
  const [read] = written.target.parts;
  if (written.target.name !== 'promise' || written.name !== 'toBeTruthy' || written.negated || !read) return false;
  return plainStep({ ...written, target: read }).core === after.core;
}

export function compareChecks(before: PlainStep, after: PlainStep, recall: Recall): Observation[] {
  if (checksWhatWasMeant(before, after)) return [stronger('The check can now fail.')];
  const found = RULES.flatMap((rule) => rule(before, after, recall));
  const isWeaker = ({ change }: Observation): boolean => change.kind === 'assertion' && change.direction === 'weaker';
  // One reason is enough to block a check, and the first is the most basic.
  const blocking = found.find(isWeaker);
  return blocking ? [blocking, ...found.filter(({ change }) => change.kind === 'wait')] : found;
}
