import { compareNames, sameText } from '../../match/names.js';
import { tableOf } from '../../model/table-of.js';
import { fieldsOf, numberOf, stringOf, UNDEFINED, within, type Fact } from '../../source/fact.js';
import { linksOf } from '../../source/locator.js';
import { matches } from '../../source/match-pattern.js';
import { ASYNC_MATCHERS } from '../../source/playwright/methods.js';
import type { Step } from '../../source/step.js';
import { isConstant } from './differences.js';
import type { PlainStep } from './plain-step.js';

const matchesAnything = (value: Fact | undefined): boolean =>
  value?.form === 'regex' && ['a', 'Z/9 é'].every((text) => matches(value, text));

export const isWholePage = (locator: Fact): boolean =>
  within(locator).some((part) => {
    const last =
      part === locator || part.name === 'or'
        ? linksOf(part.name === 'or' ? (part.parts[1] ?? part) : part).links.findLast(
            ({ method }) => !['first', 'last', 'nth'].includes(method),
          )
        : undefined;
    const [argument, options] = last?.args ?? [];
    if (last?.method === 'locator')
      return /(^|, )(html|body|:root|:scope|\*|div|html body)(?=$| ,)/.test(
        stringOf(argument)?.replaceAll(' , ', ' , , ') ?? '',
      );
    if (last?.method === 'getByRole') return ['document', 'generic'].includes(stringOf(argument) ?? '') && !options;
    return last?.method.startsWith('getBy') === true && (stringOf(argument) === '' || matchesAnything(argument));
  });

export const isPresenceCheck = ({ name, target }: Step): boolean =>
  target.form === 'link' &&
  ['toBeVisible', 'toBeAttached', 'toBeInViewport', 'toHaveCount'].includes(name.split('.')[0] ?? name);

export const isAbsenceCheck = (step: Step): boolean =>
  isPresenceCheck(step) && step.negated !== (step.name === 'toHaveCount' && step.args[0]?.value === 0);

const readsIn = (value: Fact): string =>
  within(value)
    .map(({ readAt }) => readAt)
    .filter((time) => time !== undefined)
    .join();

/** Each of these is a way in which a check passes whatever the product does. */
const CANNOT_FAIL: readonly ((step: Step) => boolean)[] = [
  ({ target }) => isConstant(target),
  ({ target, name }) => target.form === 'operator' && target.name === 'promise' && !ASYNC_MATCHERS.has(name),
  ({ target, name }) =>
    ['link', 'function'].includes(target.form) && ['toBeTruthy', 'toBeDefined', 'toBeNull'].includes(name),
  ({ target, args: [expected] }) => expected?.text === target.text && readsIn(expected) === readsIn(target),
  ({ target, args, actionsBefore }) =>
    args.at(-1)?.readAt === actionsBefore && args.at(-1)?.parts[0]?.text === target.text,
  (step) => isPresenceCheck(step) && !step.name.startsWith('toHaveCount') && !step.negated && isWholePage(step.target),
  ({ negated, args, name }) =>
    !negated && (matchesAnything(args.at(-1)) || (name.startsWith('toContain') && stringOf(args[0]) === '')),
  ({ name, args, target }) =>
    ['count', 'length'].includes(target.name) &&
    (numberOf(args[0]) ?? 1) < (name === 'toBeGreaterThanOrEqual' ? 1 : name === 'toBeGreaterThan' ? 0 : -Infinity),
  ({ name, target }) => name === 'toBeDefined' && target.readAt !== undefined,
  ({ target, name }) => name === 'toBeTruthy' && target.name === '||' && Boolean(target.parts[1]?.value),
];

export const cannotFail = (step: PlainStep): boolean => CANNOT_FAIL.some((rule) => rule(step) || rule(step.written));

const EQUALITIES = ['toBe', 'toEqual', 'toStrictEqual'];
const NEED_AN_ELEMENT =
  /^to(BeVisible|BeInViewport|BeChecked|BeEnabled|BeFocused|BeEditable|(Have|Contain)(?!Count)\w+)$/;
