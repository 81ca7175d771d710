import { mkdir } from 'node:fs/promises';
import { availableParallelism } from 'node:os';
import { basename, join } from 'node:path';
import PQueue from 'p-queue';
import { accountOf } from '../../core/check-result';
import { Refusal } from '../../core/errors';
import { runCheck } from '../checks/run-check';
import { commitIdentity } from './merge';
import type { Repository } from './repository';
import { Worktree } from './worktree';
import { registerWorktree } from './worktree-records';

export interface FolderOptions {
  /** Made on first use. It cannot be inside `.git`, where Claude Code refuses to write. */
  readonly folder: string;
  /** The plan's `Setup:`. */
  readonly setup?: string;
}

/** Makes and prepares the worktrees of one process, all in one folder. */
export class WorktreeFolder {
  /** In turns, the first worktrees are at work while the last are still being filled. */
  private readonly checkouts = new PQueue({ concurrency: availableParallelism() });
  /** Known once the folder has been made. */
  private identity?: Promise<Record<string, string>>;
  private made = 0;

  constructor(
    private readonly repository: Repository,
    private readonly options: FolderOptions,
  ) {}

  /** A new worktree that holds the files of a commit. */
  async add(commit: string, signal?: AbortSignal): Promise<Worktree> {
    const { folder } = this.options;
    const { root, commonDir } = this.repository;
    const name = `${basename(folder)}-${++this.made}`;
    this.identity ??= mkdir(folder, { mode: 0o700 }).then(() => commitIdentity(root));
    const worktree = new Worktree(join(folder, name), join(commonDir, 'worktrees', name), await this.identity);
    await registerWorktree(this.repository, worktree.path, commit);
    await this.checkouts.add(async () => {
      signal?.throwIfAborted();
      await worktree.restore(commit);
    });
    return worktree;
  }

  /** Runs `Setup:`, unless the worktree is already prepared for the commit that it holds. */
  async setUp(worktree: Worktree, signal?: AbortSignal): Promise<void> {
    const { setup } = this.options;
    if (!setup || worktree.preparedFor === worktree.base) return;
    // Commands such as `mkdir` and `ln -s` fail, or do harm, on top of their own result.
    await worktree.dropUntracked();
    const env = { TEAMLANE_ROOT: this.repository.root };
    const result = await runCheck({ command: setup, cwd: worktree.path, env, signal });
    if (result.outcome !== 'passed') {
      throw new Refusal('dispatch.setup', `"Setup: ${setup}" did not pass in a worktree.\n${accountOf(result)}`.trim());
    }
    await worktree.keepUntracked();
    await worktree.restore(worktree.base);
    worktree.preparedFor = worktree.base;
  }
}
