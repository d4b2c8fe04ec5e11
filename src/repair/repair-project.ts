import { posix, resolve } from 'node:path';
import type { Edit } from '../model/patch.js';
import { openSuite, type Suite } from '../source/suite/suite.js';
import type { Review } from '../review/findings/finding.js';
import { reviewChange } from '../review/review-change.js';
import { filesAround } from '../runner/checkout.js';
import type { FoundConfig } from '../runner/find-config.js';
import { type RunnerOptions, SuiteRunner } from '../runner/suite-runner.js';
import { applyEdits } from '../source/edits.js';
import { isSourceFile } from '../source/parse.js';
import { diskView, overlay, type ProjectView } from '../source/project-view.js';
import { openProject } from '../source/project.js';
import { isInProject, projectPath } from '../store/paths.js';

/** A project as it was when a repair began, and the means to try changes on it. */
export class RepairProject {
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

  /** The suite as it would be with these edits. */
  suiteWith(edits: readonly Edit[]): Suite {
    const texts = applyEdits((file) => this.read(file), edits);
    return openSuite(openProject(overlay(this.#view, texts)), [], [this.#configName]);
  }

  /** Where tests, or the files that they use, lie outside the config's folder, the whole repository counts. */
  include(used: readonly string[]): void {
    const { project, testCode } = this.suite;
    const imported = [...testCode].flatMap((file) =>
      project.specifiersOf(file).flatMap((specifier) => project.resolve(specifier, file) ?? []),
    );
    const folders = new Set([...used, ...imported].flatMap((file) => /^(?:\.\.\/)+(?:[^/]+\/)?/.exec(file) ?? []));
    if (folders.size === 0) return;
    const inFolder = (folder: string): string[] =>
      diskView(resolve(this.root, folder))
        .files()
        .map((file) => posix.join(folder, file));
    // Git does not list what it ignores, such as generated tests.
    const near = [...folders].filter((folder) => !/(?:\.\.|node_modules)\/$/.test(folder)).flatMap(inFolder);
    const all = [...(filesAround(this.root) ?? []), ...near, ...used, ...imported];
    this.#outside = [...new Set(all)].filter(
      (file) => projectPath(this.root, resolve(this.root, file)).startsWith('../') && !file.includes('/node_modules/'),
    );
    this.#suite = undefined;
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
      isInProject(this.root, file) &&
      !configs.some((config) => config.file === file) &&
      (testCode.has(file) || [...project.dependentsOf([file])].every(servesTests))
    );
  }

  /** The spec files that can be reached by a change to these files. */
  specsReaching(files: readonly string[]): string[] {
    return [...this.suite.project.dependentsOf(files)].filter((file) => this.suite.isSpec(file));
  }

  textsOf(drafts: readonly { readonly edits: readonly Edit[] }[]): Map<string, string> {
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

  get #view(): ProjectView {
    return { files: () => [...this.#disk.files(), ...this.#outside], read: (file) => this.read(file) };
  }
}
