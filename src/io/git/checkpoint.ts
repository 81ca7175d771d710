// Pictures of the work tree under private refs. The index, HEAD, the stash and ignored files are never touched.
import { cpSync, existsSync, mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { SUBMODULE_MODE } from '../../core/audit/trail';
import type { RepoPath } from '../../core/ownership/repo-path';
import { newId } from '../journal/journal';
import { git } from './git';
import type { Repository } from './repository';
import { pictureOf, submodulesIn } from './submodules';
import { changesBetween } from './tree-diff';

const IDENTITY = {
  GIT_AUTHOR_NAME: 'Teamlane',
  GIT_AUTHOR_EMAIL: 'teamlane@localhost',
  GIT_COMMITTER_NAME: 'Teamlane',
  GIT_COMMITTER_EMAIL: 'teamlane@localhost',
};

export function refsOf(runId: string): string {
  return `refs/teamlane/${runId}`;
}

export interface Checkpoint {
  readonly ref: string;
  readonly commit: string;
  readonly at: number;
  readonly why: string;
}

/** Returns the commit, whose subject is `why`. */
export async function checkpoint(repository: Repository, runId: string, why: string): Promise<string> {
  return (await keepTree(repository, runId, await snapshotTree(repository), why)).commit;
}

/** Makes a checkpoint of a tree that was pictured at `at`, in place of the one at the ref `replaces`. */
export async function keepTree(
  { root }: Repository,
  runId: string,
  tree: string,
  why: string,
  { at = Date.now(), replaces }: { at?: number; replaces?: string } = {},
): Promise<Checkpoint> {
  const commit = await git(root, ['commit-tree', tree, '-p', 'HEAD'], { input: why, env: IDENTITY });
  const ref = `${refsOf(runId)}/checkpoints/${at}-${commit.slice(0, 8)}`;
  const input = `update ${ref} ${commit}\n${replaces === undefined ? '' : `delete ${replaces}\n`}`;
  await git(root, ['update-ref', '--stdin'], { input });
  return { ref, commit, at, why };
}

/** Newest first. */
export async function listCheckpoints({ root }: Repository, runId: string): Promise<Checkpoint[]> {
  const folder = `${refsOf(runId)}/checkpoints/`;
  const lines = await git(root, [
    'for-each-ref',
    '--sort=-refname',
    '--format=%(refname) %(objectname) %(subject)',
    folder,
  ]);
  const all = [...lines.matchAll(/^(\S+) (\S+) (.*)$/gm)].map(([, ref = '', commit = '', why = '']) => ({
    ref,
    commit,
    at: parseInt(ref.slice(folder.length)),
    why,
  }));
  // Two audits at the same moment make the same one.
  return all.filter(({ commit }, index) => commit !== all[index - 1]?.commit);
}

/**
 * The tree that `git add -A` would stage now, with what was written outside a sparse checkout's folders, and inside
 * submodules.
 */
export function snapshotTree(repository: Repository): Promise<string> {
  const { root, gitDir } = repository;
  return withPrivateIndex(repository, async (env) => {
    // A copy knows which files are unchanged, so git need not read them. It goes by the index's own date too.
    const index = join(gitDir, 'index');
    if (existsSync(index)) cpSync(index, env.GIT_INDEX_FILE, { preserveTimestamps: true });
    // A file that vanishes meanwhile, or a nested repository without commits, must not cost the rest.
    await git(root, ['-c', 'core.safecrlf=false', 'add', '--all', '--sparse', '--ignore-errors'], { env, accept: [1] });
    const tree = await git(root, ['write-tree'], { env });
    let input = '';
    for (const { file, commit, inner } of await submodulesIn(repository, tree)) {
      const picture = inner && (await pictureOf(inner, commit, await snapshotTree(inner)));
      if (picture && picture !== commit) input += `${SUBMODULE_MODE} ${picture}\t${file}\0`;
    }
    if (input === '') return tree;
    await git(root, ['update-index', '-z', '--index-info'], { env, input });
    return git(root, ['write-tree'], { env });
  });
}

/** `work` is given the environment in which git uses an index of its own, empty at first. */
export async function withPrivateIndex<Result>(
  { stateDir }: Repository,
  work: (env: { GIT_INDEX_FILE: string }) => Promise<Result>,
): Promise<Result> {
  const index = join(stateDir, `index-${newId()}.tmp`);
  mkdirSync(stateDir, { recursive: true });
  try {
    return await work({ GIT_INDEX_FILE: index });
  } finally {
    rmSync(index, { force: true });
  }
}

/** The paths that differ between two commits or trees. A rename is both its ends. */
export async function pathsChanged(repository: Repository, from: string, to: string): Promise<RepoPath[]> {
  return (await changesBetween(repository, from, to)).map(({ path }) => path);
}

export async function pathsChangedSince(repository: Repository, commit: string): Promise<RepoPath[]> {
  return pathsChanged(repository, commit, await snapshotTree(repository));
}
