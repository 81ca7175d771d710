import { spawnSync, type SpawnSyncReturns } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { readIfPresent } from '../files/text';

/** What the HEAD file always names where refs are kept in a reftable. */
const PLACEHOLDER = 'refs/heads/.invalid';

/** By git folder: git's last answer, and the tables that it came from. */
const answers = new Map<string, { tables: string; ref: string }>();

/** The ref that HEAD names: '' while it is detached, and undefined if git cannot say. */
export function headRef(root: string, gitDir: string): string | undefined {
  const ref = /^ref: (.+)/.exec(readFileSync(join(gitDir, 'HEAD'), 'utf8'))?.[1] ?? '';
  return ref === PLACEHOLDER ? headInReftable(root, gitDir) : ref;
}

/** The file that changes when another branch is checked out. */
export function headFile(gitDir: string): string {
  const tables = tableList(gitDir);
  return existsSync(tables) ? tables : join(gitDir, 'HEAD');
}

/** False too where refs are kept in files, which can be read without git. */
export function isInReftable(root: string, commonDir: string, ref: string): boolean {
  return existsSync(tableList(commonDir)) && ask(root, 'show-ref', '--verify', '--quiet', ref).status === 0;
}

/** Only git reads a reftable. Every update renews the list of tables, so git is asked again only after one. */
function headInReftable(root: string, gitDir: string): string | undefined {
  const tables = readIfPresent(tableList(gitDir));
  const known = answers.get(gitDir);
  if (known && known.tables === tables) return known.ref;
  const { status, stdout } = ask(root, 'symbolic-ref', '--quiet', 'HEAD');
  if (status !== 0 && status !== 1) return undefined;
  const ref = stdout.trim();
  if (tables !== undefined) answers.set(gitDir, { tables, ref });
  return ref;
}

function tableList(gitDir: string): string {
  return join(gitDir, 'reftable', 'tables.list');
}

function ask(cwd: string, ...args: string[]): SpawnSyncReturns<string> {
  return spawnSync('git', args, { cwd, encoding: 'utf8', windowsHide: true });
}
