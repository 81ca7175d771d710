// Nothing is reverted unasked: a restore is first planned and shown, and only then carried out.
import { lstatSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { isSubmodule, type FileChange, type Trail } from '../../core/audit/trail';
import { Refusal } from '../../core/errors';
import { isWithin, type RepoPath } from '../../core/ownership/repo-path';
import type { Stream } from '../../core/plan/model';
import { changesOf } from '../../core/run/completion';
import { holderOf } from '../../core/run/holders';
import type { Run } from '../../core/run/state';
import { listOf, shellQuote } from '../../core/words';
import { nameOnDisk } from '../../io/files/spelling';
import { keepTree, listCheckpoints, pathsChanged, type Checkpoint } from '../../io/git/checkpoint';
import type { Repository } from '../../io/git/repository';
import { shareBlob } from '../../io/git/submodules';
import { changesBetween } from '../../io/git/tree-diff';
import { treeWith, writeVersions } from '../../io/git/versions';
import type { Store } from '../../io/journal/store';
import { changedContracts } from '../contracts/locked';
import { announce } from '../team/messages';
import { requireRunHere } from './audit';
import { noteWritten } from './logs';
import { sweep } from './sweep';

/** A file, a folder or a stream's lane. */
export type Scope = { readonly path: RepoPath } | { readonly stream: Stream };

export interface Restoration {
  /** Where the texts come from, like "before the violation". */
  readonly source: string;
  /** The work tree as it is, and as it would be. */
  readonly present: string;
  readonly wanted: string;
  readonly changes: readonly FileChange[];
}

/**
 * Takes back the violations in a scope, and its changes to locked contracts. With none, it goes back to the latest
 * checkpoint in which the scope differs, or to the one whose id begins with `from`.
 */
export async function planRestore(store: Store, scope: Scope, from?: string): Promise<Restoration> {
  const { repository } = store;
  const run = requireRunHere(store);
  const { tree, trail } = await sweep(store, run);
  const inScope = (changes: readonly FileChange[]): FileChange[] =>
    changes.filter(({ path }) =>
      'path' in scope ? isWithin(path, scope.path) : changesOf(run, scope.stream, [path]).length > 0,
    );

  const rightful = from === undefined ? inScope(await rightfulVersions(repository, run, trail)) : [];
  if (rightful.length > 0) return restorationOf(repository, 'before the change that was not allowed', tree, rightful);
  const checkpoints = (await listCheckpoints(repository, run.id)).filter(({ commit }) => commit.startsWith(from ?? ''));
  for (const checkpoint of checkpoints) {
    const changes = inScope(await changesBetween(repository, tree, checkpoint.commit));
    if (changes.length > 0) return restorationOf(repository, describeCheckpoint(checkpoint), tree, changes);
  }
  const name = 'path' in scope ? scope.path || 'The work tree' : `The lane of "${scope.stream.name}"`;
  if (checkpoints.length > 0)
    throw new Refusal(
      'restore.needless',
      `${name} is the same in ${from ?? 'every checkpoint'}, so there is nothing to restore.`,
    );
  throw new Refusal('restore.unknown', `The run has no checkpoint ${from}. "teamlane restore --list" lists them.`);
}

/** `changes` name the versions wanted. */
export async function restorationOf(
  repository: Repository,
  source: string,
  present: string,
  changes: readonly FileChange[],
): Promise<Restoration> {
  const wanted = await treeWith(repository, present, changes);
  const all = await changesBetween(repository, present, wanted);
  const nested = all.find(isSubmodule);
  if (!nested) return { source, present, wanted, changes: all };
  const { path, before, after } = nested;
  const advice =
    after && before?.mode === after.mode
      ? `To take it back to its former commit: git -C ${shellQuote(join(repository.root, nested.file))} checkout ${after.blob.slice(0, 12)}`
      : 'Add or remove it with git.';
  throw new Refusal('restore.nested', `${path} is a repository of its own, which a restore never moves. ${advice}`);
}

/** Returns the checkpoint of what it replaced. It refuses if one of the files has changed since they were shown. */
export async function restore(store: Store, { present, wanted, changes }: Restoration): Promise<Checkpoint> {
  const { repository } = store;
  const run = requireRunHere(store);
  const paths = changes.map(({ path }) => path);
  const { tree } = await sweep(store, run);
  const since = new Set(await pathsChanged(repository, present, tree));
  const moved = paths.filter((path) => since.has(path));
  if (moved.length > 0)
    throw new Refusal(
      'restore.changed',
      `${listOf(moved)} changed after it was shown, so nothing was restored. Look again.`,
    );
  const unkept = changes.filter(({ file, before }) => !before && isTaken(repository, file)).map(({ path }) => path);
  if (unkept.length > 0)
    throw new Refusal(
      'restore.in-the-way',
      `An ignored file or a folder stands at ${listOf(unkept)}, so nothing was restored. Move it away first.`,
    );

  const replaced = await keepTree(repository, run.id, tree, `Before restoring ${listOf(paths, 3)}`);
  const startedAt = Date.now();
  await writeVersions(repository, wanted, changes);
  noteWritten(store, run, 'restore', paths, startedAt);
  await sweep(store, run);
  const holders = new Set(
    paths
      .map((path) => holderOf(run, path))
      .flatMap((holder) => (holder.kind === 'lane' && !holder.done ? holder.owner : [])),
  );
  const text = `The person restored ${listOf(paths)}. Read what is yours again before you edit it, and check that your latest edits are there.`;
  await announce(
    store,
    run,
    [...holders].map((to) => ({ to, text })),
  );
  return replaced;
}

export function describeCheckpoint({ commit, at, why }: Checkpoint): string {
  return `checkpoint ${commit.slice(0, 8)} (${why}, ${new Date(at).toLocaleString()})`;
}

async function rightfulVersions(repository: Repository, run: Run, { marks }: Trail): Promise<FileChange[]> {
  const violated = [...run.violations.keys()].flatMap((path) => {
    const mark = marks.get(path)?.violated;
    return mark ? { path, file: mark.file, after: mark.rightful } : [];
  });
  const contracts = (await changedContracts(repository, run)).map((path) => {
    const blob = run.contracts.get(path)?.blob;
    return {
      path,
      file: nameOnDisk(repository.root, path),
      after: blob === undefined ? undefined : { mode: '100644', blob },
    };
  });
  for (const { file, after } of contracts) if (after) await shareBlob(repository, file, after.blob);
  return [...violated, ...contracts];
}

/** Whether something that no checkpoint holds would be overwritten. */
function isTaken({ root }: Repository, name: string): boolean {
  const file = join(root, name);
  const stats = lstatSync(file, { throwIfNoEntry: false });
  return stats !== undefined && (!stats.isDirectory() || readdirSync(file).length > 0);
}
