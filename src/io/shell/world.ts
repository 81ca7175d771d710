import { opendirSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import type { Entry, ShellWorld } from '../../core/guard/shell/world';
import { attempt } from '../files/attempt';
import { hostPath, isLink } from '../files/spelling';
import { readSmall } from '../files/text';
import { isInReftable } from '../git/head';
import { isWorkTreeOf, realPath } from '../git/place';
import { currentBranch, findRepository, type Repository } from '../git/repository';
import { stashingHook } from './commit-hook';

/** The disk as one command would find it. Nothing is read until a verdict asks, and only a reftable starts git. */
export function shellWorld(repository: Repository, cwd: string): ShellWorld {
  const real = (path: string): string => hostPath(attempt(() => realPath(repository, path)) ?? path);
  return {
    root: hostPath(repository.root),
    cwd: real(hostPath(cwd)),
    home: hostPath(homedir()),
    spell: hostPath,
    kind,
    isLink,
    real,
    list: (folder, most) => attempt(() => list(folder, most)) ?? [],
    read: readSmall,
    workTreeOf: (folder) => workTreeOf(real(folder)),
    isLinked: (root) => attempt(() => isWorkTreeOf(repository, root)) ?? false,
    branch: (name) => {
      if (name === attempt(() => currentBranch(repository))) return 'current';
      const ref = `refs/heads/${name}`;
      const isLoose = kind(join(repository.commonDir, ref)) === 'file' && !name.includes('..');
      const isFiled = isLoose || readSmall(join(repository.commonDir, 'packed-refs'))?.includes(` ${ref}\n`);
      return isFiled || isInReftable(repository.root, repository.commonDir, ref) ? 'other' : undefined;
    },
    stashingHook: () => stashingHook(repository, readSmall),
  };
}

function kind(path: string): 'file' | 'folder' | undefined {
  const stats = attempt(() => statSync(path, { throwIfNoEntry: false }));
  return stats && (stats.isDirectory() ? 'folder' : 'file');
}

/** Entry by entry, so that a huge folder costs no more than its first few thousand. */
function list(folder: string, most: number): Entry[] {
  const entries: Entry[] = [];
  const open = opendirSync(folder, { bufferSize: 256 });
  try {
    for (let next; entries.length < most && (next = open.readSync());) {
      entries.push({ name: next.name, isFolder: next.isDirectory() });
    }
  } finally {
    open.closeSync();
  }
  return entries;
}

function workTreeOf(folder: string): string | undefined {
  if (kind(folder) !== 'folder') return dirname(folder) === folder ? undefined : workTreeOf(dirname(folder));
  const root = attempt(() => findRepository(folder))?.root;
  return root && hostPath(root);
}
