// Anyone may have edited an artifact, and proving a patch executes it. So it gets the limits of an agent's edit.
import { posix } from 'node:path';
import { findCase } from '../cases/find-case.js';
import type { Edit, Proposal } from '../model/patch.js';
import { plainText } from '../model/plain-text.js';
import { UserError } from '../model/user-error.js';
import type { FoundConfig } from '../runner/find-config.js';
import type { RunnerOptions } from '../runner/suite-runner.js';
import { applyEdits, clash, sameEdit } from '../source/edits.js';
import { isSourceFile, parseSource } from '../source/parse.js';
import { isInProject, isTestCode } from '../store/paths.js';
import { foreignCodeIn } from './foreign-code.js';
import { RepairProject } from './repair-project.js';
import { weakeningBy } from './weak-locators.js';

const MAX_QUOTE = 80;
const STRING = String.raw`(?:'(?:[^'\\\n]|\\.)+'|"(?:[^"\\\n]|\\.)+")`;
const VALUE = new RegExp(String.raw`^(?:${STRING}|-?[\d.]+)$`);
const STEP_TIMEOUT = /page\.setDefaultTimeout\(\d+\);?\s*$/;
const MARK = new RegExp(String.raw`^(?:\w+\.fail\(true, ${STRING}\);?\s*)?$`);

/** What `review` may find, beyond the automatic, in each kind of patch that `heal` makes. */
const FINDINGS: Partial<Record<Proposal['kind'], readonly Proposal['kind'][]>> = {
  locator: ['locator'],
  flow: ['flow'],
  wait: ['wait'],
  skip: ['skip', 'wait'],
  assertion: ['assertion', 'locator', 'data'],
};

/** Says in words what is beyond the limit. */
type Limit = (proposal: Proposal & { readonly edits: readonly Edit[] }, project: RepairProject) => string | undefined;

const isPlainPath = (file: string): boolean => posix.normalize(file) === file && !/^\/|[\\:\0]/.test(file);

export const pathOutside = (root: string, { file, edits = [], proofs = [], tests }: Proposal): string | undefined =>
  [file, ...[...edits, ...tests, ...proofs.map(({ test }) => test)].map((each) => each.file)].find(
    (path) => !isPlainPath(path) || !isInProject(root, path),
  );

const editsOtherFile: Limit = ({ edits, proofs = [] }, project) => {
  const cases = proofs.map(({ test }) => findCase(project.root, test));
  const isAllowed = (file: string): boolean =>
    isTestCode(file)
      ? project.mayEdit(file) && !/^(?:package|tsconfig)\b.*\.json$/.test(posix.basename(file))
      : /^defects\/[\w-]+\.md$/.test(file) || cases.some((link) => link.state === 'found' && link.case.file === file);
  const other = edits.find(({ file }) => !isAllowed(file));
  return other && `${other.file} is neither test code, nor the case of its test, nor a defect`;
};

const isGarbled: Limit = ({ edits, kind, proofs = [] }, project) =>
  !edits.some(({ file }) => isTestCode(file)) ||
  edits.some(({ file, start, end }) => start > end || end > (project.read(file) ?? '').length) ||
  edits.some((edit) => edits.some((other) => clash(edit, other))) ||
  (kind !== 'skip' && proofs.length === 0)
    ? 'it lacks its edits or its tests, or they do not fit together'
    : undefined;

