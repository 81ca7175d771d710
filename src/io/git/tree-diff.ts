import { isSubmodule, SUBMODULE_MODE, type FileChange, type Version } from '../../core/audit/trail';
import { pathOfFile } from '../../core/ownership/repo-path';
import { gitFields } from './git';
import type { Repository } from './repository';
import { copyBlobs, headOf, submoduleAt } from './submodules';

const NO_FILE = '000000';

/** What differs between two commits or trees, inside submodules too. A rename is both its ends. */
export async function changesBetween(repository: Repository, from: string, to: string): Promise<FileChange[]> {
  if (from === to) return [];
  const options = ['-r', '-z', '--raw', '--no-renames', '--ignore-submodules=none'];
  const fields = await gitFields(repository.root, ['diff-tree', ...options, from, to]);
  const versionOf = (mode = '', blob = ''): Version | undefined => (mode === NO_FILE ? undefined : { mode, blob });
  const changes = fields.flatMap((field, index) => {
    if (index % 2 === 1) return [];
    const file = fields[index + 1] ?? '';
    const [oldMode, newMode, oldBlob, newBlob] = field.slice(1).split(' ');
    return { path: pathOfFile(file), file, before: versionOf(oldMode, oldBlob), after: versionOf(newMode, newBlob) };
  });
  if (!changes.some(isSubmodule)) return changes;
  return (await Promise.all(changes.map((change) => lookInside(repository, change)))).flat();
}

/** The submodule itself has changed only if it is at another commit. */
async function lookInside(repository: Repository, change: FileChange): Promise<FileChange[]> {
  const inner = isSubmodule(change) && submoduleAt(repository, change.file);
  if (!inner) return [change];
  const { before, after } = change;
  const [was, is] = await Promise.all(
    [before, after].map(async (version) => {
      const blob = version?.mode === SUBMODULE_MODE ? await headOf(inner, version.blob) : undefined;
      return blob === undefined ? undefined : { mode: SUBMODULE_MODE, blob };
    }),
  );
  const own = { ...change, before: was ?? before, after: is ?? after };
  if (!before || !after || !was || !is) return [own];
  const inside = (await changesBetween(inner, before.blob, after.blob)).map((each) => {
    const file = `${change.file}/${each.file}`;
    return { ...each, file, path: pathOfFile(file) };
  });
  // Whoever shows a change reads its texts from the outer repository.
  const versions = inside.flatMap((each) => (isSubmodule(each) ? [] : [each.before, each.after]));
  await copyBlobs(
    inner,
    repository,
    versions.flatMap((version) => version?.blob ?? []),
  );
  return was.blob === is.blob ? inside : [own, ...inside];
}
