import { annotatedPath } from '../hook/end-run.js';
import { plainText, shellWord } from '../model/plain-text.js';
import { isDefaultConfig, type FoundConfig } from '../runner/find-config.js';
import { projectPath } from '../store/paths.js';
import { buildReport, parseSince } from './build-report.js';
import { type Format, printReport } from './output/print-report.js';
import { writeFolder } from './output/write-folder.js';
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
  const page = projectPath(process.cwd(), writePage(config, report));
  for (const warning of report.warnings) console.error(`mendwright: warning: ${plainText(warning)}`);
  const hint =
    open || !report.entries.some(({ reject }) => reject.length > 0)
      ? ''
      : '. To approve or reject: npx mendwright report --open';
  console.log(printReport(report, format, root, `Wrote ${page}${hint}`));
  if (open) await openReport(config, report);
  return report.overBudget.length > 0 || report.entries.some(needsPerson);
}

function writePage(config: FoundConfig, report: Report): string {
  const configOption = isDefaultConfig(config) ? undefined : `-c ${shellWord(projectPath(process.cwd(), config.file))}`;
  return writeFolder(config.root, { report, configOption, repositoryBase: repositoryBase(config.root) });
}

/** An artifact has no project around it, so in GitHub Actions source lines link to the commit. */
function repositoryBase(root: string): string | undefined {
  const { GITHUB_SERVER_URL: server, GITHUB_REPOSITORY: repository, GITHUB_SHA: commit } = process.env;
  if (!server?.startsWith('https://') || !repository || !commit) return undefined;
  const folders = annotatedPath(root, '.').split('/').filter(Boolean).map(encodeURIComponent);
  return [server, repository, 'blob', commit, ...folders, ''].join('/');
}

async function openReport(config: FoundConfig, report: Report): Promise<void> {
  const [{ serveReport }, { default: open }] = await Promise.all([import('./serve.js'), import('open')]);
  const { address } = await serveReport(config, report, (printed, next) => {
    console.error(printed);
    writePage(config, next);
  });
  console.error(`\nServing the report at ${address}\nPress Ctrl+C to stop.`);
  // With no terminal there is no person at this screen. With no browser, the printed address will do.
  if (process.stderr.isTTY) await open(address).catch(() => undefined);
}
