import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { readdir, rename, rm } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Repository } from './repository';

const WHOLE = { recursive: true, force: true, maxRetries: 5 };
/** Long enough for a small repository's worktrees to be gone when the command exits. */
const PATIENCE_MS = 100;
/** Deleting waits on the disk, so the parts at depth `$2` go side by side, `$3` at a time. */
const DELETE =
  'find "${1:?}" -mindepth $2 -maxdepth $2 -type d -print0 | xargs -0 -n 4 -P $3 rm -rf --; exec rm -rf -- "$1"';

/** Removes a pool's folder and git's records of it, however far it got. Nobody else's worktree is pruned. */
export async function removeWorktrees({ commonDir }: Repository, folder: string): Promise<void> {
  const records = join(commonDir, 'worktrees');
  const names = existsSync(records) ? await readdir(records) : [];
  const ours = names.filter((name) => name.startsWith(`${basename(folder)}-`));
  await Promise.all(ours.map((name) => rm(join(records, name), WHOLE)));
  if (process.platform === 'win32') return rm(folder, WHOLE);

  const trash = `${folder}.trash`;
  // It may be gone already, or an earlier try's trash may be in the way.
  await rename(folder, trash).catch(() => {});
  const deletions = [folder, trash].filter(existsSync).map((path) => deleteFolder(path, { depth: 3, width: 24 }));
  const patience = new AbortController();
  await Promise.race([Promise.all(deletions), sleep(PATIENCE_MS, undefined, { signal: patience.signal })]);
  patience.abort();
}

/**
 * Deleting a big checkout and its dependencies can take minutes. It goes on by itself, and keeps no process from
 * exiting. Windows has no such way, and deletes all at the end.
 */
export async function deleteFolder(path: string, { depth = 2, width = 4 } = {}): Promise<void> {
  if (process.platform === 'win32') return;
  const deletion = spawn('/bin/sh', ['-c', DELETE, 'sh', path, String(depth), String(width)], {
    detached: true,
    stdio: 'ignore',
  });
  deletion.unref();
  await once(deletion, 'exit').catch(() => {});
}
