// Commits of single files, which leave the rest of the person's index as it is.
import { cpSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import type { FileChange } from '../../core/audit/trail';
import { Refusal } from '../../core/errors';
import { pathOfFile } from '../../core/ownership/repo-path';
import type { Change } from '../../core/steer/work';
import { withPrivateIndex } from './checkpoint';
import { git, gitFields, type GitOptions } from './git';
import type { Repository } from './repository';
import { changesBetween } from './tree-diff';

const OPERATIONS = {
  MERGE_HEAD: 'merge',
  CHERRY_PICK_HEAD: 'cherry-pick',
  REVERT_HEAD: 'revert',
  'rebase-merge': 'rebase',
  'rebase-apply': 'rebase',
};

/** Commits one or more files as `tree` holds them, through the repository's hooks. Returns the commit. */
export async function commitFiles(
  repository: Repository,
  message: string,
  tree: string,
  files: readonly Change[],
): Promise<string> {
  const { root, gitDir } = repository;
  const operation = await operationUnderWay(repository);
  if (operation) throw new Refusal('git.busy', `A ${operation} is in progress. Finish or abort it, then commit.`);
  const input = files.map(({ name }) => `${name}\0`).join('');
  const stage = (source: string, env?: GitOptions['env']): Promise<string> =>
    git(root, ['reset', '--quiet', source, '--pathspec-from-file=-', '--pathspec-file-nul'], { input, env });
  await withPrivateIndex(repository, async (env) => {
    // A copy knows which files are unchanged, and which a sparse checkout leaves out.
    cpSync(join(gitDir, 'index'), env.GIT_INDEX_FILE, { preserveTimestamps: true });
    await git(root, ['read-tree', '--reset', 'HEAD'], { env });
    await stage(tree, env);
    // The repository's hooks expect patterns to be patterns.
    const forHooks = { ...env, GIT_LITERAL_PATHSPECS: '0' };
    await git(root, ['commit', '--quiet', '--cleanup=whitespace', '--file=-'], { input: message, env: forHooks });
  });
  await stage('HEAD');
  return git(root, ['rev-parse', '--short', 'HEAD']);
}

async function operationUnderWay({ root, gitDir }: Repository): Promise<string | undefined> {
  // In a reftable, some of the signs are refs and not files.
  const signs = Object.keys(OPERATIONS).filter((sign) => sign.endsWith('_HEAD'));
  const refs = await git(root, ['cat-file', '--batch-check=%(rest)'], {
    input: signs.map((sign) => `${sign} ${sign}\n`).join(''),
  });
  const isSet = (sign: string): boolean => existsSync(join(gitDir, sign)) || refs.split('\n').includes(sign);
  return Object.entries(OPERATIONS).find(([sign]) => isSet(sign))?.[1];
}

/** What differs between two commits or trees, with the lines added and removed. */
export async function measureChanges(repository: Repository, from: string, to: string): Promise<Change[]> {
  const [changes, rows] = await Promise.all([
    changesBetween(repository, from, to),
    gitFields(repository.root, [
      'diff-tree',
      '-r',
      '-z',
      '--numstat',
      '--no-renames',
      '--ignore-submodules=none',
      from,
      to,
    ]),
  ]);
  const byPath = new Map<string | undefined, FileChange>(changes.map((change) => [change.path, change]));
  return rows.flatMap((row) => {
    const [, added, removed, name = ''] = /^(\S+)\t(\S+)\t([^]*)/.exec(row) ?? [];
    const change = byPath.get(pathOfFile(name));
    return change ? { ...change, name, added: Number(added) || 0, removed: Number(removed) || 0 } : [];
  });
}
