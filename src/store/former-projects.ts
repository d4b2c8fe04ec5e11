import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { escapePattern } from '../model/escape-pattern.js';
import { isScript } from './paths.js';
import { readText } from './read-text.js';

export interface Projects {
  /** The name of the one that is running. */
  readonly current: string;
  readonly all: readonly string[];
}

/** Tells a renamed project from one that is merely left out of this run, or that belongs to another config. */
export class FormerProjects {
  #configs: string | undefined;

  constructor(
    private readonly root: string,
    private readonly projects: Projects,
  ) {}

  /** Whether `other` is the running `variant` under a project's name that is gone. */
  includes(other: string, variant: string): boolean {
    const settings = variant.slice(this.projects.current.length).trim();
    if (other === variant || !` ${other}`.endsWith(` ${settings}`.trimEnd())) return false;
    const name = other.slice(0, other.length - settings.length).trim();
    return !/\d+x\d+$/.test(name) && !this.projects.all.includes(name) && !this.#isWritten(name);
  }

  /** Where names are computed, one that is missing now may be back in the next run. */
  get areGoneForGood(): boolean {
    return this.projects.all.every((name) => this.#isWritten(name));
  }

  #isWritten(name: string): boolean {
    this.#configs ??= readdirSync(this.root, { withFileTypes: true })
      .filter((entry) => entry.isFile() && isScript(entry.name) && /config|playwright/i.test(entry.name))
      .map((entry) => readText(join(this.root, entry.name)))
      .join('\n');
    return new RegExp(`\\bname["']?\\s*:\\s*(["'\`])${escapePattern(name)}\\1`).test(this.#configs);
  }
}
