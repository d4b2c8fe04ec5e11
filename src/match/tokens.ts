import { isSecretName } from '../secrets/secret-names.js';

/** Classes that follow the pointer, the focus or an animation, and so differ from run to run. */
const TRANSIENT_CLASS =
  /hover|focus|ripple|animat|transition|collapsing|^ng-|(?:^|[-_])(?:enter|leave|dirty|touched|pristine)(?:$|[-_])/i;
const GENERATED_PREFIX = /^(css|sc|jsx|svelte|emotion|jss|astro)-[\w-]+$/;
const GENERATED_ID =
  /^[:«_]r\w*[:»_]$|:r\w+:|^(?:ember|ext-gen|yui_|mui-|radix-|headlessui-|react-aria|rc[-_]|mat-|cdk-|el-id-|v-\d|uid-?\d)|\d{3}/i;

const isHash = (part: string): boolean =>
  (part.length >= 5 && /\d[a-z]/i.test(part)) ||
  /^[a-z]\d[a-z]$/i.test(part) ||
  /\d{4}/.test(part) ||
  (/(?:[a-z][A-Z]+){2}[a-z]?$/.test(part) && !/[a-z]{3}/.test(part));

/** The class with its build hash as `*`, or undefined if it says nothing lasting. */
export function stableClass(name: string): string | undefined {
  if (TRANSIENT_CLASS.test(name)) return undefined;
  return name.replace(GENERATED_PREFIX, '$1-*').replace(/[a-z\d]+/gi, (part) => (isHash(part) ? '*' : part));
}

export const isStableId = (id: string): boolean => !GENERATED_ID.test(id) && !id.split(/[^a-z\d]+/i).some(isHash);

/** The lower-case words of an id, class or attribute value. */
export const tokensOf = (identifier: string): string[] =>
  identifier
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .match(/\p{L}{2,}/gu) ?? [];

/** Attributes that exist so that tests can find an element. */
export const isTestHook = (attribute: string): boolean =>
  /^(?:data-)?(?:test|cy|qa|e2e|pw|automation|auto|hook|selenium)(?:-?(?:id|name|key|hook|selector))?$/i.test(
    attribute,
  );

/** These can mirror what was typed, or change with every build. */
const UNSAFE_DATA = /^data-(?:v-|react|ng-|svelte|astro|__)|value|focus|hover|url|href|src/i;

export const isLastingData = (attribute: string): boolean =>
  attribute.startsWith('data-') && !UNSAFE_DATA.test(attribute) && !isSecretName(attribute);

const STATE_ENDING =
  /^(?:(?:in)?active|selected|current|checked|pressed|done|completed?|open|expanded|collapsed|show|hidden|disabled|loading|unread|editing)$/;

/** Only a matter of taste in a locator that we write. No decision may rest on it, since any word can name a state. */
export const readsAsState = (className: string): boolean => STATE_ENDING.test(tokensOf(className).at(-1) ?? '');