const needsAnElement = ({ name, args: [expected] }: Step): boolean =>
  NEED_AN_ELEMENT.test(name) && expected?.text !== '[]';

const BOUNDS = tableOf<readonly [sign: number, margin: number]>({
  toBeGreaterThan: [1, 1],
  toBeGreaterThanOrEqual: [1, 0],
  toBeLessThan: [-1, 1],
  toBeLessThanOrEqual: [-1, 0],
});

function containsWords(whole: string | undefined, part: string | undefined): boolean {
  if (whole === undefined || !part) return false;
  const at = whole.indexOf(part);
  const splitsWord =
    /[\p{L}\p{N}]{2}/u.test(whole.slice(Math.max(at - 1, 0), at + 1)) ||
    /^[\p{L}\p{N}]{2}|^\d[.,]\d/u.test(whole.slice(at + part.length - 1));
  return at >= 0 && !splitsWord && compareNames(part, whole) !== 'conflicting';
}

/** Whether a pattern is nothing but this text, perhaps anchored. */
const spells = (pattern: Fact | undefined, text: string | undefined): boolean =>
  pattern?.form === 'regex' &&
  pattern.name === '' &&
  !/[|?*+]/.test(String(pattern.value).replace(/^\.\*|\\./g, '')) &&
  String(pattern.value)
    .replace(/^(\^|\.\*)|\$$/g, '')
    .replace(/\\(\W)/g, '$1') === text;

const sameArgs = (a: readonly Fact[], b: readonly Fact[]): boolean =>
  a.length === b.length && a.every(({ text }, index) => text === b[index]?.text);

const listsAsMany = ({ args: [items] }: Step, { args: [count] }: Step): boolean =>
  items?.form === 'array' && items.parts.length === count?.value;

function hasFields(whole: Fact | undefined, part: Fact | undefined): boolean {
  const fields = fieldsOf(whole);
  return (
    whole?.text === part?.text ||
    (part?.form === 'object' && [...fieldsOf(part)].every(([key, value]) => fields.get(key)?.text === value.text))
  );
}

