import { toRepoPath } from '../../ownership/repo-path';

const SYSTEM_FOLDER = /^\/(?:Users|home|tmp|var|etc|opt|mnt|usr|root|workspaces?)\//;
const USUALLY_AT_ROOT =
  /^(?:\.|[A-Z_-]+(?:\.md)?$|\w+file\b|.*\.config\.|(?:package|tsconfig|pnpm|yarn|pyproject|requirements|setup|pytest|docker-compose|cargo|go|pom|main|manage|app|server|middleware)\b)/;

/** A path as a plan has it. Undefined when it is outside the repository, or a blank to fill in. */
export function toPattern(written: string): string | undefined {
  if (SYSTEM_FOLDER.test(written) || /^[~$]|[<>…`]|\.{3}(?!\w+\])|\{[^,{}]*\}|\p{Cc}/u.test(written)) return undefined;
  const anyDepth = /^[^/]*\*[^/]*$/.test(written) && written !== '**' && !USUALLY_AT_ROOT.test(written);
  const path = toRepoPath(written.replace(/^\//, ''));
  if (!path) return undefined;
  return `${anyDepth ? '**/' : ''}${path}${written.endsWith('/') ? '/**' : ''}`;
}

export function isUsuallyAtRoot(name: string): boolean {
  return USUALLY_AT_ROOT.test(name);
}

/** A lone name such as `generated/`, which may be meant inside a folder that was named earlier. */
export function mayBeRelative(path: string): boolean {
  return /^[^/*]+\/?(?:\*\*)?$/.test(path) && !isUsuallyAtRoot(path);
}

/** The folder, with its slash, when a path stands for all of one. */
export function folderOf(path: string): string | undefined {
  const folder = path.replace(/\/(?:\*\*?(?:\/\*)?)?$/, '');
  return /[*?]/.test(folder) || (folder === path && /\.[^/]*$/.test(path)) ? undefined : `${folder}/`;
}

/** `path` as it is meant when written under `folder`: inside it, unless it starts over from the root. */
export function under(folder: string, path: string): string {
  const top = (text: string): string | undefined => text.replace(/^\.?\//, '').split('/')[0];
  if (top(path) === top(folder) || path.startsWith('/')) return path;
  return /^[^/]*\*[^/]*$/.test(path) ? `${folder}**/${path}` : folder + path;
}
