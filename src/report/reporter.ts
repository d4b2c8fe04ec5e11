import { readFileSync } from 'node:fs';
import type { Reporter, TestCase, TestResult } from '@playwright/test/reporter';
import { annotateHeals, printOverBudget } from '../hook/end-run.js';
import type { ObservedRecord } from '../model/observations.js';
import { plainText, plural } from '../model/plain-text.js';
import { RECORD_ATTACHMENT, RECORD_VERSION } from '../model/records.js';
import { checkoutAt } from '../runner/checkout.js';
import { findConfig } from '../runner/find-config.js';
import { messageOf } from '../model/user-error.js';
import { printSummary } from '../hook/summary.js';
import { foldRecords } from '../store/fold.js';
import { parseVersioned } from '../store/json-lines.js';
import { projectPath } from '../store/paths.js';

/** For `playwright merge-reports`: gathers memory, heals and proposals from the blob reports of shards. */
export default class MendwrightReporter implements Reporter {
  readonly #folder: string;
  readonly #results: TestResult[] = [];

  /** Playwright passes the folder of the config that `-c` names, or else the working directory. */
  constructor(options: { readonly configDir?: string } = {}) {
    this.#folder = options.configDir ?? process.cwd();
  }

  printsToStdio(): boolean {
    return false;
  }

  onTestEnd(_: TestCase, result: TestResult): void {
    this.#results.push(result);
  }

  async onEnd(): Promise<void> {
    // In a test run the teardown does all this, and a shard must write no memory.
    if (!process.argv.includes('merge-reports')) return;
    try {
      const breaches = await this.#merge(findConfig(undefined, this.#folder).root);
      if (breaches.length === 0) return;
      console.error(printOverBudget(breaches));
    } catch (error) {
      console.error(`mendwright: nothing was merged: ${messageOf(error)}`);
    }
    // `merge-reports` exits with 0 whatever status a reporter returns.
    process.once('exit', () => (process.exitCode = 1));
  }

  async #merge(root: string): Promise<readonly string[]> {
    const found = this.#results.flatMap((result) => recordsIn(root, result));
    const records = found.filter((record) => record !== undefined);
    const unread = found.length - records.length;
    if (unread > 0)
      warn(`skipped ${plural(unread, 'record')} that a shard wrote with another version of Mendwright, or damaged.`);
    if (records.length === 0) {
      warn('the blob reports hold nothing from Mendwright. Did the shards run with withMendwright in the config?');
      return [];
    }
    const fold = await foldRecords(root, records, { learn: true, checkout: checkoutAt(root, [root]) });
    const summary = printSummary(records, fold) || 'mendwright: nothing was healed, and nothing is new';
    console.error([summary, ...annotateHeals(root, records)].join('\n'));
    return fold.overBudget;
  }
}

const warn = (warning: string): void => console.error(`mendwright: warning: ${plainText(warning)}`);

/** The merge has unpacked the trace, so it is no longer where the shard left it. */
function recordsIn(root: string, { attachments }: TestResult): (ObservedRecord | undefined)[] {
  const trace = attachments.find(({ name }) => name === 'trace')?.path;
  return attachments
    .filter(({ name }) => name === RECORD_ATTACHMENT)
    .map(({ body, path }) => {
      const text = (body ?? readFileSync(path ?? '')).toString();
      const record = parseVersioned<ObservedRecord>(text, RECORD_VERSION);
      return record && trace ? { ...record, trace: projectPath(root, trace) } : record;
    });
}
