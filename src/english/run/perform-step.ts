import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Page } from '@playwright/test';
import { evaluateIsolated } from '../../browser/isolated-world.js';
import { fillSecret, outOfSight } from '../../hook/english-support.js';
import { locate, revive } from '../../locators/locate.js';
import { UnclearStep } from '../read/intent.js';
import { withVisible } from '../resolve/locate.js';
import { ACTION_METHODS, isTemplate, type ResolvedAction, type ResolvedCheck } from '../../model/resolved-step.js';
import { anyCanBeSeen, wordsOf } from './can-be-seen.js';

export interface Surroundings {
  /** The address that paths are relative to. */
  readonly home?: string | undefined;
  /** Where files to upload are looked for, in order. */
  readonly folders: readonly string[];
  /** For checks, in milliseconds. Without it, Playwright's own applies. */
  readonly timeout?: number | undefined;
  fillIn(template: string): string;
}

const revived = (page: Page, args: ResolvedAction['args'], surroundings: Surroundings): unknown[] =>
  args.map((each) => (isTemplate(each) ? surroundings.fillIn(each.template) : revive(page.mainFrame(), each)));

const call = (subject: object, method: string, args: readonly unknown[]): Promise<unknown> =>
  Reflect.apply(Reflect.get(subject, method) as () => Promise<unknown>, subject, args) as Promise<unknown>;

/** A real Playwright assertion. */
export async function performCheck(
  page: Page,
  { matcher, negated, locator, args }: ResolvedCheck,
  surroundings: Surroundings,
): Promise<void> {
  if (!/^to(?:Be|Have)[A-Z]\w+$/.test(matcher)) throw new Error(`"${matcher}" is not a matcher`);
  const { expect } = await import('@playwright/test');
  const configured = surroundings.timeout === undefined ? expect : expect.configure({ timeout: surroundings.timeout });
  const assertion = locator ? configured(locate(page.mainFrame(), locator)) : configured(page);
  const asserted = call(negated ? assertion.not : assertion, matcher, revived(page, args, surroundings));
  if (
    negated ||
    !locator ||
    !(matcher === 'toBeVisible' || (matcher === 'toHaveText' && withVisible(locator) === locator))
  ) {
    await asserted;
    return;
  }
  const all = locate(
    page.mainFrame(),
    matcher === 'toBeVisible' && locator.at(-1)?.method === 'first' ? locator.slice(0, -1) : locator,
  );
  const look = (): Promise<boolean | null> =>
    outOfSight(page, () => evaluateIsolated(page.mainFrame(), all, anyCanBeSeen, wordsOf(locator))).catch(() => null);
  // Most elements are there already, and one look beside the assertion saves a round trip after it.
  const [, wasSeen] = await Promise.all([asserted, matcher === 'toBeVisible' && look()]);
  // An element that has gone since, or that was healed, has had its check.
  const isSeen = async (): Promise<boolean> => (await look()) ?? true;
  if (!wasSeen && !(await isSeen()))
    await configured.poll(isSeen, 'it is transparent, partly hidden, folded away or off the page').toBe(true);
}

/** Returns the page that later steps run on. Answering a dialog is left to the caller. */
export async function performAction(
  page: Page,
  { method, locator, args }: ResolvedAction,
  surroundings: Surroundings,
): Promise<Page> {
  // A step can come from a stored file, which must not be able to name just any method.
  if (!ACTION_METHODS.includes(method)) throw new Error(`"${method}" is not an action`);
  if (method === 'switchTab')
    return (
      page
        .context()
        .pages()
        .findLast((other) => other !== page) ?? page.context().waitForEvent('page', { timeout: 10_000 })
    );
  const values = revived(page, args, surroundings);
  if (method === 'goto') values[0] = addressOf(String(values[0]), surroundings.home);
  if (method === 'setInputFiles') values[0] = fileNamed(String(values[0]), surroundings.folders);
  if (method === 'fill' && locator && args.some(isTemplate))
    await fillSecret(locate(page.mainFrame(), locator), String(values[0]));
  else
    await call(locator ? locate(page.mainFrame(), locator) : method === 'press' ? page.keyboard : page, method, values);
  return page;
}

function addressOf(address: string, home: string | undefined): string {
  if (!URL.canParse(address, home))
    throw new UnclearStep('there is no address to start from. Pass --url, or set baseURL in the config.');
  return address === '' && home ? home : new URL(address, home).href;
}

function fileNamed(name: string, folders: readonly string[]): string {
  const path = folders.map((folder) => resolve(folder, name)).find((each) => existsSync(each));
  if (!path) throw new UnclearStep(`there is no file ${name} in ${[...new Set(folders)].join(' or ')}.`);
  return path;
}
