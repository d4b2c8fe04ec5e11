// Playwright has several ways to write one step. Each rewrite turns some of them into the usual one.
import { tableOf } from '../../model/table-of.js';
import { literal, mapParts, stringOf, type Fact } from '../../source/fact.js';
import type { Step } from '../../source/step.js';

type Rewrite = (step: Step) => Step;

const OPPOSITE_MATCHERS = tableOf({
  toBeHidden: 'toBeVisible',
  toBeDisabled: 'toBeEnabled',
  toBeFalsy: 'toBeTruthy',
  toBeUndefined: 'toBeDefined',
});
const STATE_READS = tableOf({
  isVisible: 'toBeVisible',
  isHidden: 'toBeHidden',
  isEnabled: 'toBeEnabled',
  isDisabled: 'toBeDisabled',
  isChecked: 'toBeChecked',
  isEditable: 'toBeEditable',
});
const VALUE_READS = tableOf({
  textContent: 'toHaveText',
  innerText: 'toHaveText',
  allTextContents: 'toHaveText',
  allInnerTexts: 'toHaveText',
  inputValue: 'toHaveValue',
  count: 'toHaveCount',
  getAttribute: 'toHaveAttribute',
  url: 'toHaveURL',
  title: 'toHaveTitle',
});
const STATE_OPTIONS = tableOf({
  toBeVisible: 'visible',
  toBeEnabled: 'enabled',
  toBeChecked: 'checked',
  toBeAttached: 'attached',
  toBeEditable: 'editable',
});

const without = (options: Step['options'], name: string): Step['options'] =>
  new Map([...options].filter(([key]) => key !== name));

const waitAsMatcher: Rewrite = (step) => {
  if (step.name === 'waitForURL' && step.args[0]?.form !== 'function' && !stringOf(step.args[0])?.includes('*'))
    return { ...step, name: 'toHaveURL' };
  const state = stringOf(step.options.get('state') ?? literal('visible'));
  if (step.name !== 'waitFor' || !state) return step;
  const name = state.endsWith('tached') ? 'toBeAttached' : 'toBeVisible';
  return {
    ...step,
    name,
    negated: state === 'hidden' || state === 'detached',
    options: without(step.options, 'state'),
  };
};

/** `expect(await locator.count()).toBe(2)` checks what `expect(locator).toHaveCount(2)` does. */
const readAsMatcher: Rewrite = (step) => {
  const { target, name, args } = step;
  const [receiver, ...readArgs] = target.parts;
  if (target.readAt === undefined || !receiver) return step;
  const isEqual = ['toBe', 'toEqual', 'toStrictEqual'].includes(name);
  const [state, value] = [STATE_READS.get(target.name), VALUE_READS.get(target.name)];
  const holds = name === 'toBeTruthy' ? true : name === 'toBeFalsy' ? false : isEqual ? args[0]?.value : undefined;
  if (state && typeof holds === 'boolean')
    return { ...step, name: state, target: receiver, args: [], negated: step.negated === holds };
  if (value && (isEqual || (name === 'toMatch' && args[0]?.form === 'regex')))
    return { ...step, name: value, target: receiver, args: [...readArgs, ...args] };
  if (!value || readArgs.length > 0 || target.name.startsWith('all')) return step;
  // Any other matcher keeps its name behind the property's, as in `toHaveCount.toBeLessThan`.
  return {
    ...step,
    name: value === 'toHaveText' && name === 'toContain' ? 'toContainText' : `${value}.${name}`,
    target: receiver,
  };
};

const someAsBound: Rewrite = (step) =>
  step.name === 'toHaveCount' && step.negated && step.args[0]?.value === 0
    ? { ...step, name: 'toHaveCount.toBeGreaterThan', negated: false }
    : step;

const lengthAsMatcher: Rewrite = (step) => {
  const [list] = step.target.parts;
  const isLength =
    step.target.form === 'member' && step.target.name === 'length' && ['toBe', 'toEqual'].includes(step.name);
  return isLength && list ? { ...step, name: 'toHaveLength', target: list } : step;
};

const oppositeAsNegation: Rewrite = (step) => {
  const name = OPPOSITE_MATCHERS.get(step.name);
  return name ? { ...step, name, negated: !step.negated } : step;
};

const stateAsNegation: Rewrite = (step) => {
  const option = STATE_OPTIONS.get(step.name) ?? '';
  const state = step.options.get(option)?.value;
  return typeof state === 'boolean'
    ? { ...step, negated: step.negated === state, options: without(step.options, option) }
    : step;
};

/** On a string or a number, all three kinds of equality are one. */
const primitiveEquality: Rewrite = (step) =>
  ['toEqual', 'toStrictEqual'].includes(step.name) && ['literal', 'template'].includes(step.args[0]?.form ?? '')
    ? { ...step, name: 'toBe' }
    : step;

const checkedAsAction: Rewrite = (step) => {
  const state = step.args[0]?.value;
  return step.name === 'setChecked' && typeof state === 'boolean'
    ? { ...step, name: state ? 'check' : 'uncheck', args: [] }
    : step;
};

const clearAsFill: Rewrite = (step) =>
  step.name === 'clear' && step.target.form === 'link' ? { ...step, name: 'fill', args: [literal('')] } : step;

/** An inline snapshot is indented with the code around it. */
const unindented: Rewrite = (step) => {
  const snapshot = step.name === 'toMatchAriaSnapshot' ? stringOf(step.args[0]) : undefined;
  if (snapshot === undefined) return step;
  const lines = snapshot.split('\n').filter((line) => line.trim());
  const indent = Math.min(...lines.map((line) => line.search(/\S/)));
  return { ...step, args: [literal(lines.map((line) => line.slice(indent).trimEnd()).join('\n'), step.args[0]?.site)] };
};

function evenlySpaced(value: Fact): Fact {
  if (value.form === 'template' || value.form === 'array') return mapParts(value, evenlySpaced);
  return typeof value.value === 'string' && value.form === 'literal'
    ? literal(value.value.replace(/\s+/g, ' '), value.site)
    : value;
}

/** Playwright's text matchers take any run of spaces, a no-break space included, as one. */
const plainSpaces: Rewrite = (step) =>
  step.name === 'toHaveText' || step.name === 'toContainText' ? { ...step, args: step.args.map(evenlySpaced) } : step;

const REWRITES: readonly Rewrite[] = [
  plainSpaces,
  waitAsMatcher,
  readAsMatcher,
  someAsBound,
  lengthAsMatcher,
  oppositeAsNegation,
  stateAsNegation,
  primitiveEquality,
  checkedAsAction,
  clearAsFill,
  unindented,
];

export const inUsualSpelling = (written: Step): Step => REWRITES.reduce((step, rewrite) => rewrite(step), written);