const isMoreThanItsKind: Limit = ({ edits, kind }, project) => {
  const code = edits.filter(({ file }) => isTestCode(file));
  const swapsValue = ({ file, start, end, text }: Edit): boolean =>
    VALUE.test(text) && /^(?:["'`].*["'`]|-?[\d._]+)$/s.test(project.read(file)?.slice(start, end) ?? '');
  if (kind === 'assertion' && !code.every(swapsValue)) return 'it changes more than an expected value';
  const isMark = ({ text }: Edit): boolean => MARK.test(text.replace(STEP_TIMEOUT, ''));
  return kind === 'skip' && !code.every(isMark) ? 'it does more than add or remove test.fail()' : undefined;
};

const failsReview: Limit = ({ edits, kind }, project) => {
  const { findings } = project.review(applyEdits((file) => project.read(file), edits));
  const isOfItsKind = (finding: (typeof findings)[number]): boolean =>
    !!FINDINGS[kind]?.includes(finding.kind) && (finding.decision === 'review' || kind === 'assertion');
  const found = findings.find((finding) => finding.decision !== 'automatic' && !isOfItsKind(finding));
  return found && `review finds more in it than a patch of the kind "${kind}" may do: ${found.message}`;
};

function foreignCodeOf(project: RepairProject, edits: readonly Edit[], files: readonly string[]): string | undefined {
  const withoutTimeouts = edits.map((edit) => ({ ...edit, text: edit.text.replace(STEP_TIMEOUT, '') }));
  for (const [file, text] of applyEdits((name) => project.read(name), withoutTimeouts)) {
    if (!isSourceFile(file) || !files.includes(file)) continue;
    const edited = parseSource(file, text);
    if (edited.problem) return `it leaves a syntax error at ${file}:${edited.problem.line}`;
    const foreign = foreignCodeIn(project.suite.project, project.suite.testCode, edited);
    if (foreign !== undefined) return `\`${foreign.slice(0, MAX_QUOTE)}\` is not a Playwright step`;
  }
  return undefined;
}

const runsOtherCode: Limit = ({ edits }, project) =>
  foreignCodeOf(
    project,
    edits,
    edits.map(({ file }) => file),
  );

const weakensCheck: Limit = ({ edits, kind }, project) =>
  kind === 'assertion' ? undefined : weakeningBy(project, edits);

const LIMITS: readonly Limit[] = [
  editsOtherFile,
  isGarbled,
  runsOtherCode,
  isMoreThanItsKind,
  failsReview,
  weakensCheck,
];

/** Why a proposal from an artifact may be neither run nor written. */
export function objectionTo(project: RepairProject, { edits = [], ...proposal }: Proposal): string | undefined {
  project.include([...edits, ...proposal.tests].map(({ file }) => file));
  return LIMITS.reduce<string | undefined>(
    (found, limit) => found ?? limit({ ...proposal, edits }, project),
    undefined,
  );
}

export const refusal = (id: string, objection: string): UserError =>
  new UserError(
    plainText(
      `refused ${id}, and nothing was written: ${objection.replace(/\.$/, '')}. If you trust the change, run "npx mendwright heal" here.`,
    ),
  );

/** Edits that are harmless one by one can make other code together, so each text that is run or written is checked. */
export class ImportingProject extends RepairProject {
  readonly #imported: readonly Proposal[];

  constructor(config: FoundConfig, options: RunnerOptions, proposals: readonly Proposal[]) {
    super(config, options);
    this.#imported = proposals.filter(({ isImported }) => isImported);
  }

  override textsOf(drafts: readonly { readonly edits: readonly Edit[] }[]): Map<string, string> {
    const [texts, all] = [super.textsOf(drafts), drafts.flatMap(({ edits }) => edits)];
    const used = this.#imported.filter(({ edits = [] }) =>
      edits.some((edit) => all.some((own) => sameEdit(own, edit))),
    );
    if (used.length === 0) return texts;
    const files = used.flatMap(({ edits = [] }) => edits.map(({ file }) => file));
    const blocked = this.review(texts).findings.find(({ decision }) => decision === 'blocked');
    const changesValue = drafts.some((each) => 'kind' in each && each.kind === 'assertion');
    const objection = foreignCodeOf(this, all, files) ?? (changesValue ? undefined : blocked?.message);
    if (objection) throw refusal(used.map(({ id }) => id).join(', '), objection);
    return texts;
  }
}
