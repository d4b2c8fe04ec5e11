import { printChain, printString, type Argument, type Chain } from './chain.js';

/** Text with variables, each as `${NAME}`. Their values are filled in only as the step runs. */
export interface Template {
  readonly template: string;
}

export const isTemplate = (argument: Argument | Template): argument is Template =>
  typeof argument === 'object' && 'template' in argument;

export const ACTION_METHODS = [
  'goto',
  'goBack',
  'goForward',
  'reload',
  'waitForTimeout',
  'switchTab',
  'click',
  'dblclick',
  'hover',
  'focus',
  'scrollIntoViewIfNeeded',
  'dragTo',
  'fill',
  'press',
  'check',
  'uncheck',
  'selectOption',
  'setInputFiles',
] as const;

export interface ResolvedAction {
  readonly kind: 'action';
  /** A method of the locator or, without one, of the page. Then `press` is the keyboard's, and `switchTab` is ours. */
  readonly method: (typeof ACTION_METHODS)[number];
  readonly locator?: Chain | undefined;
  readonly args: readonly (Argument | Template)[];
  /** How to answer the browser's own dialog that the action opens. */
  readonly dialog?: 'accept' | 'dismiss' | undefined;
  /** What an agent or a route types into that dialog, if it is a prompt. */
  readonly reply?: string | Template | undefined;
  /** The digest of the question that `dialog` answered. No other question gets a yes. */
  readonly question?: string | undefined;
}

export interface ResolvedCheck {
  readonly kind: 'check';
  /** A Playwright matcher, of the locator or, without one, of the page. */
  readonly matcher:
    | 'toBeVisible'
    | 'toBeAttached'
    | 'toHaveCount'
    | 'toHaveText'
    | 'toHaveValue'
    | 'toBeChecked'
    | 'toBeEnabled'
    | 'toBeEditable'
    | 'toBeFocused'
    | 'toHaveAttribute'
    | 'toHaveClass'
    | 'toHaveJSProperty'
    | 'toHaveURL'
    | 'toHaveTitle';
  readonly negated?: boolean | undefined;
  readonly locator?: Chain | undefined;
  /** The expected value, which comes from the sentence, and the matcher's options. */
  readonly args: readonly Argument[];
}

/** One Playwright call, as plain data. */
export type ResolvedStep = ResolvedAction | ResolvedCheck;

/** The step as statements of a Playwright test that has `page` and `expect`. */
export function printStep(step: ResolvedStep): string {
  const subject = step.locator ? printLocator(step.locator) : 'page';
  const args = step.args.map(printArgument).join(', ');
  if (step.kind === 'check') return `await expect(${subject}).${step.negated ? 'not.' : ''}${step.matcher}(${args});`;
  if (step.method === 'switchTab')
    return "page = page.context().pages().findLast((other) => other !== page) ?? (await page.context().waitForEvent('page'));";
  const answer = step.dialog ? `page.once('dialog', (dialog) => dialog.${step.dialog}());\n` : '';
  return `${answer}await ${step.method === 'press' && !step.locator ? 'page.keyboard' : subject}.${step.method}(${args});`;
}

/** A nested locator needs its own `page.` in source. */
export const printLocator = (chain: Chain): string =>
  `page.${chain.map(({ method, args }) => `${method}(${args.map(printArgument).join(', ')})`).join('.')}`;

function printArgument(argument: Argument | Template): string {
  if (typeof argument !== 'object' || 'regex' in argument)
    return printChain([{ method: '', args: [argument] }]).slice(1, -1);
  if (isTemplate(argument)) {
    const parts = argument.template
      .split(/\$\{(\w+)\}/)
      .map((part, at) => (at % 2 ? `process.env.${part}!` : part && printString(part)));
    return parts.filter(Boolean).join(' + ');
  }
  if ('chain' in argument) return printLocator(argument.chain as Chain);
  return `{ ${Object.entries(argument)
    .map(([name, value]) => `${name}: ${printArgument(value)}`)
    .join(', ')} }`;
}
