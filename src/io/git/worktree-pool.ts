import { EventEmitter, once } from 'node:events';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { deleteFolder } from '../files/deletion';
import type { Repository } from './repository';
import type { Worktree } from './worktree';
import { WorktreeFolder, type FolderOptions } from './worktree-folder';

export interface Loan {
  /** Whose worktree it is: nobody else is lent it. Those without an owner are shared. */
  readonly owner?: string;
  /** For work that runs nothing there, and so need not wait for `Setup:`. */
  readonly bare?: boolean;
  readonly signal?: AbortSignal;
}

interface Idle {
  readonly commit: string;
  readonly owner?: string;
  /** Settles once it is clean. Undefined if it was wrecked. */
  readonly ready: Promise<Worktree | undefined>;
  discarded?: true;
}

/**
 * Lends out worktrees. Restoring a used one costs a small part of adding a new one, and is done as soon as it comes
 * back, so that the next borrower need not wait.
 */
export class WorktreePool {
  /** Oldest first. */
  private readonly idle = new Set<Idle>();
  private readonly chores = new Set<Promise<unknown>>();
  private readonly events = new EventEmitter().setMaxListeners(0);
  /** For each borrower that waits for an idle worktree to be ready, the owner that it named. */
  private readonly waiting: Loan['owner'][] = [];
  private readonly closing = new AbortController();
  private readonly folder: WorktreeFolder;

  constructor(repository: Repository, options: FolderOptions) {
    this.folder = new WorktreeFolder(repository, options);
  }

  /** Lends a clean worktree at a commit, given by its full id. Whatever `work` leaves in it is discarded. */
  async use<Result>(commit: string, loan: Loan, work: (worktree: Worktree) => Promise<Result>): Promise<Result> {
    const worktree = await this.take(commit, loan);
    if (!loan.bare) await this.folder.setUp(worktree, loan.signal);
    const result = await work(worktree);
    // One that is discarded at once is not restored first.
    const ready = setImmediate().then(() => (returned.discarded ? worktree : restored(worktree, commit)));
    const returned: Idle = { commit, owner: loan.owner, ready: this.inBackground(ready) };
    this.idle.add(returned);
    return result;
  }

  /** Starts to make shared worktrees ahead of need, until `count` are idle. */
  stock(commit: string, count: number, stop: AbortSignal): void {
    const signal = AbortSignal.any([stop, this.closing.signal]);
    while (this.idle.size < count) {
      const made = this.folder.add(commit, signal).then(async (worktree) => {
        await this.folder.setUp(worktree, signal);
        return worktree;
      });
      this.idle.add({ commit, ready: this.inBackground(made) });
    }
  }

  /** Deletes the idle worktrees that are not wanted, unless someone waits for one. `place` counts from the oldest. */
  discard(isWanted: (owner: string | undefined, place: number) => boolean): void {
    if (this.waiting.length > 0) return;
    for (const each of [...this.idle].filter(({ owner }, place) => !isWanted(owner, place))) {
      this.idle.delete(each);
      each.discarded = true;
      void this.inBackground(each.ready.then((worktree) => void (worktree && deleteFolder(worktree.path))));
    }
  }

  /** Afterwards, nothing but deletion goes on in its worktrees. */
  async close(): Promise<void> {
    this.closing.abort();
    this.discard(() => false);
    await Promise.allSettled(this.chores);
  }

  private async take(commit: string, loan: Loan): Promise<Worktree> {
    const chosen = await this.firstReady(commit, loan);
    if (!chosen) return this.folder.add(commit, loan.signal);
    let worktree = await chosen.ready;
    if (worktree && chosen.commit !== commit) worktree = await restored(worktree, commit);
    return worktree ?? this.take(commit, loan);
  }

  /** Undefined when there are too few to wait for. */
  private async firstReady(commit: string, { owner }: Loan): Promise<Idle | undefined> {
    for (;;) {
      const offered = [...this.idle].filter((each) => each.owner === owner);
      const suited = offered.filter((each) => each.commit === commit);
      const chosen = (suited.length > 0 ? suited : offered).find(({ ready }) => !this.chores.has(ready));
      if (chosen) this.idle.delete(chosen);
      if (chosen || offered.length <= this.waiting.filter((each) => each === owner).length) return chosen;
      this.waiting.push(owner);
      await once(this.events, 'chore-done');
      this.waiting.splice(this.waiting.indexOf(owner), 1);
    }
  }

  /** A failure is for whoever awaits the result, if anyone does. */
  private inBackground<Result>(chore: Promise<Result>): Promise<Result> {
    const done = (): void => {
      this.chores.delete(chore);
      this.events.emit('chore-done');
    };
    this.chores.add(chore);
    chore.then(done, done);
    return chore;
  }
}

/** Undefined when its last worker has wrecked it. */
async function restored(worktree: Worktree, commit: string): Promise<Worktree | undefined> {
  if (!existsSync(join(worktree.path, '.git'))) return undefined;
  return worktree.restore(commit).then(
    () => worktree,
    () => undefined,
  );
}
