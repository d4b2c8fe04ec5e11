import type { StepUse } from '../model/step.js';
import type { Params } from './internals.js';
import { deniedContent, deniedHooks, type ExpectedText } from './negated-matchers.js';

/** What an action needs of its element, by the name of its message. */
const ACTIONS: Readonly<Record<string, StepUse['needs']>> = {
  click: 'pointer',
  dblclick: 'pointer',
  tap: 'pointer',
  hover: 'pointer',
  dragAndDrop: 'pointer',
  drop: 'pointer',
  check: 'tick',
  uncheck: 'tick',
  fill: 'text',
  selectOption: 'option',
  setInputFiles: 'file',
  type: undefined,
  press: undefined,
  focus: undefined,
  blur: undefined,
  dispatchEvent: undefined,
};
const TEXT_READS = new Set(['innerText', 'textContent', 'innerHTML', 'ariaSnapshot', 'ariaSnapshotJSON']);
const STATE_READS = new Set([
  'inputValue',
  'getAttribute',
  'isChecked',
  'isDisabled',
  'isEditable',
  'isEnabled',
  'waitForFunction',
]);
const READS_OF_ALL = new Set(['all', 'allInnerTexts', 'allTextContents', 'evaluateAll']);
const PROBES = new Set(['queryCount', 'querySelector', 'querySelectorAll', 'evalOnSelector', 'evalOnSelectorAll']);

/** What a message to a frame does with its selector. `called` is the method that the test called. */
export function useOf(method: string, called: string, params: Params): StepUse | undefined {
  if (method === 'expect') return checkUse(params);
  if (method === 'waitForSelector') return waitUse(called, params['state']);
  if (Object.hasOwn(ACTIONS, method)) {
    const needs = params['force'] ? undefined : ACTIONS[method];
    return { action: method, kind: params['trial'] ? 'check' : 'action', needs };
  }
  if (TEXT_READS.has(method)) return { action: method, kind: 'read', aboutText: true };
  if (STATE_READS.has(method)) return { action: method, kind: 'read' };
  if (method === 'isVisible' || method === 'isHidden') return { action: method, kind: 'probe', aboutVisibility: true };
  if (!PROBES.has(method)) return undefined;
  return READS_OF_ALL.has(called)
    ? { action: called, kind: 'read', collection: true, aboutText: called !== 'all' }
    : { action: called || method, kind: 'probe' };
}

export const waits = (method: string): boolean =>
  !PROBES.has(method) && method !== 'isVisible' && method !== 'isHidden';

/** Methods such as `evaluate` and `screenshot` begin by waiting for their element. */
function waitUse(called: string, state: unknown): StepUse {
  const action = called || 'waitFor';
  if (state === 'hidden' || state === 'detached')
    return { action, kind: 'absence', aboutVisibility: state === 'hidden' };
  if (/^(?:evaluate|evaluateHandle|selectText)$/.test(called)) return { action, kind: 'action', effectOptional: true };
  return { action, kind: action.startsWith('waitFor') ? 'presence' : 'read' };
}

function checkUse(params: Params): StepUse {
  const expression = String(params['expression']);
  const isNot = params['isNot'] === true;
  const texts = (params['expectedText'] ?? []) as readonly ExpectedText[];
  const isPartial = texts.some(({ matchSubstring, regexSource }) => matchSubstring || regexSource !== undefined);
  const action = (isNot ? 'not.' : '') + matcherName(expression, texts);
  const aboutText = /text|empty|accessible\.name|aria$/.test(expression);
  const saysGone =
    expression === 'to.be.hidden' ||
    expression === 'to.be.detached' ||
    (expression === 'to.have.count' && params['expectedNumber'] === 0) ||
    (expression.endsWith('.array') && texts.length === 0);
  if (isNot || saysGone)
    return {
      action,
      kind: 'absence',
      aboutText,
      deniedHooks: isNot ? deniedHooks(expression, params['expressionArg'], texts) : undefined,
      deniedContent: isNot ? deniedContent(expression, params['expressionArg'], texts) : undefined,
      aboutVisibility: expression === (isNot ? 'to.be.visible' : 'to.be.hidden'),
    };
  if (/^to\.be\.(?:visible|attached|in\.viewport)$/.test(expression)) return { action, kind: 'presence' };
  const partial =
    aboutText && isPartial
      ? texts.map((text) => text.string ?? new RegExp(text.regexSource ?? '', text.regexFlags))
      : undefined;
  return {
    action,
    kind: 'check',
    aboutText,
    partial,
    expected: expectedIn(params),
    collection: expression === 'to.have.count' || expression.endsWith('.array'),
  };
}

function matcherName(expression: string, texts: readonly ExpectedText[]): string {
  if (expression === 'to.have.text' && texts[0]?.matchSubstring) return 'toContainText';
  return expression
    .replace(/\.array$|(?<=attribute)\.value$/, '')
    .replace(/\.(\w)/g, (_, letter: string) => letter.toUpperCase());
}

export const typedIn = (method: string, params: Params): string[] =>
  [method === 'fill' ? params['value'] : /type|insertText/i.test(method) ? params['text'] : undefined].filter(
    (text): text is string => typeof text === 'string' && text !== '',
  );

export function optionIn(params: Params): string | undefined {
  const [only, ...others] = (params['options'] ?? []) as readonly { valueOrLabel?: string; label?: string }[];
  return others.length === 0 ? (only?.valueOrLabel ?? only?.label) : undefined;
}

export const expectedIn = (params: Params): string[] =>
  ((params['expectedText'] ?? []) as readonly ExpectedText[]).flatMap((text) => text.string ?? []);

const NAVIGATIONS = new Set(['goto', 'reload', 'goBack', 'goForward', 'setContent']);

export const navigates = (method: string): boolean => NAVIGATIONS.has(method);

/** Input that reaches the page without a selector. */
export const isInput = (type: string, method: string): boolean =>
  NAVIGATIONS.has(method) ||
  (type === 'Page' && /^(?:keyboard|mouse|touchscreen)/.test(method)) ||
  (type === 'ElementHandle' && Object.hasOwn(ACTIONS, method));
