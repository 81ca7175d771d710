// The one commit that a review is about, kept under a private ref and laid out for reviewers to read.
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { BadInput, messageOf, Refusal } from '../../core/errors';
import type { Copy } from '../../core/review/briefs';
import type { Snapshot } from '../../core/review/inquiry';
import { keepTree, refsOf, snapshotTree } from './checkpoint';
import { git, gitBytes, gitFields } from './git';
import type { Repository } from './repository';
import { mergeBase, type Located } from './review-target';
import { withoutPictures } from './versions';

/** Leaves the person's index, branches and files as they are. */
export async function pinSnapshot(
  repository: Repository,
  runId: string,
  target: Located,
  copy: Copy,
): Promise<Snapshot> {
  const { root } = repository;
  const { subject, paths } = target;
  const { commit, base } = await commitsOf(repository, runId, target);
  const only = ['--', ...paths.map((path) => path || '.')];
  const listing = base ? ['diff-tree', '-r', '-z', '--name-only', base] : ['ls-tree', '-r', '-z', '--name-only'];
  const files = await gitFields(root, [...listing, commit, ...only]);
  if (files.length === 0)
    throw new Refusal('review.empty', `There is nothing to review in ${subject}. Name paths, a range or a branch.`);
  await git(root, ['update-ref', `${refsOf(runId)}/snapshot`, commit]);

  mkdirSync(copy.tree, { recursive: true });
  const scope = base ? await gitBytes(root, ['diff-tree', '-p', '-M', base, commit, ...only]) : files.join('\n');
  writeFileSync(copy.scope, scope);
  await layOut(repository, commit, copy.tree);
  return { subject, commit, base, pinnedFrom: target.kind, files: files.length };
}

/** The texts of those files that a commit has. */
export async function textsAt(
  { root }: Repository,
  commit: string,
  files: Iterable<string>,
): Promise<Map<string, string>> {
  const names = [...new Set(files)].filter((file) => !/[\0\r\n]|^\.{0,2}(\/|$)/.test(file));
  const input = names.map((file) => `${commit}:${file}\n`).join('');
  const output = await gitBytes(root, ['cat-file', '--batch'], { input });
  const texts = new Map<string, string>();
  let at = 0;
  for (const file of names) {
    const start = output.indexOf('\n', at) + 1;
    const [, type, size] = /^\w+ (\w+) (\d+)\n$/.exec(output.toString('utf8', at, start)) ?? [];
    if (type === 'blob') texts.set(file, output.toString('utf8', start, start + Number(size)));
    at = size === undefined ? start : start + Number(size) + 1;
  }
  return texts;
}

async function commitsOf(
  repository: Repository,
  runId: string,
  target: Located,
): Promise<Pick<Snapshot, 'commit' | 'base'>> {
  if (target.kind === 'commits') return target;
  if (target.kind === 'work tree') {
    // The copy has no submodules, so reviewers could not read the work inside one.
    const tree = await withoutPictures(repository, await snapshotTree(repository));
    return { commit: (await keepTree(repository, runId, tree, 'Reviewed')).commit, base: target.base };
  }

  const { remote, number, base } = target;
  const [ours, theirs] = [`${refsOf(runId)}/snapshot`, `${refsOf(runId)}/base`];
  const baseRef = base === undefined ? 'HEAD' : `refs/heads/${base.replace(`${remote}/`, '')}`;
  const quietly = ['--quiet', '--no-tags', '--no-write-fetch-head', '--no-recurse-submodules', '--refmap='];
  const refspecs = [`refs/pull/${number}/head:${ours}`, `${baseRef}:${theirs}`];
  try {
    await git(repository.root, ['fetch', ...quietly, '--', remote, ...refspecs], { env: { GIT_TERMINAL_PROMPT: '0' } });
  } catch (cause) {
    throw new BadInput('review.fetch', `Cannot fetch ${target.subject} from ${remote}. ${messageOf(cause)}`, { cause });
  }
  const commit = await git(repository.root, ['rev-parse', ours]);
  return { commit, base: await mergeBase(repository, theirs, commit) };
}

/** Links become plain files, so that a stranger's change cannot lead a reader out of the copy. */
async function layOut({ root }: Repository, commit: string, folder: string): Promise<void> {
  const env = { GIT_INDEX_FILE: join(folder, '..', 'index'), GIT_LFS_SKIP_SMUDGE: '1' };
  try {
    await git(root, ['read-tree', commit], { env });
    await git(root, ['-c', 'core.symlinks=false', 'checkout-index', '--all', `--prefix=${folder}/`], { env });
  } finally {
    rmSync(env.GIT_INDEX_FILE, { force: true });
  }
}
