import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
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

/** Only git reads a reftable. Every update renews the list of tables, so git is asked again only after one. */
function headInReftable(root: string, gitDir: string): string | undefined {
  const tables = readIfPresent(join(gitDir, 'reftable', 'tables.list'));
  const known = answers.get(gitDir);
  if (known && known.tables === tables) return known.ref;
  const options = { cwd: root, encoding: 'utf8', windowsHide: true } as const;
  const { status, stdout } = spawnSync('git', ['symbolic-ref', '--quiet', 'HEAD'], options);
  if (status !== 0 && status !== 1) return undefined;
  const ref = stdout.trim();
  if (tables !== undefined) answers.set(gitDir, { tables, ref });
  return ref;
}
