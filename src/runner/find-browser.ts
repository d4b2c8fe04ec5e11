import { statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { delimiter, join, resolve } from 'node:path';
import { orUndefined } from '../model/or-undefined.js';
import { UserError } from '../model/user-error.js';

export interface FoundBrowser {
  /** For `launchOptions.executablePath`. */
  readonly path: string;
  readonly source: 'MENDWRIGHT_BROWSER' | 'playwright' | 'system';
}

const COMMANDS = ['google-chrome', 'google-chrome-stable', 'chromium', 'chromium-browser', 'chrome', 'chrome.exe'];

/** The browser for commands that run without a Playwright config. Throws a UserError that says how to get one. */
export function findBrowser(): FoundBrowser {
  const browser = namedBrowser() ?? playwrightBrowser() ?? systemBrowser();
  if (browser) return browser;
  throw new UserError(
    'found no browser. Run "npx playwright install chromium", or set MENDWRIGHT_BROWSER to a Chrome or Chromium executable.',
  );
}

function namedBrowser(): FoundBrowser | undefined {
  const name = process.env.MENDWRIGHT_BROWSER?.trim();
  if (!name) return undefined;
  const path = [resolve(name), ...onPath(name)].find(isFile);
  if (!path) throw new UserError(`MENDWRIGHT_BROWSER is "${name}", which is not a file. Correct it or unset it.`);
  return { path, source: 'MENDWRIGHT_BROWSER' };
}

function playwrightBrowser(): FoundBrowser | undefined {
  // Loaded here, because it takes half a second and a named browser does not need it.
  const { chromium } = createRequire(import.meta.url)('@playwright/test') as typeof import('@playwright/test');
  const path = chromium.executablePath();
  return isFile(path) ? { path, source: 'playwright' } : undefined;
}

function systemBrowser(): FoundBrowser | undefined {
  const path = [...COMMANDS.flatMap(onPath), ...installFolders()].find(isFile);
  return path ? { path, source: 'system' } : undefined;
}

/** Chrome's installers for macOS and Windows do not put it on PATH. */
function installFolders(): string[] {
  if (process.platform === 'darwin') return ['/Applications/Google Chrome.app/Contents/MacOS/Google Chrome'];
  const { PROGRAMFILES, LOCALAPPDATA } = process.env;
  return [PROGRAMFILES, LOCALAPPDATA].flatMap((folder) =>
    folder ? [join(folder, 'Google', 'Chrome', 'Application', 'chrome.exe')] : [],
  );
}

const onPath = (command: string): string[] =>
  (process.env.PATH ?? '').split(delimiter).flatMap((folder) => (folder ? [resolve(folder, command)] : []));

const isFile = (path: string): boolean => orUndefined(() => statSync(path).isFile()) ?? false;
