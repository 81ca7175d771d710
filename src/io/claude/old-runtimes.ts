// Each version of Teamlane leaves a copy of its programs in the repository's state. This clears those that nobody needs.
import { execa } from 'execa';
import { rmSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { attempt } from '../files/attempt';
import { runtimesFolder } from './plugin';
import { entriesOf } from './teams';

/** A copy that was just handed to a launch has no process yet, and the editor and the command each have their own. */
export const RECENT_MS = 24 * 60 * 60_000;

/** Spares the plugins at `installed`, those asked for in the last `recentMs`, and any that a process runs from. */
export async function clearRuntimes(stateDir: string, recentMs: number, installed: readonly string[]): Promise<void> {
  const folder = runtimesFolder(stateDir);
  const isRecent = (name: string): boolean =>
    recentMs > 0 && Date.now() - (attempt(() => statSync(join(folder, name)).mtimeMs) ?? 0) < recentMs;
  const needed = installed.map((plugin) => basename(dirname(plugin)));
  const spare = entriesOf(folder).filter((name) => !needed.includes(name) && !isRecent(name));
  const running = spare.length > 0 ? await commandLines() : undefined;
  for (const name of spare)
    if (running?.includes(name) === false) attempt(() => rmSync(join(folder, name), { recursive: true, force: true }));
}

/** Claude Code's and the guard's name the copy that they use. Undefined where the system does not tell. */
async function commandLines(): Promise<string | undefined> {
  if (process.platform === 'win32') return undefined;
  const { failed, stdout } = await execa('ps', ['-A', '-ww', '-o', 'args='], { reject: false, timeout: 10_000 });
  return failed ? undefined : stdout;
}
