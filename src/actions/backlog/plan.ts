import { cpSync } from 'node:fs';
import type { BacklogPlan } from '../../core/dispatch/backlog/model';
import { parseBacklog } from '../../core/dispatch/backlog/parse';
import { Refusal } from '../../core/errors';
import type { PlanDocument } from '../../core/plan/document';
import type { Approval, CheckedPlan } from '../../core/plan/kind';
import { error } from '../../core/problem';
import { gitVersion } from '../../io/git/git-version';
import { tipOf } from '../../io/git/refs';
import { currentBranch, type Repository } from '../../io/git/repository';
import { endRun, runsOf } from '../desk';
import type { RepositoryFacts } from '../plans/facts';
import { BacklogRun } from './backlog-run';

export async function checkBacklogPlan(document: PlanDocument, facts: RepositoryFacts): Promise<CheckedPlan> {
  const checked = parseBacklog(document, facts);
  const { shortfall } = await gitVersion(facts.repository.root);
  if (shortfall) return { ...checked, problems: [error('old-git', 1, shortfall), ...checked.problems] };
  const { base } = checked.plan;
  if (!base || (await tipOf(facts.repository, base))) return checked;
  const line = document.lines.find(({ text }) => /^\W*(base|branch)\b/i.test(text))?.line ?? 1;
  const missing = error('no-base', line, `There is no branch ${base} for issues to start from. Create it first.`);
  return { ...checked, problems: [missing, ...checked.problems] };
}

/**
 * Records an approval. A plan that was approved before is amended: the new run takes over the earlier one's journal,
 * so that no issue is lost or built twice.
 */
export function beginBacklog(repository: Repository, approval: Approval): void {
  const plan = approval.plan as BacklogPlan;
  const entry = runsOf(repository).findLast(({ kind, path }) => kind === 'backlog' && path === approval.path);
  const last = entry && new BacklogRun(repository, entry.id);
  const earlier = last?.journal.read().backlog && last;
  if (earlier?.view().running)
    throw new Refusal(
      'backlog.running',
      'This backlog is running. Stop it with "teamlane stop", then approve it again.',
    );
  const base = plan.base ?? (earlier && !entry?.ended ? earlier.backlog.base : currentBranch(repository));
  if (!base)
    throw new Refusal('backlog.no-base', 'No branch is checked out. Check one out, or add "Base:" to the plan.');

  const { journal } = new BacklogRun(repository, approval.runId);
  if (earlier) cpSync(earlier.journal.file, journal.file);
  journal.record({ type: 'approved', approval: { ...approval, plan }, base });
  if (entry) endRun(repository, entry.id);
}
