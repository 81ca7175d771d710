import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { keepChanges } from '../../actions/audit/keep';
import { describeCheckpoint, planRestore, restore, type Scope } from '../../actions/audit/restore';
import { BadInput, Refusal } from '../../core/errors';
import { toRepoPath } from '../../core/ownership/repo-path';
import { requireStream } from '../../core/run/streams';
import { count, listOf } from '../../core/words';
import { listCheckpoints } from '../../io/git/checkpoint';
import { kindOnDisk } from '../../io/git/files';
import { requireRepoPath } from '../../io/git/place';
import { patchBetween } from '../../io/git/versions';
import type { Store } from '../../io/journal/store';
import { confirm } from '../confirm';
import { storeForPerson, typedHere } from '../here';
import { print, report, tell, type JsonOption } from '../output';

export interface RestoreOptions extends JsonOption {
  readonly from?: string;
  readonly list?: boolean;
  readonly yes?: boolean;
}

export async function restoreTarget(target: string | undefined, options: RestoreOptions): Promise<void> {
  const store = storeForPerson('restore files');
  if (options.list) {
    const checkpoints = await listCheckpoints(store.repository, store.requireRun().id);
    return report(options, { checkpoints }, () => checkpoints.map(describeCheckpoint).join('\n'));
  }
  if (!target?.trim()) throw new BadInput('restore.usage', 'Name a path or a stream to restore, or give --list.');
  const restoration = await planRestore(store, scopeOf(store, target), options.from).catch(hintAt(store, target));
  const { source, present, wanted, changes } = restoration;
  (options.json ? tell : print)(await patchBetween(store.repository, present, wanted));
  const files = count(changes.length, 'file');
  if (!options.yes && !(await confirm(`Restore ${files} from ${source}?`)))
    throw new Refusal('restore.declined', 'Nothing was restored.');
  const { commit } = await restore(store, restoration);
  report(
    options,
    { restored: changes.map(({ path }) => path), replaced: commit },
    () => `Restored ${files} from ${source}. What was there is in checkpoint ${commit.slice(0, 8)}.`,
  );
}

export async function keep(path: string, options: JsonOption): Promise<void> {
  const store = storeForPerson('let a change stand');
  const kept = await keepChanges(store, requireRepoPath(store.repository, path, process.cwd())).catch(
    hintAt(store, path),
  );
  report(options, { kept }, () => `Kept the change to ${listOf(kept)}.`);
}

/** Paths are shown from the root and typed from the current folder, so one that was copied may lead elsewhere. */
function hintAt(store: Store, text: string): (error: unknown) => never {
  return (error) => {
    const { root } = store.repository;
    const meant = toRepoPath(text);
    const isKnown = meant && (kindOnDisk(root, meant) !== undefined || store.activeRun()?.violations.has(meant));
    if (!(error instanceof Refusal && error.code.endsWith('.needless')) || !isKnown || existsSync(text)) throw error;
    if (resolve(text) === resolve(root, meant)) throw error;
    const typed = typedHere(store.repository, meant);
    throw new Refusal(error.code, `${error.message} Paths start at this folder: did you mean ${typed}?`);
  };
}

/** A path that exists or that the audit lists comes first, then a stream, then any other path. */
function scopeOf(store: Store, target: string): Scope {
  const { plan, violations } = store.requireRun();
  const path = requireRepoPath(store.repository, target, process.cwd());
  if (violations.has(path)) return { path };
  try {
    return kindOnDisk(store.repository.root, path) ? { path } : { stream: requireStream(plan, target) };
  } catch {
    return { path };
  }
}
