// Git's own records of a repository's work trees.
import { existsSync } from 'node:fs';
import { readdir, rm } from 'node:fs/promises';
import { basename, join, normalize } from 'node:path';
import PQueue from 'p-queue';
import { discardFolder, WHOLE } from '../files/deletion';
import { git } from './git';
import type { Repository } from './repository';

/** Git fails on meeting a record that is half written, so adding and listing take turns. */
const turns = new PQueue({ concurrency: 1 });

/** Adds a detached worktree that has no files yet. */
export async function registerWorktree({ root }: Repository, path: string, commit: string): Promise<void> {
  await turns.add(() => git(root, ['worktree', 'add', '--quiet', '--detach', '--no-checkout', path, commit]));
}

/** Removes a pool's folder and git's records of it, however far it got. Nobody else's worktree is pruned. */
export async function removeWorktrees({ commonDir }: Repository, folder: string): Promise<void> {
  const records = join(commonDir, 'worktrees');
  const names = existsSync(records) ? await readdir(records) : [];
  const ours = names.filter((name) => name.startsWith(`${basename(folder)}-`));
  await Promise.all(ours.map((name) => rm(join(records, name), WHOLE)));
  await discardFolder(folder);
}

/** The work tree in which a branch is checked out, if any. */
export async function checkoutOf(repository: Repository, branch: string): Promise<string | undefined> {
  return (await checkouts(repository)).find(({ ref }) => ref === `refs/heads/${branch}`)?.path;
}

/** A detached one has no `ref`. */
export async function checkouts({ root }: Repository): Promise<{ path: string; ref?: string }[]> {
  const listing = await turns.add(() => git(root, ['worktree', 'list', '--porcelain', '-z']));
  const entries = listing.matchAll(/(?:^|\0\0)worktree ([^\0]+)(?:\0HEAD \w+\0branch ([^\0]+))?/g);
  return [...entries].map(([, path = '', ref]) => ({ path: normalize(path), ref }));
}
