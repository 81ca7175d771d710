// Finds repositories without starting git, which no verdict may wait for.
import { existsSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { BadInput } from '../../core/errors';
import { readIfPresent } from '../files/text';
import { headRef } from './head';

/** One work tree. All paths are absolute, with links resolved. */
export interface Repository {
  readonly root: string;
  readonly gitDir: string;
  /** Differs from `gitDir` in a linked worktree. */
  readonly commonDir: string;
  /** Teamlane's own: never committed, never cloned, and common to worktrees. */
  readonly stateDir: string;
}

/** The work tree that holds an existing folder. */
export function findRepository(folder: string): Repository | undefined {
  for (let root = realpathSync.native(folder); ; root = dirname(root)) {
    const repository = repositoryAt(root);
    if (repository || dirname(root) === root) return repository;
  }
}

export function requireRepository(folder: string): Repository {
  const repository = findRepository(folder);
  if (repository) return repository;
  throw new BadInput(
    'git.no-repository',
    `${folder} is not in a git repository. Run "git init" there and make a first commit.`,
  );
}

/** The work tree whose root is exactly this folder. */
export function repositoryAt(root: string): Repository | undefined {
  const dotGit = join(root, '.git');
  const stats = statSync(dotGit, { throwIfNoEntry: false });
  if (!stats) return undefined;
  const named = stats.isFile() ? resolve(root, readFileSync(dotGit, 'utf8').replace('gitdir:', '').trim()) : dotGit;
  if (!statSync(join(named, 'HEAD'), { throwIfNoEntry: false })) return undefined;
  const gitDir = realpathSync.native(named);
  const pointer = join(gitDir, 'commondir');
  const linked = statSync(pointer, { throwIfNoEntry: false });
  const commonDir = linked ? resolve(gitDir, readFileSync(pointer, 'utf8').trim()) : gitDir;
  return { root, gitDir, commonDir, stateDir: join(commonDir, 'teamlane') };
}

/** `core.ignorecase`, which git sets when it makes a repository. Read from the file, since starting git is slow. */
export function ignoresCase({ commonDir }: Repository): boolean {
  const settings = (readIfPresent(join(commonDir, 'config')) ?? '').matchAll(/^\s*ignorecase\s*(?:=\s*"?(\w*))?/gim);
  const last = [...settings].at(-1);
  return last !== undefined && /^(true|yes|on|1)$/i.test(last[1] ?? 'true');
}

/** Undefined while HEAD is detached. */
export function currentBranch({ root, gitDir }: Repository): string | undefined {
  return /^refs\/heads\/(.+)/.exec(headRef(root, gitDir) ?? '')?.[1];
}

/** Something other than this branch is checked out. A rebase leaves it only for a while, and does not count. */
export function isAwayFrom({ root, gitDir }: Repository, branch: string | undefined): boolean {
  if (branch === undefined) return false;
  const head = headRef(root, gitDir);
  if (head === undefined || head === `refs/heads/${branch}`) return false;
  return !['rebase-merge', 'rebase-apply'].some((folder) => existsSync(join(gitDir, folder)));
}
