import { readdirSync, realpathSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { schedulerLedger, type SchedulerEvent, type SchedulerState } from '../../core/dispatch/scheduler-state';
import { Refusal } from '../../core/errors';
import type { Repository } from '../../io/git/repository';
import { WorktreePool } from '../../io/git/worktree-pool';
import { removeWorktrees } from '../../io/git/worktree-records';
import { Journal, newId } from '../../io/journal/journal';
import { isAlive, thisProcess } from '../../io/processes';

/** A run has one holder in each role, so the person can merge while the scheduler works. */
const BUSY = {
  scheduler: (pid: number) => `This plan is being run by process ${pid}. Wait for it, or stop it with "teamlane stop".`,
  merger: (pid: number) => `Process ${pid} is checking another merge of this plan. Wait for it.`,
};
type Role = keyof typeof BUSY;

export interface HeldRun {
  readonly worktrees: WorktreePool;
  readonly stopRequested: () => boolean;
}

/**
 * Does `work` as the run's only holder in its role, and leaves no worktree: neither its own nor a killed holder's. The
 * workers of a killed one need no clearing, as they end with it.
 */
export async function holdRun<Result>(
  repository: Repository,
  runId: string,
  { role = 'scheduler', setup }: { role?: Role; setup?: string },
  work: (held: HeldRun) => Promise<Result>,
): Promise<Result> {
  await clearAwayKilled(repository);
  const journal = journalOf(repository, runId, role);
  const folder = join(realpathSync.native(tmpdir()), `teamlane-${newId()}`);
  journal.decide(({ holder }) => {
    if (!holder || !isAlive(holder.process)) return [{ type: 'claimed', process: thisProcess(), folder }];
    throw new Refusal('dispatch.running', BUSY[role](holder.process.pid));
  });
  const worktrees = new WorktreePool(repository, { folder, setup });
  try {
    return await work({ worktrees, stopRequested: () => journal.read().stopRequested });
  } finally {
    await worktrees.close();
    await removeWorktrees(repository, folder).finally(() => journal.record({ type: 'released' }));
    // A git that outlived a killed holder may have added a worktree meanwhile.
    await clearAwayKilled(repository);
  }
}

/** As `holdRun`, after stopping the scheduler that holds the run. */
export async function takeOverRun(repository: Repository, runId: string, work: () => Promise<void>): Promise<void> {
  stopScheduler(repository, runId);
  while (isScheduled(repository, runId)) await sleep(100);
  await holdRun(repository, runId, {}, work);
}

/** Of every run, since the plan may have been changed and approved anew after the kill. */
async function clearAwayKilled(repository: Repository): Promise<void> {
  const runs = readdirSync(join(repository.stateDir, 'runs'), { withFileTypes: true });
  for (const { name } of runs.filter((each) => each.isDirectory())) {
    for (const role of Object.keys(BUSY) as Role[]) {
      const { holder, killed } = journalOf(repository, name, role).read();
      const dead = holder && !isAlive(holder.process) ? [...killed, holder] : killed;
      for (const { folder } of dead) await removeWorktrees(repository, folder);
    }
  }
}

export function isScheduled(repository: Repository, runId: string): boolean {
  return hasLiveHolder(journalOf(repository, runId).read());
}

/** Asks the run's scheduler, in whichever process, to stop cleanly. False when there is none. */
export function stopScheduler(repository: Repository, runId: string): boolean {
  const journal = journalOf(repository, runId);
  return journal.decide((state) => (hasLiveHolder(state) ? [{ type: 'stop-requested' }] : [])).length > 0;
}

function hasLiveHolder({ holder }: SchedulerState): boolean {
  return holder !== undefined && isAlive(holder.process);
}

function journalOf(
  { stateDir }: Repository,
  runId: string,
  role: Role = 'scheduler',
): Journal<SchedulerState, SchedulerEvent> {
  return new Journal(join(stateDir, 'runs', runId, `${role}.jsonl`), schedulerLedger);
}
