// What only the person does to an issue. A front end makes sure first that a person is asking.
import * as decisions from '../../core/dispatch/backlog/decisions';
import type { Closing } from '../../core/dispatch/backlog/events';
import { nextMoves } from '../../core/dispatch/backlog/moves';
import { messageOf, Refusal } from '../../core/errors';
import { listOf } from '../../core/words';
import { git } from '../../io/git/git';
import { mergeCommits } from '../../io/git/merge';
import { contains, moveBranch } from '../../io/git/refs';
import { checkoutOf } from '../../io/git/worktree-records';
import type { BacklogRun } from './backlog-run';
import { baseTip, conflictsOf, revisitHandOffs, syncBranch } from './branch';
import { requirePassing } from './merge-check';
import { checkOutAt, leaveBranch, placeFor } from './taken';

export function commentOnIssue(run: BacklogRun, key: string, text: string): void {
  run.decideOn(key, (state) => decisions.comment(state, text));
}

/** Ends the step under way, dropping what it has not committed, and starts no other. */
export function stopIssue(run: BacklogRun, key: string): void {
  run.decideOn(key, decisions.stop);
}

/** Stops the workers, and returns the folder in which the person finds the issue's branch, with all accepted work. */
export async function takeIssue(run: BacklogRun, written: string): Promise<string> {
  const { key } = run.issue(written).issue;
  const place = await placeFor(run.repository, key);
  run.decideOn(key, (state) => decisions.take(state, place));
  await syncBranch(run, key);
  await checkOutAt(run.repository, key, place);
  return place;
}

/** Gives an issue back to the workers, with the person's commits and advice. With neither, its approval stands. */
export async function resumeIssue(run: BacklogRun, written: string, advice?: string): Promise<void> {
  const { key } = run.issue(written).issue;
  decisions.resume(run.issue(key), advice);
  await leaveBranch(run.repository, key);
  const { head, hold } = run.issue(key);
  if (head && hold?.state !== 'in-review') await syncBranch(run, key);
  const conflicts = run.issue(key).work?.review?.approved ? await conflictsOf(run, key) : [];
  run.decideOn(key, (state) => [...decisions.resume(state, advice), ...conflicts]);
  run.decide((backlog) =>
    nextMoves(backlog, Date.now()).events.filter((move) => move.key === key && move.type === 'held'),
  );
}

/**
 * Merges an issue into the base, after checking it again if the base has moved. Where the base is checked out, git
 * refuses to overwrite uncommitted changes.
 */
export async function mergeIssue(run: BacklogRun, written: string, { unreviewed = false } = {}): Promise<void> {
  const { repository } = run;
  const { key, title } = run.issue(written).issue;
  if (run.issue(key).head && !run.issue(key).closed) await syncBranch(run, key);
  const head = decisions.mergeableHead(run.issue(key), unreviewed);
  const { base } = run.backlog;
  const before = await baseTip(run);
  if (!(await contains(repository, before, head))) {
    const { commit, conflicts } = await mergeCommits(repository.root, before, head, `Merge ${key}: ${title}`);
    if (conflicts) {
      run.journal.record({ type: 'conflicted', key, paths: conflicts });
      const advice = run.issue(key).hold ? 'Resume it and run the backlog' : 'Run the backlog';
      const message = `${key} conflicts with ${base} in ${listOf(conflicts)}. ${advice} to have that resolved.`;
      throw new Refusal('backlog.conflict', message);
    }
    if (!unreviewed && !(await contains(repository, head, before))) {
      await requirePassing(run, key, commit);
      // The check may have taken minutes.
      if (decisions.mergeableHead(run.issue(key), unreviewed) !== head) return mergeIssue(run, key);
    }
    const checkout = await checkoutOf(repository, base);
    await (checkout ? advanceCheckout(checkout, commit) : moveBranch(repository, base, commit, before));
  }
  closeIssue(run, key, 'merged');
  await revisitHandOffs(run);
}

async function advanceCheckout(checkout: string, commit: string): Promise<void> {
  try {
    await git(checkout, ['merge', '--quiet', '--ff-only', '--no-autostash', '--no-overwrite-ignore', commit]);
  } catch (cause) {
    throw new Refusal('backlog.unmerged', `Nothing was merged. ${messageOf(cause)}`, { cause });
  }
}

/** The issue's branch is kept. */
export function closeIssue(run: BacklogRun, key: string, as: Closing): void {
  run.decideOn(key, (state, backlog) => decisions.close(backlog, state, as));
  run.endIfDone();
}

/** Cancels every issue that is still open. */
export function endBacklog(run: BacklogRun): void {
  run.decide(({ issues }) =>
    [...issues].flatMap(([key, { closed }]) => (closed ? [] : [{ type: 'closed', key, as: 'cancelled' }])),
  );
  run.endIfDone();
}
