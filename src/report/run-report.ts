import { join } from 'node:path';
import { annotatedPath } from '../hook/end-run.js';
import { plainText } from '../model/plain-text.js';
import { messageOf, UserError } from '../model/user-error.js';
import type { FoundConfig } from '../runner/find-config.js';
import { projectPath } from '../store/paths.js';
import { writeText, writeTextOnce } from '../store/write-text.js';
import { buildReport, parseSince } from './build-report.js';
import { printHtml } from './output/html.js';
import { type Format, printReport } from './output/print-report.js';
import { needsPerson, type Report } from './report.js';

export interface ReportOptions {
  readonly format: Format;
  readonly since?: string | undefined;
  readonly open?: boolean | undefined;
}

/** Writes the page and prints the report. Returns whether anything needs a person. */
export async function runReport(config: FoundConfig, { format, since, open }: ReportOptions): Promise<boolean> {
  const { root } = config;
  const report = buildReport(root, since === undefined ? undefined : parseSince(since));
  const page = projectPath(process.cwd(), writePage(root, report));
  for (const warning of report.warnings) console.error(`mendwright: warning: ${plainText(warning)}`);
  const hint =
    open || !report.entries.some(({ reject }) => reject.length > 0)
      ? ''
      : '. To approve or reject: npx mendwright report --open';
  console.log(printReport(report, format, root, `Wrote ${page}${hint}`));
  if (open) await openReport(config, report);
  return report.overBudget.length > 0 || report.entries.some(needsPerson);
}

function writePage(root: string, report: Report): string {
  const folder = join(root, 'mendwright-report');
  const html = printHtml(root, { report, fileBase: '../', repositoryBase: repositoryBase(root), served: false });
  try {
    // The page holds pictures, which stay out of git.
    writeTextOnce(join(folder, '.gitignore'), '*\n');
    writeText(join(folder, 'index.html'), html);
  } catch (error) {
    throw new UserError(`cannot write the report to ${folder}: ${messageOf(error)}`);
  }
  return join(folder, 'index.html');
}

/** An artifact has no project around it, so in GitHub Actions source and cases link to the commit. */
function repositoryBase(root: string): string | undefined {
  const { GITHUB_SERVER_URL: server, GITHUB_REPOSITORY: repository, GITHUB_SHA: commit } = process.env;
  if (!server?.startsWith('https://') || !repository || !commit) return undefined;
  const folders = annotatedPath(root, '.').split('/').filter(Boolean).map(encodeURIComponent);
  return [server, repository, 'blob', commit, ...folders, ''].join('/');
}

async function openReport(config: FoundConfig, report: Report): Promise<void> {
  const [{ serveReport }, { default: open }] = await Promise.all([import('./serve.js'), import('open')]);
  const address = await serveReport(config, report, (printed, next) => {
    console.error(printed);
    writePage(config.root, next);
  });
  console.error(`\nServing the report at ${address}\nPress Ctrl+C to stop.`);
  // With no terminal there is no person at this screen. With no browser, the printed address will do.
  if (process.stderr.isTTY) await open(address).catch(() => undefined);
}
