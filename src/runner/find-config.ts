import { existsSync, readdirSync, statSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import { orUndefined } from '../model/or-undefined.js';
import { plainText } from '../model/plain-text.js';
import { UserError } from '../model/user-error.js';

export interface FoundConfig {
  /** The absolute path of the Playwright config. */
  readonly file: string;
  /** Its folder, which holds `.mendwright/`. */
  readonly root: string;
}

/** In the order that Playwright tries them. */
const DEFAULT_NAMES = ['ts', 'js', 'mts', 'mjs', 'cts', 'cjs'].map((extension) => `playwright.config.${extension}`);
const CONFIG_NAME = /^playwright(?:[.-][\w.-]+)?\.config\.[cm]?[jt]s$/;
const SEARCH_DEPTH = 3;

/** The config that `-c` names (a file or its folder), else the one in `cwd`, else the only one below it. */
export function findConfig(option?: string, cwd = process.cwd()): FoundConfig {
  const found = option === undefined ? configIn(cwd) : namedConfig(resolve(cwd, option));
  if (found) return found;
  const folder = resolve(cwd, option ?? '.');
  const [only, ...others] = configsBelow(folder, SEARCH_DEPTH);
  if (!only) {
    throw new UserError(`found no Playwright config in ${folder}. Run this in your project, or pass -c CONFIG.`);
  }
  if (others.length === 0) return located(only);
  const choices = [only, ...others].map((file) => `  -c ${quotedPath(plainText(relative(cwd, file)))}`);
  throw new UserError(['found several Playwright configs. Choose one:', ...choices].join('\n'));
}

/** The config that Playwright itself would use in this folder, if there is one. */
export function configIn(folder: string): FoundConfig | undefined {
  const file = DEFAULT_NAMES.map((name) => resolve(folder, name)).find((path) => existsSync(path));
  return file ? located(file) : undefined;
}

/** Whether a command in the working directory finds this config without `-c`. */
export const isDefaultConfig = ({ file }: FoundConfig): boolean => configIn(process.cwd())?.file === file;

function namedConfig(path: string): FoundConfig | undefined {
  if (!existsSync(path)) throw new UserError(`the config ${path} does not exist.`);
  return statSync(path).isDirectory() ? configIn(path) : located(path);
}

function configsBelow(folder: string, depth: number): string[] {
  return (orUndefined(() => readdirSync(folder, { withFileTypes: true })) ?? [])
    .flatMap((entry) => {
      const path = join(folder, entry.name);
      if (!entry.isDirectory()) return CONFIG_NAME.test(entry.name) ? [path] : [];
      return depth > 0 && entry.name !== 'node_modules' && !entry.name.startsWith('.')
        ? configsBelow(path, depth - 1)
        : [];
    })
    .sort();
}

const located = (file: string): FoundConfig => ({ file, root: dirname(file) });

/** In double quotes, which the shells of Windows take too. */
export const quotedPath = (path: string): string => (/\s/.test(path) ? `"${path}"` : path);
