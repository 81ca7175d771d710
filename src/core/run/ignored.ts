import ignore from 'ignore';
import { foldCase } from '../ownership/glob';
import { ancestry, type RepoPath } from '../ownership/repo-path';
import { splitLines } from '../text';
import type { IgnoreRules } from './events';

/** Tells whether a path is untracked and ignored. For a folder, whether all below it is. */
export type IsIgnored = (path: RepoPath, kind: 'file' | 'folder') => boolean;

export function ignoredBy({ rules, tracked }: IgnoreRules, ignoreCase: boolean): IsIgnored {
  const matcher = ignore({ ignorecase: ignoreCase, allowRelativePaths: true }).add(rules);
  const keys = tracked.map((path) => foldCase(path, ignoreCase));
  const trackedFiles = new Set(keys);
  return (path, kind) => {
    if (path === '') return false;
    const key = foldCase(path, ignoreCase);
    if (!matcher.ignores(kind === 'file' ? path : `${path}/`)) return false;
    // A tracked folder is a submodule.
    if (ancestry(key).some((each) => trackedFiles.has(each))) return false;
    return kind === 'file' || !keys.some((file) => file.startsWith(`${key}/`));
  };
}

/** The rules of a folder's `.gitignore`, as they would be written at the root. */
export function rulesAtRoot(folder: RepoPath, text: string): string[] {
  const lines = splitLines(text).filter((line) => line.trim() !== '' && !line.startsWith('#'));
  if (folder === '') return lines;
  const prefix = `/${folder.replace(/[*?[\]\\]/g, '\\$&')}`;
  return lines.map((line) => {
    const negation = line.startsWith('!') ? '!' : '';
    const pattern = line.slice(negation.length);
    const anchored = pattern.trimEnd().slice(0, -1).includes('/');
    return `${negation}${prefix}/${anchored ? pattern.replace(/^\//, '') : `**/${pattern}`}`;
  });
}
