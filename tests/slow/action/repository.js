import { onTestFinished } from 'vitest';
import { createFolder } from '../../support/folder.js';
import { git, startGitHub } from './github.js';

/** GitHub with these files on main, and a developer's clone. `push` commits files on a branch, and gives the commit. */
export async function startRepository(files, clone = createFolder()) {
  const github = await startGitHub();
  onTestFinished(() => github.close());
  const local = (...args) => git(clone.root, ...args);
  local('init', '--initial-branch=main');
  const push = (branch, changes, ref = `refs/heads/${branch}`) => {
    local('checkout', '-B', branch);
    clone.write(changes);
    local('add', '--all');
    local('commit', '--allow-empty', '-m', 'Work');
    local('push', '--force', github.bare, `HEAD:${ref}`);
    return local('rev-parse', 'HEAD');
  };
  push('main', files);
  return { github, clone, local, push };
}
