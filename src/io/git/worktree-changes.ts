import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { hashLike } from './blobs';

/**
 * Turns the output of `diff-files --raw -z` into paths for `update-index -z`. It leaves out files that are still byte
 * for byte as committed, which git calls modified when it would now store their line endings differently. Latin-1
 * carries any name through unharmed.
 */
export async function changedPaths(root: string, diff: Buffer): Promise<{ removed: Buffer; edited: Buffer }> {
  const entries = diff.toString('latin1').matchAll(/:(\d+) (\d+) (\w+) \w+ (\w)\0([^\0]+)\0/g);
  let [removed, edited] = ['', ''];
  for (const [, before = '', after, blob = '', status, path = ''] of entries) {
    const file = Buffer.concat([Buffer.from(`${root}/`), Buffer.from(path, 'latin1')]);
    const isSameKindOfFile = before === after && before.startsWith('100');
    if (status === 'D') removed += `${path}\0`;
    else if (!isSameKindOfFile || !(await holds(file, blob))) edited += `${path}\0`;
  }
  return { removed: Buffer.from(removed, 'latin1'), edited: Buffer.from(edited, 'latin1') };
}

async function holds(file: Buffer, blob: string): Promise<boolean> {
  const hash = hashLike(blob, (await stat(file)).size);
  for await (const chunk of createReadStream(file)) hash.update(chunk as Buffer);
  return hash.digest('hex') === blob;
}
