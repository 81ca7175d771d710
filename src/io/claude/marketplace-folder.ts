import { join } from 'node:path';

/** In a bare repository each worktree is a project of its own, so the folder goes with a work tree's git folder. */
export function marketplaceIn(gitDir: string): string {
  return join(gitDir, 'teamlane', 'marketplace');
}
