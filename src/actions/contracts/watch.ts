import { basename, dirname } from 'node:path';
import type { Drift } from '../../core/audit/contract-drift';
import { ancestry, type RepoPath } from '../../core/ownership/repo-path';
import type { Run } from '../../core/run/state';
import { fileAt } from '../../io/files/spelling';
import { FolderWatch } from '../../io/files/watch';
import { headFile } from '../../io/git/head';
import { isAwayFrom } from '../../io/git/repository';
import type { Store } from '../../io/journal/store';
import { findConsumers } from '../run/contract-news';
import { driftNow, lockedContracts } from './locked';

export interface ContractStatus {
  readonly path: RepoPath;
  readonly drift?: Drift;
  /** Empty until they have been found. */
  readonly consumers: readonly string[];
}

export interface ContractListener {
  /** The text in an editor, saved or not. */
  bufferOf(path: RepoPath): string | undefined;
  /** Every locked contract. There are none while no run is active, or another branch is checked out. */
  onContracts(contracts: readonly ContractStatus[]): void;
  onError(error: unknown): void;
}

const PAUSE_MS = 50;

/** Holds a work tree's locked contracts against their files. With no run, it only waits for one. */
export class ContractWatch {
  private readonly folders = new FolderWatch(() => this.soon());
  private readonly consumers = new Map<RepoPath, readonly string[]>();
  private rounds = Promise.resolve();
  private timer: NodeJS.Timeout | undefined;
  private disposed = false;

  constructor(
    private readonly store: Store,
    private readonly listener: ContractListener,
  ) {}

  /** Call it once to begin, and when a buffer changes. */
  soon(): void {
    this.timer ??= setTimeout(() => {
      this.timer = undefined;
      this.rounds = this.rounds.then(() => this.look()).catch((error: unknown) => this.listener.onError(error));
    }, PAUSE_MS);
  }

  /** A last round stops the watching, and tells the listener that there are no contracts. */
  dispose(): void {
    this.disposed = true;
    this.soon();
  }

  private async look(): Promise<void> {
    const { repository } = this.store;
    const run = this.follow();
    const contracts = run && !isAwayFrom(repository, run.branch) ? lockedContracts(run) : [];
    const statuses = await Promise.all(
      contracts.map(async (contract): Promise<ContractStatus> => {
        const { path } = contract;
        const drift = await driftNow(repository, contract, () => this.listener.bufferOf(path));
        if (!drift) this.consumers.delete(path);
        return { path, drift, consumers: run && drift ? this.consumersOf(run, path) : [] };
      }),
    );
    this.listener.onContracts(statuses);
  }

  /** Returns the active run, read after its files are watched so that no decision is missed. */
  private follow(): Run | undefined {
    if (this.disposed) {
      this.folders.dispose();
      return undefined;
    }
    const files = this.filesThatMatter();
    this.folders.follow(files.map((file) => ({ folder: dirname(file), only: basename(file) })));
    if (this.filesThatMatter().join() !== files.join()) this.soon();
    return this.store.activeRun();
  }

  private filesThatMatter(): string[] {
    const { desk, repository } = this.store;
    const run = this.store.activeRun();
    if (!run) return [desk.file];
    // A contract is also renamed when any folder above it is.
    const paths = [...run.contracts.keys()].flatMap(ancestry).filter((path) => path !== '');
    const contracts = paths.map((path) => fileAt(repository.root, path));
    return [desk.file, this.store.runJournal(run.id).file, headFile(repository.gitDir), ...contracts];
  }

  /** Following imports takes a while in a large repository, so the diagnostic does not wait for it. */
  private consumersOf(run: Run, path: RepoPath): readonly string[] {
    if (!this.consumers.has(path)) {
      this.consumers.set(path, []);
      findConsumers(this.store.repository, run, path).then(
        (found) => {
          this.consumers.set(path, found);
          this.soon();
        },
        (error: unknown) => this.listener.onError(error),
      );
    }
    return this.consumers.get(path) ?? [];
  }
}
