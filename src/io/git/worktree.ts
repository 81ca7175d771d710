import { isUtf8 } from 'node:buffer';
import { lstatSync } from 'node:fs';
import { copyFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { gitBytes, type GitOptions } from './git';
import { changedPaths } from './worktree-changes';

/** The person's hooks and file monitors are for their own work tree, and a worker needs every file. */
const SETTINGS = [
  'core.hooksPath=/dev/null',
  'hook.post-checkout.enabled=false',
  'hook.post-index-change.enabled=false',
  'core.fsmonitor=false',
  'core.ignoreStat=false',
  'core.sparseCheckout=false',
  'core.splitIndex=false',
];

/** Ignored files and empty folders too. A folder with nothing tracked in it is one entry. */
const LIST_UNTRACKED = ['ls-files', '-z', '--others', '--directory'];
/** Well below what any system allows a command line. */
const MAX_ARGUMENT_BYTES = 4000;

export interface Capture {
  /** Absent when nothing changed. */
  readonly commit?: string;
  readonly changed: readonly string[];
}

/**
 * A detached worktree that is used again and again. It is read through an index of our own, so nothing that a worker
 * does with git (staging, committing, `--assume-unchanged`, a stale lock) hides a change.
 */
export class Worktree {
  /** The commit that it was last restored to. */
  base = '';
  /** The commit that `Setup:` is known to have made it fit for. */
  preparedFor?: string;
  /** What the setup command made, which is nobody's change and outlasts a restore. */
  private made: string[] = [];
  private refreshed = false;
  private readonly index: string;

  constructor(
    readonly path: string,
    private readonly gitDir: string,
    private readonly identity: Readonly<Record<string, string>>,
  ) {
    this.index = join(gitDir, 'teamlane-index');
  }

  /** Makes the files those of `commit`, writing only the ones that differ. */
  async restore(commit: string): Promise<void> {
    await this.git(['checkout', '--quiet', '--force', '--detach', '--no-recurse-submodules', commit]);
    if (this.base) await this.sweep();
    // Overwriting the worker's index would make some file systems flush it.
    await Promise.all(['index', 'index.lock'].map((name) => rm(join(this.gitDir, name), { force: true })));
    await copyFile(this.index, join(this.gitDir, 'index'));
    this.base = commit;
    // Otherwise a worker that deleted it would fail all who come after.
    if (this.made.some((path) => !lstatSync(join(this.path, path), { throwIfNoEntry: false })))
      this.preparedFor = undefined;
  }

  /** From now on, leaves alone every untracked file that is here. */
  async keepUntracked(): Promise<void> {
    this.made = fields(await this.git(LIST_UNTRACKED));
  }

  /** Deletes what was kept. */
  async dropUntracked(): Promise<void> {
    if (this.made.splice(0).length > 0) await this.sweep();
  }

  /**
   * Commits all that differs from `base`, moving no branch. What git ignores is deleted, so that a check which runs
   * next sees just what was committed.
   */
  async capture(message: string): Promise<Capture> {
    await this.stageEdits();
    await this.stageNewFiles();
    const [changed, tree] = await Promise.all([
      this.git(['diff-index', '--cached', '--name-only', '-z', this.base, '--']).then(fields),
      this.git(['write-tree']).then(line),
    ]);
    if (changed.length === 0) return { changed };
    return { changed, commit: line(await this.git(['commit-tree', tree, '-p', this.base], { input: message })) };
  }

  private get kept(): string[] {
    return this.made.map((path) => `--exclude=/${path.replace(/[\\*?[ ]/g, '\\$&')}`);
  }

  private async stageEdits(): Promise<void> {
    // Git distrusts files as young as its index, and each command would read them all until one records what it saw.
    if (!this.refreshed) await this.git(['update-index', '-q', '--refresh']);
    this.refreshed = true;
    const { removed, edited } = await changedPaths(this.path, await this.git(['diff-files', '--raw', '-z']));
    // Without force, git refuses a path whose folder has become a link.
    await this.stage(removed, '--force-remove');
    await this.stage(edited);
  }

  /** Walking the folders is most of the cost, so one walk finds the places, and the other steps look only there. */
  private async stageNewFiles(): Promise<void> {
    const found = await this.git([...LIST_UNTRACKED, ...this.kept]);
    if (found.length === 0) return;
    const places = found.length <= MAX_ARGUMENT_BYTES && isUtf8(found) ? fields(found) : [];
    await this.stage(
      await this.git(['ls-files', '-z', '--others', '--exclude-standard', ...this.kept, '--', ...places]),
    );
    await this.sweep(places);
  }

  private async stage(paths: Buffer, ...options: string[]): Promise<void> {
    if (paths.length === 0) return;
    await this.git(['update-index', '--add', '--remove', '--replace', ...options, '-z', '--stdin'], { input: paths });
  }

  /** With no places, everywhere. */
  private async sweep(places: readonly string[] = []): Promise<void> {
    await this.git(['clean', '-ffdxq', ...this.kept, '--', ...places]);
  }

  private git(args: readonly string[], options?: GitOptions): Promise<Buffer> {
    const env = {
      ...this.identity,
      GIT_DIR: this.gitDir,
      GIT_WORK_TREE: this.path,
      GIT_INDEX_FILE: this.index,
    };
    return gitBytes(this.path, [...SETTINGS.flatMap((each) => ['-c', each]), ...args], { ...options, env });
  }
}

const fields = (output: Buffer): string[] => output.toString().split('\0').slice(0, -1);
const line = (output: Buffer): string => output.toString().trim();
