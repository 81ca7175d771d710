// Files' versions in git's trees: changing them there, and putting them back on disk.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { SUBMODULE_MODE, type FileChange } from '../../core/audit/trail';
import { Refusal } from '../../core/errors';
import { withPrivateIndex } from './checkpoint';
import { git } from './git';
import type { Repository } from './repository';
import { headOf, pictureOf, submodulesIn, type Submodule } from './submodules';

type Wanted = Pick<FileChange, 'file' | 'after'>;

/** A tree with some files put in their `after` versions. */
export async function treeWith(repository: Repository, tree: string, changes: readonly Wanted[]): Promise<string> {
  const { root } = repository;
  const { own, nested } = await divide(repository, tree, changes);
  for (const { file, commit, inner, inside } of nested) {
    // It may go to another commit, but the files that are not named stay as they are.
    const base = own.find((each) => each.file === file)?.after?.blob ?? commit;
    const blob = await pictureOf(inner, (await headOf(inner, base)) ?? base, await treeWith(inner, commit, inside));
    own.push({ file, after: { mode: SUBMODULE_MODE, blob: blob ?? base } });
  }
  const input = own.map(({ file, after }) => `${after?.mode ?? 0} ${after?.blob ?? tree}\t${file}\0`).join('');
  return withPrivateIndex(repository, async (env) => {
    await git(root, ['read-tree', tree], { env });
    await git(root, ['update-index', '-z', '--replace', '--index-info'], { env, input });
    return git(root, ['write-tree'], { env });
  });
}

/** A pictured tree as it can be committed: without the work that is uncommitted inside submodules. */
export async function withoutPictures(repository: Repository, tree: string): Promise<string> {
  const heads: Wanted[] = [];
  for (const { file, commit, inner } of await submodulesIn(repository, tree)) {
    const blob = (inner && (await headOf(inner, commit))) ?? commit;
    if (blob !== commit) heads.push({ file, after: { mode: SUBMODULE_MODE, blob } });
  }
  return heads.length > 0 ? treeWith(repository, tree, heads) : tree;
}

export function patchBetween({ root }: Repository, from: string, to: string): Promise<string> {
  const options = ['-r', '-p', '--no-renames', '--submodule=diff', '--ignore-submodules=none'];
  return git(root, ['-c', 'core.quotePath=false', 'diff-tree', ...options, from, to]);
}

/** Puts each file on disk in its `after` version, which `tree` holds. Git minds modes, links and line endings. */
export async function writeVersions(repository: Repository, tree: string, changes: readonly Wanted[]): Promise<void> {
  const { root } = repository;
  const { own, nested } = await divide(repository, tree, changes);
  for (const { commit, inner, inside } of nested) await writeVersions(inner, commit, inside);
  for (const { file } of own.filter(({ after }) => !after)) rmSync(join(root, file), { force: true });
  const input = own.map(({ file, after }) => (after ? `${file}\0` : '')).join('');
  await withPrivateIndex(repository, async (env) => {
    await git(root, ['read-tree', tree], { env });
    await git(root, ['checkout-index', '--force', '-z', '--stdin'], { env, input });
  });
}

/** The changes to a repository's own files, and those inside each of its submodules, named from there. */
async function divide(
  repository: Repository,
  tree: string,
  changes: readonly Wanted[],
): Promise<{ own: Wanted[]; nested: (Required<Submodule> & { inside: Wanted[] })[] }> {
  const isIn = (folder: string, { file }: Wanted): boolean => file.startsWith(`${folder}/`);
  // A change to the submodule itself may put a plain folder in its place.
  const isReplaced = (folder: string): boolean =>
    changes.some(({ file, after }) => file === folder && after?.mode !== SUBMODULE_MODE);
  const nested = (await submodulesIn(repository, tree)).flatMap(({ file, commit, inner }) => {
    const inside = changes
      .filter((change) => isIn(file, change))
      .map((change) => ({ ...change, file: change.file.slice(file.length + 1) }));
    if (inside.length === 0 || isReplaced(file)) return [];
    if (inner) return { file, commit, inner, inside };
    throw new Refusal('git.submodule', `The submodule ${file} is not checked out. Run "git submodule update --init".`);
  });
  return { own: changes.filter((change) => !nested.some(({ file }) => isIn(file, change))), nested };
}
