import { resolve } from 'node:path';
import type { Browser, BrowserContext, BrowserContextOptions, LaunchOptions, Page } from '@playwright/test';
import { orUndefined } from '../../model/or-undefined.js';
import { messageOf, UserError } from '../../model/user-error.js';
import { findBrowser } from '../../runner/find-browser.js';
import { ask } from '../../browser/page-call.js';
import { readText } from '../../store/read-text.js';

export interface LaunchSettings {
  /** A Playwright storage state file. */
  readonly storageState?: string | undefined;
  /** A browser's user data folder. */
  readonly profile?: string | undefined;
  readonly headed?: boolean | undefined;
}

/** Owns the browser: starts it on first use, and again after a crash. */
export class Launcher {
  #browser: Browser | undefined;
  #context: BrowserContext | undefined;

  constructor(private readonly settings: LaunchSettings) {
    if (settings.storageState && settings.profile) throw new UserError('give --storage-state or --profile, not both.');
  }

  /** A page that knows only the sign-in which the user named. The one before is closed. */
  async freshPage(): Promise<Page> {
    const { profile, headed, storageState } = this.settings;
    const state = storageState === undefined ? undefined : readStorageState(storageState);
    await this.closePage();
    const { chromium } = await import('@playwright/test');
    const options: LaunchOptions = { executablePath: findBrowser().path, headless: !headed };
    try {
      if (profile) this.#context = await chromium.launchPersistentContext(resolve(profile), options);
      else if (!this.#browser?.isConnected()) this.#browser = await chromium.launch(options);
    } catch (error) {
      const hint = profile ? ` Close any other browser that uses the profile ${profile}.` : '';
      throw new UserError(`the browser did not start: ${messageOf(error).split('\n')[0]}${hint}`);
    }
    this.#context ??= await (this.#browser as Browser).newContext({ storageState: state });
    return this.#context.pages()[0] ?? this.#context.newPage();
  }

  async closePage(): Promise<void> {
    const context = this.#context;
    this.#context = undefined;
    if (context) await ask(context.close());
  }

  async close(): Promise<void> {
    await this.closePage();
    if (this.#browser) await ask(this.#browser.close());
  }
}

function readStorageState(file: string): BrowserContextOptions['storageState'] {
  const advice = `Save one with: npx playwright codegen --save-storage=${file} URL`;
  const text = readText(resolve(file));
  if (text === undefined) throw new UserError(`the storage state ${file} does not exist. ${advice}`);
  // The parser's own message would quote the file, which holds cookies.
  const state = orUndefined(() => JSON.parse(text) as Exclude<BrowserContextOptions['storageState'], string>);
  if (Array.isArray(state?.cookies) || Array.isArray(state?.origins)) return state;
  throw new UserError(`${file} is not a Playwright storage state. ${advice}`);
}
