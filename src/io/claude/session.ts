// The file in which a running Claude Code says whether it is asking the person something.
import { join } from 'node:path';
import type { TeamHome } from '../../core/team/team';
import { readIfPresent } from '../files/text';
import { parseLine } from '../journal/line-reader';
import { recordOf } from './teams';

export const sessionFile = ({ configDir, lead }: TeamHome): string => join(configDir, 'sessions', `${lead.pid}.json`);

/** Since when the lead's terminal, which shows its teammates' prompts too, has shown none. Undefined if not known. */
export function unpromptedSince(home: TeamHome): number | undefined {
  const { status, statusUpdatedAt } = recordOf(parseLine(readIfPresent(sessionFile(home)) ?? ''));
  return (status === 'busy' || status === 'idle') && typeof statusUpdatedAt === 'number' ? statusUpdatedAt : undefined;
}
