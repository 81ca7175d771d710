import { contractViolation, mergeViolations, unownedChanges } from '../../core/audit/unallowed';
import { changedLines } from '../../core/diff';
import { BadInput, Refusal } from '../../core/errors';
import type { Violation } from '../../core/run/events';
import { holderOf } from '../../core/run/holders';
import type { Run } from '../../core/run/state';
import { blobText } from '../../io/git/blobs';
import { requireHead } from '../../io/git/branch';
import { snapshotTree } from '../../io/git/checkpoint';
import { git } from '../../io/git/git';
import { isAwayFrom, type Repository } from '../../io/git/repository';
import { changesBetween } from '../../io/git/tree-diff';
import type { Store } from '../../io/journal/store';
import { changedContracts } from '../contracts/locked';
import { sweep } from './sweep';

/** The changes since approval that no lane allows, and those that a command made outside its lane. */
export async function auditRun(store: Store, run: Run): Promise<Violation[]> {
  const { repository } = store;
  const { tree, trail } = await sweep(store, run);
  const [changed, contracts] = await Promise.all([
    changesBetween(repository, run.baseline.checkpoint, tree),
    changedContracts(repository, run),
  ]);
  // The lead may write an unowned file, and so may the person.
  const unexplained = changed.filter(
    ({ path }) => trail.marks.get(path)?.author === 'unseen' && !run.accepted.has(path),
  );
  return mergeViolations(unownedChanges(run, unexplained), contracts.map(contractViolation), run.violations.values());
}

/** Needs no journal. It counts commits, and uncommitted work, since this branch left `base`. */
export async function auditBranch(repository: Repository, run: Run, base: string): Promise<Violation[]> {
  const changes = await changesBetween(repository, await forkPoint(repository, base), await snapshotTree(repository));
  const contracts: Violation[] = [];
  for (const { path, before, after } of changes) {
    const holder = holderOf(run, path);
    // One with an author, or that did not exist, starts as a draft.
    if (holder.kind !== 'contract' || holder.contract.author !== undefined || !before) continue;
    const [locked, present] = [await blobText(repository, before.blob), await blobText(repository, after?.blob)];
    if (!after || changedLines(locked, present).length > 0) contracts.push(contractViolation(path));
  }
  return mergeViolations(unownedChanges(run, changes), contracts);
}

/** The active run, provided that its branch is checked out. */
export function requireRunHere(store: Store): Run {
  const run = store.requireRun();
  if (!isAwayFrom(store.repository, run.branch)) return run;
  throw new Refusal(
    'run.away',
    `The run rests while a branch other than ${run.branch} is checked out. Switch back first.`,
  );
}

async function forkPoint(repository: Repository, base: string): Promise<string> {
  const { root } = repository;
  const head = await requireHead(repository);
  const commit = await git(root, ['rev-parse', '--verify', '--quiet', '--end-of-options', `${base}^{commit}`], {
    accept: [1],
  });
  if (commit === '') throw new BadInput('git.base', `"${base}" is not a branch or commit here. In CI, fetch it first.`);
  const fork = await git(root, ['merge-base', commit, head], { accept: [1] });
  if (fork !== '') return fork;
  throw new BadInput('git.base', `HEAD and "${base}" have no commit in common. In CI, fetch the whole history.`);
}
