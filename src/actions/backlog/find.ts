import { issueIn } from '../../core/dispatch/backlog/state';
import { BadInput, Refusal } from '../../core/errors';
import type { RunEntry } from '../../core/run/desk';
import { listOf } from '../../core/words';
import type { Repository } from '../../io/git/repository';
import { runsOf } from '../desk';
import { findPlan } from '../plans/find-plan';
import { BacklogRun } from './backlog-run';
import { takenFrom } from './taken';

/** The backlog that a command means, of the named plan's and those with that issue: the open one, or the last. */
export function findBacklog(repository: Repository, { plan, key }: { plan?: string; key?: string }): BacklogRun {
  const path = plan && findPlan(repository, plan).path;
  const entries = runsOf(repository).filter((each) => each.kind === 'backlog' && (!path || each.path === path));
  const open = entries.filter(({ ended }) => !ended);
  const runOf = ({ id }: RunEntry): BacklogRun => new BacklogRun(repository, id);
  const holds = (entry: RunEntry): boolean => key !== undefined && issueIn(runOf(entry).backlog, key) !== undefined;
  const openHolders = open.filter(holds);
  const holders = openHolders.length > 0 ? openHolders : entries.filter(holds).slice(-1);
  const candidates = ([holders, open].find(({ length }) => length > 0) ?? entries.slice(-1)).map(runOf);
  const [run, another] = candidates;
  if (run && !another) return run;
  if (!run) {
    const owner = takenFrom(repository);
    if (owner) return findBacklog(owner, { plan: path, key });
    const advice = 'Approve one with "teamlane approve", or draft one with /teamlane:backlog in Claude Code.';
    throw new Refusal('backlog.none', `No backlog has been approved${path ? ` from ${path}` : ''}. ${advice}`);
  }
  const paths = candidates.map(({ backlog }) => backlog.approval.path);
  throw new BadInput('backlog.several', `Several backlogs are open: ${listOf(paths)}. Name one with --plan.`);
}
