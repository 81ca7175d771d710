import { buildBoard } from '../../core/board/build';
import { messageOf } from '../../core/errors';
import { diagnose, type Finding } from '../../core/health/diagnose';
import { LEAD } from '../../core/plan/model';
import { installState } from '../../io/claude/install';
import { requireClaude } from '../../io/claude/launch';
import { readSettings, skipsPermissions } from '../../io/claude/settings';
import { gitVersion } from '../../io/git/git-version';
import type { Store } from '../../io/journal/store';
import { gatherBoardFacts } from '../board/read';

export interface Diagnosis {
  /** No finding is an error. */
  readonly ok: boolean;
  readonly findings: readonly Finding[];
}

/** `claude` is a name on PATH, or a path. */
export async function examine(store: Store, claude?: string): Promise<Diagnosis> {
  const { root } = store.repository;
  const found = (topic: string, text: string): Finding[] => [{ topic, level: 'ok', text }];
  const examinations: Record<string, () => Promise<Finding[]> | Finding[]> = {
    teamlane: () => found('teamlane', `${TEAMLANE_VERSION}, on Node ${process.versions.node}`),
    async git() {
      const { version, shortfall } = await gitVersion(root);
      return shortfall ? [{ topic: 'git', level: 'warning', text: shortfall }] : found('git', version);
    },
    async claude() {
      const { file, version } = await requireClaude(claude);
      if (version) return found('claude', `${version}, at ${file}`);
      return [{ topic: 'claude', level: 'warning', text: `${file} does not say which version it is.` }];
    },
    guard() {
      const facts = gatherBoardFacts(store, false);
      const leads = facts.teams.filter(({ leadAlive }) => leadAlive).map(({ activity }) => activity.agents.get(LEAD));
      return diagnose({
        ...facts,
        board: buildBoard(facts),
        settings: readSettings(store.repository),
        install: installState(store.repository),
        leadSkipsPermissions: leads.some((lead) => skipsPermissions(lead?.mode)),
      });
    },
  };
  const findings: Finding[] = [];
  for (const [topic, examination] of Object.entries(examinations)) {
    try {
      findings.push(...(await examination()));
    } catch (error) {
      findings.push({ topic, level: 'error', text: messageOf(error) });
    }
  }
  return { ok: findings.every(({ level }) => level !== 'error'), findings };
}
