// The links above a report: what there is to look at, and then what the person can decide.
import type { Target } from '../../board/board';
import type { Dispatch } from '../../board/facts';
import type { Desk } from '../../run/desk';
import { phaseOf, unitNamed } from '../fan-out/rules';
import { needsOfDispatch } from './needs';

const DECISIONS = {
  run: ['runPlan'],
  pilot: ['goOnAfterPilot'],
  pick: ['compareAttempts'],
  'in-review': ['mergeIssue', 'sendIssueBack'],
  issue: ['resumeIssue', 'takeIssue'],
} as const;

/** A command, after "teamlane.". */
type Link = (typeof DECISIONS)[keyof typeof DECISIONS][number] | 'showDispatchChanges' | 'retryUnits';

export function linksOf(dispatch: Dispatch, { unit, issue }: Target, desk: Desk): Link[] {
  if ('fanOut' in dispatch && unit !== undefined) {
    const { status, tries } = unitNamed(dispatch.fanOut, unit);
    if (status === 'choosing') return ['compareAttempts'];
    return tries.at(-1)?.commit ? ['showDispatchChanges'] : [];
  }
  const links: Link[] = needsOfDispatch(dispatch).flatMap((need) =>
    'target' in need && need.target.issue === issue ? DECISIONS[need.kind] : [],
  );
  if (hasChanges(dispatch, issue)) links.unshift('showDispatchChanges');
  if (isRetriable(dispatch, desk)) links.push('retryUnits');
  return links;
}

/** A finished fan-out can be retried until a newer run of its plan takes its place. */
export function isRetriable(dispatch: Dispatch, { runs }: Desk): boolean {
  if (!('fanOut' in dispatch) || dispatch.scheduler) return false;
  const { entry, fanOut } = dispatch;
  const latest = [...runs.values()].findLast(({ path }) => path === entry.path)?.id === entry.id;
  return latest && fanOut.counts.failed > 0 && (fanOut.ended ? fanOut.ended === 'finished' : !fanOut.merged);
}

function hasChanges(dispatch: Dispatch, key = ''): boolean {
  if ('backlog' in dispatch) {
    const issue = dispatch.backlog.issues.get(key);
    return issue?.work !== undefined && !issue.closed;
  }
  const { fanOut, scheduler } = dispatch;
  // In between, the branch may lag behind the accepted units.
  const settled = fanOut.merged !== undefined || (phaseOf(fanOut) === 'pilot-done' && !scheduler);
  return settled && fanOut.counts.accepted > 0;
}
