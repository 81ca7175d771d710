import { git } from './git';

/** The first that merges without a work tree. */
const FOR_BACKLOGS = '2.38';

/** `shortfall` says what this git is too old for. */
export async function gitVersion(cwd: string): Promise<{ version: string; shortfall?: string }> {
  const version = (await git(cwd, ['--version'])).replace('git version ', '');
  if (version.localeCompare(FOR_BACKLOGS, 'en', { numeric: true }) >= 0) return { version };
  return { version, shortfall: `Backlogs need git ${FOR_BACKLOGS} or newer, and this is ${version}. Upgrade it.` };
}
