import type { Command } from '@commander-js/extra-typings';
import { findConfig } from '../runner/find-config.js';
import { withProgress } from '../runner/progress.js';
import { CONFIG, JSON_OUTPUT } from './options.js';
import { show } from './output.js';

export function addAuditCommand(program: Command): void {
  program
    .command('audit')
    .description('Show which tests still pass when the page is broken on purpose')
    .argument('[filters...]', 'the tests to audit, as for "playwright test"')
    .option(...CONFIG)
    .option(...JSON_OUTPUT)
    .action(async (filters, { config, json }) => {
      const { auditTests } = await import('../audit/audit-tests.js');
      const { printAudit } = await import('../audit/print-audit.js');
      const audit = await withProgress((run) => auditTests(findConfig(config), { ...run, filters }));
      show(audit, json, printAudit, audit.ok);
    });
}
