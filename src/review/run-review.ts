import { realpathSync, statSync } from 'node:fs';
import { basename, dirname, resolve } from 'node:path';
import { plainText } from '../model/plain-text.js';
import { UserError } from '../model/user-error.js';
import { strictest } from '../policy/decide.js';
import { findConfig } from '../runner/find-config.js';
import {
  changedSince,
  changedSubmodules,
  commitOf,
  defaultBase,
  mergeBase,
  repositoryRoot,
  textsAt,
  workingFiles,
} from '../runner/git.js';
import { isSourceFile } from '../source/parse.js';
import { confined, diskView, overlay, type ProjectView } from '../source/project-view.js';
import { projectPath } from '../store/paths.js';
import { isConfigFile } from '../source/suite/read-config.js';
import type { Review } from './findings/finding.js';
import { reviewChange } from './review-change.js';

export interface ReviewRequest {
  /** Two files or folders, or none to ask git. */
  readonly paths: readonly string[];
  readonly base?: string | undefined;
  readonly config?: string | undefined;
  /** Why a person accepts the signed findings. */
  readonly signOff?: string | undefined;
  /** The ids of the signed findings, with commas between. */
  readonly signed?: string | undefined;
  /** The commit whose findings are signed. */
  readonly signedAt?: string | undefined;
}

export function runReview(request: ReviewRequest): Review {
  checkRequest(request);
  const { paths, signOff, signed = '' } = request;
  const [oldPath, newPath] = paths;
  const { review, seen } =
    oldPath && newPath ? { review: reviewPaths(oldPath, newPath), seen: [] } : reviewRepository(request);
  if (!signOff) return review;
  const ids = new Set([...seen, ...signed.split(/[\s,]+/)]);
  const findings = review.findings.map((finding) =>
    finding.decision !== 'automatic' && ids.has(finding.id) ? { ...finding, signedOff: signOff.trim() } : finding,
  );
  return {
    ...review,
    findings,
    decision: strictest(findings.filter(({ signedOff }) => !signedOff).map(({ decision }) => decision)),
  };
}

function checkRequest({ paths, base, config, signOff, signed, signedAt }: ReviewRequest): void {
  if (paths.length !== 0 && paths.length !== 2)
    throw new UserError('review takes two paths, OLD and NEW, or none. To compare with a branch, use --base REF.');
  if (paths.length > 0 && (base ?? signedAt ?? config) !== undefined)
    throw new UserError('--base, --signed-at and --config need git, so they do not go with OLD NEW.');
  if (signOff === undefined && (signed ?? signedAt) === undefined) return;
  if (!signOff?.trim())
    throw new UserError('a sign-off needs a reason, such as the product change: --sign-off "prices now include VAT"');
  if (!signed && !signedAt)
    throw new UserError('--sign-off must say what was signed: add --signed-at COMMIT or --signed ID,ID.');
}

function reviewPaths(oldPath: string, newPath: string): Review {
  const [isOldFolder, isNewFolder] = [oldPath, newPath].map((path) => {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats) throw new UserError(plainText(`${path} does not exist.`));
    return stats.isDirectory();
  });
  if (isOldFolder !== isNewFolder) throw new UserError('OLD and NEW must be two files or two folders.');
  if (isNewFolder) return reviewChange(diskView(oldPath), diskView(newPath), { limitsPaths: true });
  if (!isSourceFile(newPath))
    throw new UserError(
      plainText(`${newPath} is not JavaScript or TypeScript. Compare the folders that hold it and its tests.`),
    );
  // Both go by one name, and each finds its imports from its own folder.
  const textOf = (path: string): string =>
    diskView(dirname(realpathSync(path))).read(basename(realpathSync(path))) ?? '';
  const isConfig =
    !isConfigFile(newPath) &&
    [oldPath, newPath].every((path) => /\bdefineConfig\s*[(<]|PlaywrightTestConfig/.test(textOf(path)));
  const name = isConfig ? 'playwright.config.ts' : basename(newPath);
  const viewOf = (path: string): ProjectView =>
    overlay(diskView(dirname(resolve(path)), []), new Map([[name, textOf(path)]]));
  const review = reviewChange(viewOf(oldPath), viewOf(newPath), { named: [name] });
  const shown = <Item extends { readonly file: string }>(item: Item): Item => ({
    ...item,
    file: projectPath(process.cwd(), item.file === name ? resolve(newPath) : resolve(dirname(newPath), item.file)),
  });
  return {
    ...review,
    findings: review.findings.map((finding) => ({
      ...shown(finding),
      alsoAt: finding.alsoAt?.map(shown),
      tests: finding.tests.map(shown),
    })),
  };
}

function reviewRepository({ base, config, signedAt }: ReviewRequest): { review: Review; seen: readonly string[] } {
  const found = config === undefined ? undefined : findConfig(config);
  const root = repositoryRoot(found?.root ?? process.cwd());
  const ref = base ?? defaultBase(root);
  const { tracked, untracked } = workingFiles(root);
  const working = confined(diskView(root, [...tracked, ...untracked]));
  const versionAt = (commit: string): { view: ProjectView; changed: string[] } => {
    const changed = [...new Set([...changedSince(root, commit), ...untracked])];
    return { view: overlay(working, textsAt(root, commit, changed)), changed };
  };
  const configs = found ? [projectPath(root, found.file)] : [];
  const baseCommit = mergeBase(root, ref);
  const start = versionAt(baseCommit);
  const submodules = changedSubmodules(root, baseCommit);
  const review = reviewChange(start.view, working, { changed: start.changed, configs, submodules, limitsPaths: true });
  if (!signedAt) return { review, seen: [] };
  const [from, signed] = [versionAt(mergeBase(root, ref, signedAt)), versionAt(commitOf(root, signedAt))];
  const movedSince = changedSubmodules(root, commitOf(root, signedAt));
  const { findings } = reviewChange(from.view, signed.view, {
    changed: [...new Set([...from.changed, ...signed.changed])],
    configs,
    submodules: new Map([...submodules].filter(([folder]) => !movedSince.has(folder))),
    limitsPaths: true,
  });
  return { review, seen: findings.map(({ id }) => id) };
}
