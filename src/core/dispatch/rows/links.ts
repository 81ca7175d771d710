// The links above a report: what there is to look at, and then what the person can decide.
import type { Target } from '../../board/board';
import type { Dispatch } from '../../board/facts';
import type { Desk } from '../../run/desk';
import { issueView } from '../backlog/view';
import { phaseOf, unitNamed } from '../fan-out/rules';
import { offersOf } from './backlog';
import { offersRetry } from './fan-out';
import { needsOfDispatch } from './needs';

/** By what the plan needs, or by what the issue's row offers. */
const DECISIONS = {
  run: 'runPlan',
  pilot: 'goOnAfterPilot',
  pick: 'compareAttempts',
  merge: 'mergeIssue',
  sendBack: 'sendIssueBack',
  resume: 'resumeIssue',
  stop: 'stopIssue',
  comment: 'commentOnIssue',
  take: 'takeIssue',
  finish: 'finishIssue',
  cancel: 'cancelIssue',
} as const;

/** A command, after "teamlane.". */
type Link = (typeof DECISIONS)[keyof typeof DECISIONS] | 'showDispatchChanges' | 'retryUnits';

export function linksOf(dispatch: Dispatch, { unit, issue }: Target, desk: Desk): Link[] {
  if ('fanOut' in dispatch && unit !== undefined) {
    const { status, tries } = unitNamed(dispatch.fanOut, unit);
    if (status === 'choosing') return ['compareAttempts'];
    return tries.at(-1)?.commit ? ['showDispatchChanges'] : [];
  }
  const links: Link[] = decisionsOn(dispatch, issue).map((decision) => DECISIONS[decision]);
  if (hasChanges(dispatch, issue)) links.unshift('showDispatchChanges');
  if (isRetriable(dispatch, desk)) links.push('retryUnits');
  return links;
}

function decisionsOn(dispatch: Dispatch, key = ''): (keyof typeof DECISIONS)[] {
  const state = 'backlog' in dispatch && dispatch.backlog.issues.get(key);
  if (state) return state.closed ? [] : offersOf(issueView(dispatch.backlog, state, dispatch.scheduler !== undefined));
  return needsOfDispatch(dispatch).flatMap(({ kind }) =>
    kind === 'run' || kind === 'pilot' || kind === 'pick' ? kind : [],
  );
}

/** A finished fan-out can be retried until a newer run of its plan takes its place. */
export function isRetriable(dispatch: Dispatch, { runs }: Desk): boolean {
  const { entry, scheduler } = dispatch;
  const latest = [...runs.values()].findLast(({ path }) => path === entry.path)?.id === entry.id;
  return latest && 'fanOut' in dispatch && offersRetry(dispatch.fanOut, scheduler !== undefined);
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
