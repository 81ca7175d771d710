import { spawnSync } from 'node:child_process';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { parentOf, pathOfFile, type RepoPath } from '../../core/ownership/repo-path';
import type { IgnoreRules } from '../../core/run/events';
import { rulesAtRoot, type IsIgnored } from '../../core/run/ignored';
import { fileAt } from '../files/spelling';
import { readIfPresent } from '../files/text';
import { git, gitFields } from './git';
import type { Repository } from './repository';
import { declaredSubmodules } from './submodules';

const ROOT = '' as RepoPath;

/** All of git's ignore rules as they stand, weakest first. In a submodule, only its own apply. */
export async function readIgnoreRules(repository: Repository): Promise<IgnoreRules> {
  const [own, submodules] = await Promise.all([readOwnRules(repository), declaredSubmodules(repository)]);
  const nested = await Promise.all(
    submodules.map(async ({ folder, inner }) => ({ folder, ...(await readIgnoreRules(inner)) })),
  );
  return {
    rules: own.rules.concat(nested.flatMap(({ folder, rules }) => rulesAtRoot(folder, ['!*', ...rules].join('\n')))),
    tracked: own.tracked.concat(
      nested.flatMap(({ folder, tracked }) => tracked.map((path) => `${folder}/${path}` as RepoPath)),
    ),
  };
}

async function readOwnRules({ root, commonDir }: Repository): Promise<IgnoreRules> {
  const list = async (...args: string[]): Promise<RepoPath[]> =>
    (
      await gitFields(root, ['ls-files', '-z', '--exclude-standard', ...args], { env: { GIT_LITERAL_PATHSPECS: '0' } })
    ).map((name) => pathOfFile(name.replace(/\/$/, '')));
  const [configured, visible, hidden, tracked] = await Promise.all([
    git(root, ['config', '--type=path', 'core.excludesFile'], { accept: [1] }),
    list('--cached', '--others', '--', ':(glob)**/.gitignore'),
    // A tool's cache folder often holds a .gitignore that ignores itself.
    list('--others', '--ignored', '--directory'),
    list('--cached', '--ignored'),
  ]);
  const personal = configured || join(process.env.XDG_CONFIG_HOME || join(homedir(), '.config'), 'git', 'ignore');
  const selfIgnoring = hidden.map((path) => (/(^|\/)\.gitignore$/.test(path) ? parentOf(path) : path));
  const folders = [...new Set([...visible.map(parentOf), ...selfIgnoring])].sort(
    (one, other) => one.length - other.length,
  );
  const files: [RepoPath, string][] = [
    [ROOT, resolve(root, personal)],
    [ROOT, join(commonDir, 'info', 'exclude')],
    ...folders.map((folder): [RepoPath, string] => [folder, join(fileAt(root, folder), '.gitignore')]),
  ];
  return { rules: files.flatMap(([folder, file]) => rulesAtRoot(folder, readIfPresent(file) ?? '')), tracked };
}

/** Asks git each time: for trying a plan that has not been approved. */
export function ignoredNow({ root }: Repository): IsIgnored {
  return (path, kind) =>
    spawnSync('git', ['check-ignore', '--quiet', '--', `./${path}${kind === 'folder' ? '/' : ''}`], {
      cwd: root,
      windowsHide: true,
    }).status === 0;
}
