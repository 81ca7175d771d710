import { lstatSync } from 'node:fs';
import { join } from 'node:path';
import { mayBePersons, startingPoint, TRAIL_LEDGER, type Mark, type Sweep, type Trail } from '../../core/audit/trail';
import { messageOf, Refusal } from '../../core/errors';
import type { RepoPath } from '../../core/ownership/repo-path';
import type { Run } from '../../core/run/state';
import { divideWork, type Change, type Commit, type Part } from '../../core/steer/work';
import { listOf } from '../../core/words';
import { readIfPresent } from '../../io/files/text';
import { pathsChanged, snapshotTree } from '../../io/git/checkpoint';
import { commitFiles, measureChanges } from '../../io/git/commit';
import { isAwayFrom, type Repository } from '../../io/git/repository';
import { withoutPictures } from '../../io/git/versions';
import type { Journal } from '../../io/journal/journal';
import type { Store } from '../../io/journal/store';
import { stashingHook } from '../../io/shell/commit-hook';
import { auditFile } from '../audit/logs';
import { sweep } from '../audit/sweep';
import { writtenBy } from '../guard/written';
import { teamsHere } from '../team/roster';

export interface Work {
  readonly run: Run;
  /** The work tree as it was read. This is what gets committed, whatever is written meanwhile. */
  readonly tree: string;
  readonly parts: readonly Part[];
  /** Changed files that only a commit in their submodule can take. */
  readonly inSubmodules: readonly RepoPath[];
}

/** What has changed in the work tree since the run's baseline. */
export async function readWork(store: Store, run: Run): Promise<Work> {
  const { repository } = store;
  requireOnBranch(repository, run);
  const { tree, trail } = run.ended
    ? { tree: await snapshotTree(repository), trail: trailOf(store, run).read() }
    : await sweep(store, run);
  const differingFrom = async (other: string): Promise<Set<RepoPath>> =>
    new Set(await pathsChanged(repository, other, tree));
  const [changes, pending, unaudited] = await Promise.all([
    measureChanges(repository, run.baseline.checkpoint, tree),
    differingFrom('HEAD'),
    differingFrom(startingPoint(trail, run).tree),
  ]);
  const [written, uncommitted] = [new Set(writtenBy(store, run)), new Set(run.baseline.uncommitted)];
  const isPersons = ({ path, name }: Change): boolean => {
    if (uncommitted.has(path)) return true;
    if (!unaudited.has(path)) return mayBePersons(trail, run, path);
    // Audits follow every command and stop with the run, so a later change is the team's only if a file tool made it.
    return !written.has(path) || changedAt(repository, name) > (run.ended?.at ?? Infinity);
  };
  const files = changes.map((change) => ({
    ...change,
    committed: !pending.has(change.path),
    persons: isPersons(change),
  }));
  const committable = await withoutPictures(repository, tree);
  const nested = await differingFrom(committable);
  const changed = nested.size > 0 ? [...(await differingFrom(run.baseline.checkpoint))] : [];
  const inSubmodules = changed.filter((path) => nested.has(path));
  return { run, tree: committable, parts: divideWork(run, files), inSubmodules };
}

/** Makes the commits in order, and stops at the first that a hook turns down. Returns their short names. */
export async function makeCommits(store: Store, { run, tree }: Work, commits: readonly Commit[]): Promise<string[]> {
  requireOnBranch(store.repository, run);
  const made: string[] = [];
  for (const { part, message, files } of commits) {
    requireSafeHooks(store);
    try {
      made.push(await commitFiles(store.repository, message, tree, files));
    } catch (cause) {
      const before = commits.slice(0, made.length).map((commit) => `"${commit.part}"`);
      const kept = before.length > 0 ? `Committed ${listOf(before)}, but not` : 'Could not commit';
      throw new Refusal('commit.failed', `${kept} "${part}". ${messageOf(cause)}`, { cause });
    }
  }
  return made;
}

export function requireOnBranch(repository: Repository, { branch, plan }: Run): void {
  if (!isAwayFrom(repository, branch)) return;
  throw new Refusal('run.away', `The work of "${plan.title}" is on the branch ${branch}. Check that out first.`);
}

export function trailOf(store: Store, run: Run): Journal<Trail, { sweep: Sweep; marks: readonly Mark[] }> {
  return store.journal(auditFile(store, run, 'trail'), TRAIL_LEDGER);
}

/** 0 for a file that is gone. */
function changedAt({ root }: Repository, name: string): number {
  try {
    return Math.floor(lstatSync(join(root, name)).mtimeMs);
  } catch {
    return 0;
  }
}

function requireSafeHooks(store: Store): void {
  const busy = teamsHere(store)
    .flatMap(({ roster }) => roster)
    .filter(({ presence, member }) => presence === 'running' && member?.turn !== 'idle' && !member?.readOnly);
  const tool = busy.length > 0 && stashingHook(store.repository, readIfPresent);
  if (!tool) return;
  throw new Refusal(
    'commit.busy',
    `The commit hook (${tool}) sets uncommitted work aside, and could lose what ${listOf(busy.map(({ name }) => name))} may be writing. Commit when they rest.`,
  );
}
