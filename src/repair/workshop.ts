import { posix, resolve } from 'node:path';
import type { Edit, Patch, Proposal, TestName } from '../model/patch.js';
import { printTestName } from '../model/patch.js';
import { openSuite, type Suite } from '../source/suite/suite.js';
import type { Review } from '../review/findings/finding.js';
import { reviewChange } from '../review/review-change.js';
import type { FoundConfig } from '../runner/find-config.js';
import { type RunnerOptions, SuiteRunner } from '../runner/suite-runner.js';
import type { TestResult } from '../runner/test-results.js';
import { applyEdits, distinctEdits } from '../source/edits.js';
import { isSourceFile, lineFinder } from '../source/parse.js';
import { diskView, overlay, type ProjectView } from '../source/project-view.js';
import { openProject } from '../source/project.js';
import { printShownDiff } from '../source/shown-diff.js';
import { projectPath } from '../store/paths.js';
import { proposalId } from '../store/proposal-id.js';
import { basesOf } from './write-patches.js';

/** A patch in the making. Its review and its runs may lower its standing, and never raise it. */
export interface Draft extends Pick<Proposal, 'kind' | 'old' | 'new' | 'heals'> {
  id: string;
  /** To test code, which the runs are served. */
  readonly edits: readonly Edit[];
  /** To cases and defects. */
  readonly papers: readonly Edit[];
  readonly retired: readonly (TestName & { readonly key: string })[];
  standing: 'automatic' | 'review' | 'withheld';
  reason: string;
  caution?: string | undefined;
}

/** A test, and the drafts that together make it pass. */
export interface Mending {
  readonly test: TestResult;
  readonly needs: readonly Draft[];
}

type Essentials = Pick<Draft, 'kind' | 'old' | 'new' | 'edits' | 'standing' | 'reason'>;

export const draft = (given: Essentials & Partial<Draft>): Draft => ({
  papers: [],
  retired: [],
  ...given,
  id: given.id ?? proposalId(given.edits[0]?.file ?? '', given.old, given.new),
});

export function lower(target: Draft, standing: 'review' | 'withheld', reason: string): void {
  if (target.standing === 'withheld' || target.standing === standing) return;
  Object.assign(target, { standing, reason });
}

/** A project as it was when a repair began, and the means to try changes on it. */
export class Workshop {
  readonly root: string;
  readonly runner: SuiteRunner;
  readonly #configName: string;
  readonly #disk: ProjectView;
  #suite: Suite | undefined;
  #outside: readonly string[] = [];

  constructor(config: FoundConfig, options: RunnerOptions) {
    this.root = config.root;
    this.runner = new SuiteRunner(config, options);
    this.#configName = projectPath(config.root, config.file);
    this.#disk = diskView(config.root);
  }

  /** Fixes the text of the test code before it runs, so that a file which is saved meanwhile is noticed. */
  readSources(): void {
    for (const file of this.#disk.files().filter(isSourceFile)) this.read(file);
  }

  get suite(): Suite {
    return (this.#suite ??= openSuite(openProject(this.#view), [], [this.#configName]));
  }

  /** Tests may lie above the config's folder. */
  include(tests: readonly TestName[]): void {
    const folders = new Set(tests.flatMap(({ file }) => /^(?:\.\.\/)+[^/]+(?=\/)/.exec(file) ?? []));
    this.#outside = [...folders].flatMap((folder) =>
      diskView(resolve(this.root, folder))
        .files()
        .map((file) => posix.join(folder, file)),
    );
    if (folders.size > 0) this.#suite = undefined;
  }

  read(file: string): string | undefined {
    return this.#disk.read(file);
  }

  /** Test code, or a file of constants that only test code uses. Never the config, a package or the product. */
  mayEdit(file: string): boolean {
    const { project, testCode, configs } = this.suite;
    const servesTests = (user: string): boolean => [...project.dependentsOf([user])].some((each) => testCode.has(each));
    return (
      project.files().includes(file) &&
      !configs.some((config) => config.file === file) &&
      (testCode.has(file) || [...project.dependentsOf([file])].every(servesTests))
    );
  }

  /** The spec files that can be reached by a change to these files. */
  specsReaching(files: readonly string[]): string[] {
    return [...this.suite.project.dependentsOf(files)].filter((file) => this.suite.isSpec(file));
  }

  textsOf(drafts: readonly Pick<Draft, 'edits'>[]): Map<string, string> {
    return applyEdits(
      (file) => this.read(file),
      drafts.flatMap(({ edits }) => edits),
    );
  }

  review(texts: ReadonlyMap<string, string>): Review {
    return reviewChange(this.#view, overlay(this.#view, texts), {
      changed: [...texts.keys()],
      configs: [this.#configName],
    });
  }

  describe({ id, kind, old, new: next, reason, caution, edits, papers }: Draft, tests: readonly TestName[]): Patch {
    const [{ file, start } = { file: '', start: 0 }] = edits;
    const names = new Map(
      tests.map(({ file: spec, titles }) => [printTestName({ file: spec, titles }), { file: spec, titles }]),
    );
    const { line } = lineFinder(file, this.read(file) ?? '')(start);
    const diff = printShownDiff((name) => this.read(name), [...edits, ...papers]);
    return { id, kind, file, line, old, new: next, reason, caution, tests: [...names.values()], diff };
  }

  writable({ edits, papers, heals }: Draft): Pick<Proposal, 'edits' | 'bases' | 'heals'> {
    const all = distinctEdits([...edits, ...papers]);
    return { edits: all, bases: basesOf((file) => this.read(file), all), heals };
  }

  get #view(): ProjectView {
    return { files: () => [...this.#disk.files(), ...this.#outside], read: (file) => this.read(file) };
  }
}