/** Each of these is a way in which `strong` passing means that `weak` passes, where neither is negated. */
const IMPLICATIONS: readonly ((strong: Step, weak: Step) => boolean)[] = [
  (strong, weak) => {
    const [property, matcher] = weak.name.split('.');
    const [ownProperty, ownMatcher = strong.args[0]?.form === 'regex' ? 'toMatch' : 'toBe'] = strong.name.split('.');
    return (
      !!matcher && property === ownProperty && implies({ ...strong, name: ownMatcher }, { ...weak, name: matcher })
    );
  },
  (strong, weak) =>
    weak.name === 'toContain' && strong.name === 'toMatch' && spells(strong.args[0], stringOf(weak.args[0])),
  (strong, weak) => weak.name === 'toHaveCount.toBeGreaterThan' && weak.args[0]?.value === 0 && needsAnElement(strong),
  (strong, weak) => weak.name === 'toBeAttached' && needsAnElement(strong),
  (strong, weak) => weak.name === 'toBeAttached' && strong.name === 'toHaveCount' && strong.args[0]?.value === 1,
  (strong, weak) => weak.name === 'toContainText' && strong.name === 'toHaveText' && sameArgs(strong.args, weak.args),
  (strong, weak) =>
    weak.name === 'toContainText' &&
    ['toHaveText', 'toContainText'].includes(strong.name) &&
    containsWords(stringOf(strong.args[0]), stringOf(weak.args[0])),
  (strong, weak) =>
    weak.name === 'toContain' &&
    strong.name === 'toBe' &&
    containsWords(stringOf(strong.args[0]), stringOf(weak.args[0])),
  (strong, weak) => {
    const isExact = strong.name === 'toBe' || strong.name.startsWith('toHave');
    const isSameProperty =
      weak.name === strong.name || { toBe: 'toMatch', toHaveText: 'toContainText' }[strong.name] === weak.name;
    return (
      isExact &&
      isSameProperty &&
      sameArgs(strong.args.slice(0, -1), weak.args.slice(0, -1)) &&
      matches(weak.args.at(-1), stringOf(strong.args.at(-1)))
    );
  },
  (strong, weak) =>
    weak.name === 'toHaveAttribute' && strong.name === weak.name && sameArgs(strong.args.slice(0, 1), weak.args),
  (strong, weak) => weak.name === 'toEqual' && EQUALITIES.includes(strong.name) && sameArgs(strong.args, weak.args),
  (strong, weak) =>
    weak.name === 'toMatchObject' &&
    [...EQUALITIES, weak.name].includes(strong.name) &&
    hasFields(strong.args[0], weak.args[0]),
  (strong, weak) =>
    weak.name === 'toBeTruthy' &&
    EQUALITIES.includes(strong.name) &&
    (Boolean(strong.args[0]?.value) || ['object', 'array'].includes(strong.args[0]?.form ?? '')),
  (strong, weak) =>
    weak.name === 'toBeDefined' &&
    (strong.name === 'toBeTruthy' ||
      (EQUALITIES.includes(strong.name) &&
        isConstant(strong.args[0] ?? UNDEFINED) &&
        strong.args[0]?.text !== UNDEFINED.text)),
  (strong, weak) => weak.name === 'toHaveLength' && EQUALITIES.includes(strong.name) && listsAsMany(strong, weak),
  (strong, weak) => weak.name === 'toHaveCount' && strong.name === 'toHaveText' && listsAsMany(strong, weak),
  (strong, weak) =>
    weak.name === 'toBeCloseTo' &&
    strong.args[0]?.text === weak.args[0]?.text &&
    (strong.name === 'toBe' ||
      (strong.name === weak.name && Number(strong.args[1]?.value ?? 2) >= Number(weak.args[1]?.value ?? 2))),
  (strong, weak) => {
    const [sign, margin] = BOUNDS.get(weak.name) ?? [];
    const [ownSign, ownMargin] = BOUNDS.get(strong.name) ?? (strong.name === 'toBe' ? [sign, 0] : []);
    const gain = ((numberOf(strong.args[0]) ?? NaN) - (numberOf(weak.args[0]) ?? NaN)) * (sign ?? NaN);
    return sign === ownSign && (gain > 0 || (gain === 0 && (ownMargin ?? 0) >= (margin ?? 0)));
  },
];

/** Whether a page that passes `strong` must pass `weak` too. Their subjects are taken to be the same. */
export function implies(strong: Step, weak: Step): boolean {
  if (strong.negated === weak.negated) {
    if (strong.name === weak.name && sameArgs(strong.args, weak.args)) return true;
    if (!strong.negated) return IMPLICATIONS.some((rule) => rule(strong, weak));
    return strong.name === 'toBeAttached'
      ? weak.name === 'toBeVisible'
      : weak.name !== 'toBeAttached' && strong.name !== weak.name && IMPLICATIONS.some((rule) => rule(weak, strong));
  }
  const count = strong.name === 'toHaveCount' ? numberOf(strong.args[0]) : undefined;
  if (strong.negated) return strong.name === 'toBeAttached' && weak.name === 'toHaveCount' && weak.args[0]?.value === 0;
  if (count === 0 && ['toBeVisible', 'toBeAttached'].includes(weak.name)) return true;
  const [value, excluded] = [strong.args[0], weak.args[0]];
  if (weak.name === 'toBeEmpty')
    return ['toHaveText', 'toContainText', 'toHaveValue'].includes(strong.name) && Boolean(stringOf(value)?.trim());
  if (weak.name === 'toBeNull')
    return strong.name === 'toBeTruthy' || (strong.name === 'toBe' && Boolean(value?.value));
  if (weak.name === 'toBeTruthy') return strong.name === 'toBe' && value?.form === 'literal' && !value.value;
  return (
    ['toBe', 'toHaveCount', 'toHaveText', 'toHaveValue'].includes(weak.name) &&
    strong.name === weak.name &&
    value?.form === 'literal' &&
    excluded?.form === 'literal' &&
    value.text !== excluded.text &&
    (weak.name !== 'toHaveText' || !sameText(String(value.value), String(excluded.value)))
  );
}
