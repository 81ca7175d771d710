// A tree can name only a commit for a submodule. So where one has uncommitted work, a checkpoint names a picture of
// that: a commit on top of the submodule's HEAD, kept among the submodule's own objects.
import { existsSync, realpathSync, statSync } from 'node:fs';
import { join, sep } from 'node:path';
import { SUBMODULE_MODE } from '../../core/audit/trail';
import { ancestry, toRepoPath, type RepoPath } from '../../core/ownership/repo-path';
import { git, gitBytes, gitFields } from './git';
import { repositoryAt, type Repository } from './repository';

/** With a fixed date, the same files always make the same picture. */
const AUTHOR = 'Teamlane <teamlane@localhost> 0 +0000';
const PICTURE = /^tree \w+\nparent (\w+)\nauthor Teamlane <teamlane@localhost> 0 /;

export interface Submodule {
  /** Its path, as git spells it. */
  readonly file: string;
  /** What the tree names for it. */
  readonly commit: string;
  /** Absent unless it is checked out. */
  readonly inner?: Repository;
}

/** Starts no git in a repository that has none. */
export async function submodulesIn(repository: Repository, tree: string): Promise<Submodule[]> {
  if (!hasSubmodules(repository)) return [];
  return (await gitFields(repository.root, ['ls-tree', '-r', '-d', '-z', tree])).flatMap((entry) => {
    const [, mode, commit = '', file = ''] = /^(\d+) \w+ (\w+)\t([^]*)/.exec(entry) ?? [];
    return mode === SUBMODULE_MODE ? { file, commit, inner: submoduleAt(repository, file) } : [];
  });
}

/** Those that `.gitmodules` names and that are checked out. */
export async function declaredSubmodules(repository: Repository): Promise<{ folder: RepoPath; inner: Repository }[]> {
  if (!hasSubmodules(repository)) return [];
  const args = ['config', '--file=.gitmodules', '-z', '--get-regexp', '^submodule\\..*\\.path$'];
  return (await gitFields(repository.root, args, { accept: [1, 128] })).flatMap((entry) => {
    const file = entry.slice(entry.indexOf('\n') + 1);
    const folder = toRepoPath(file);
    const inner = folder && submoduleAt(repository, file);
    return inner ? { folder, inner } : [];
  });
}

export function submoduleAt(repository: Repository, file: string): Repository | undefined {
  if (!hasSubmodules(repository) || !existsSync(join(repository.root, file, '.git'))) return undefined;
  // A link may have taken its place.
  const root = realpathSync.native(join(repository.root, file));
  const inner = root.startsWith(join(repository.root, sep)) ? repositoryAt(root) : undefined;
  // A linked worktree inside this one has a run of its own. A submodule gets no state of its own.
  return inner && inner.commonDir !== repository.commonDir ? { ...inner, stateDir: repository.stateDir } : undefined;
}

/**
 * The commit that stands for a submodule at `head` whose files are `tree`: `head` itself if they are its. Undefined if
 * it lacks that commit.
 */
export async function pictureOf({ root }: Repository, head: string, tree: string): Promise<string | undefined> {
  const [parent, committed] = (await git(root, ['rev-parse', '--revs-only', head, `${head}^{tree}`])).split('\n');
  // A tree cannot name the commits of a submodule that uses another kind of hash.
  if (committed === undefined || parent !== head) return undefined;
  if (tree === committed) return parent;
  const input = `tree ${tree}\nparent ${parent}\nauthor ${AUTHOR}\ncommitter ${AUTHOR}\n\nUncommitted work\n`;
  const picture = await git(root, ['hash-object', '-w', '-t', 'commit', '--stdin'], { input });
  // The reflog keeps it from `git gc`, and lets go by itself. Another audit may hold the ref just now.
  await git(root, ['update-ref', '--create-reflog', 'refs/teamlane/picture', picture], { accept: [128] });
  return picture;
}

/** The commit that a picture was made on. Any other is its own, and one that the submodule lacks has none. */
export async function headOf({ root }: Repository, commit: string): Promise<string | undefined> {
  const text = await git(root, ['cat-file', 'commit', commit], { accept: [128] });
  return text === '' ? undefined : (PICTURE.exec(text)?.[1] ?? commit);
}

/** Gives one of our blobs to the submodule that holds `file`, if one does. */
export async function shareBlob(repository: Repository, file: string, blob: string): Promise<void> {
  const [inner] = ancestry(file).flatMap((folder) => submoduleAt(repository, folder) ?? []);
  if (inner) await copyBlobs(repository, inner, [blob]);
}

/** No ref holds the copies, so `git gc` drops them in time. */
export async function copyBlobs(from: Repository, to: Repository, blobs: readonly string[]): Promise<void> {
  if (blobs.length === 0) return;
  const input = blobs.map((blob) => `${blob}\n`).join('');
  // A partial clone may lack some, and that must not stop an audit.
  const pack = await gitBytes(from.root, ['pack-objects', '--stdout', '-q', '--window=0'], { input, accept: [128] });
  await git(to.root, ['unpack-objects', '-q'], { input: pack, accept: [1, 128] });
}

/** When it last went to another commit. The date of its folder does not show that. */
export function movedAt({ gitDir }: Repository): number {
  const signs = ['HEAD', 'logs/HEAD'];
  return Math.floor(
    Math.max(...signs.map((sign) => statSync(join(gitDir, sign), { throwIfNoEntry: false })?.ctimeMs ?? 0)),
  );
}

function hasSubmodules({ root }: Repository): boolean {
  return existsSync(join(root, '.gitmodules'));
}
