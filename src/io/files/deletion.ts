// Deletes whole checkouts without keeping anyone waiting.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { rename, rm } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';

export const WHOLE = { recursive: true, force: true, maxRetries: 5 };
/** Long enough for a small folder to be gone when the command exits. */
const PATIENCE_MS = 100;
/** Deleting waits on the disk, so the parts at depth `$2` go side by side, `$3` at a time. */
const DELETE =
  'find "${1:?}" -mindepth $2 -maxdepth $2 -type d -print0 | xargs -0 -n 4 -P $3 rm -rf --; exec rm -rf -- "$1"';

/** The folder's name is free at once. A big one's files go on being deleted. */
export async function discardFolder(folder: string): Promise<void> {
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
