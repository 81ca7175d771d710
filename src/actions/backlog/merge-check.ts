import { accountOf } from '../../core/check-result';
import { abridged } from '../../core/dispatch/backlog/answer';
import { checkOf } from '../../core/dispatch/backlog/model';
import { Refusal } from '../../core/errors';
import { runCheck } from '../../io/checks/run-check';
import { holdRun } from '../dispatch/claim';
import type { BacklogRun } from './backlog-run';

/** Runs an issue's checks on its merge with a base that they have not seen. If they fail, it goes back to the workers. */
export async function requirePassing(run: BacklogRun, key: string, merge: string): Promise<void> {
  const { repository } = run;
  const { base, approval } = run.backlog;
  const command = checkOf(approval.plan, run.issue(key).issue);
  if (!command) return;
  const env = { TEAMLANE_ISSUE: key, TEAMLANE_STEP: 'check' };
  const result = await holdRun(repository, run.id, { role: 'merger', setup: approval.plan.setup }, ({ worktrees }) =>
    worktrees.use(merge, {}, ({ path: cwd }) => runCheck({ command, cwd, env })),
  );
  if (result.outcome === 'passed') return;
  const text = abridged(accountOf(result));
  run.journal.record({ type: 'outdated', key, text });
  const message = `${key} fails its checks with ${base} as it is now, so nothing was merged. Run the backlog to have it mended.`;
  throw new Refusal('backlog.outdated', `${message}\n${text}`);
}
