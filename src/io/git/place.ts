import { existsSync, statSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, sep } from 'node:path';
import { BadInput } from '../../core/errors';
import type { Place } from '../../core/guard/caller';
import { pathOfFile, type RepoPath } from '../../core/ownership/repo-path';
import { attempt } from '../files/attempt';
import { isLink, resolveLinks, typedPath } from '../files/spelling';
import { ignoresCase, repositoryAt, type Repository } from './repository';

/** Where a write to an absolute path would land. With `entry`, a link at the end of the path is not followed. */
export function placeOf(repository: Repository, path: string, how: 'content' | 'entry' = 'content'): Place {
  const real =
    how === 'entry' && isLink(path)
      ? join(realPath(repository, dirname(path)), basename(path))
      : realPath(repository, path);
  if (below(repository.stateDir.toLowerCase(), real.toLowerCase()) !== undefined) return { kind: 'state' };
  const root = nearestRoot(repository, real);
  const inside = below(root, real);
  // A bare repository often holds its own worktrees.
  const isHeld = inside !== undefined && Boolean(below(repository.commonDir, root));
  if (!isHeld && below(repository.commonDir, real) !== undefined) return { kind: 'git' };
  return inside === undefined ? { kind: 'outside' } : { kind: 'tree', path: inside, linked: root !== repository.root };
}

/** Of the work tree around a path, or else of this one. A linked worktree can be anywhere, inside this one too. */
function nearestRoot(repository: Repository, real: string): string {
  for (let folder = real; folder !== repository.root && dirname(folder) !== folder; folder = dirname(folder)) {
    if (isWorkTreeOf(repository, folder)) return folder;
  }
  return repository.root;
}

/** Undefined for an absolute path that does not lead into this very work tree. */
export function pathIn(repository: Repository, file: string): RepoPath | undefined {
  const place = placeOf(repository, file);
  return place.kind === 'tree' && !place.linked ? place.path : undefined;
}

/** A path that a person or an agent typed, absolute or relative to `cwd`. */
export function requireRepoPath(repository: Repository, text: string, cwd = repository.root): RepoPath {
  const place = placeOf(repository, typedPath(cwd, text));
  if (place.kind === 'tree') return place.path;
  throw new BadInput('path.outside', `${text} is not in the work tree at ${repository.root}.`);
}

/**
 * With links resolved, and the repository's folders spelled as it spells them. Resolving links is not enough for a
 * second mount, a network share, or another letter case on a Windows disk under WSL.
 */
export function realPath(repository: Repository, path: string): string {
  const real = resolveLinks(path);
  if (below(repository.root, real) !== undefined) return real;
  for (let folder = real; dirname(folder) !== folder; folder = dirname(folder)) {
    const own = [repository.commonDir, repository.root].find((each) => isSameFolder(repository, each, folder));
    if (own) return join(own, relative(folder, real));
  }
  return real;
}

/** Whether a folder is the root of any work tree of this repository. */
export function isWorkTreeOf(repository: Repository, folder: string): boolean {
  const other = existsSync(`${folder}/.git`) ? repositoryAt(folder) : undefined;
  return other !== undefined && isSameFolder(repository, repository.commonDir, other.commonDir);
}

/** Some disks give a folder no number, or a new one under each name, so the names are compared too. */
function isSameFolder(repository: Repository, own: string, other: string): boolean {
  const [name, otherName] = [own, other].map((path) => path.replace(/^\\\\wsl(\$|\.localhost)\\/i, '\\\\wsl\\'));
  if (name === otherName || (name?.toLowerCase() === otherName?.toLowerCase() && ignoresCase(repository))) return true;
  const identity = identityOf(other);
  return identity !== undefined && identity === identityOf(own);
}

function identityOf(path: string): string | undefined {
  const stats = attempt(() => statSync(path, { bigint: true, throwIfNoEntry: false }));
  return stats?.ino ? `${stats.dev} ${stats.ino}` : undefined;
}

function below(folder: string, path: string): RepoPath | undefined {
  const inside = relative(folder, path);
  if (isAbsolute(inside) || inside === '..' || inside.startsWith(`..${sep}`)) return undefined;
  return pathOfFile(inside.replaceAll(sep, '/'));
}
