import type { Dispatch } from '../../board/facts';
import { BAD, dotted, fitted, GOOD, stacked, tokensText, WARNING } from '../../board/row';
import { count } from '../../words';
import { doingOf } from '../backlog/describe';
import type { Backlog } from '../backlog/state';
import { viewOf, type IssueAction, type IssueView } from '../backlog/view';
import { groupRow, offering, type DispatchRow, type GroupLook } from './row';

/** What needs the person comes first. */
const GROUPS: Record<IssueView['state'], GroupLook> = {
  'in-review': { label: 'In review', icon: 'git-pull-request', color: GOOD },
  blocked: { label: 'Blocked', icon: 'question', color: WARNING },
  failed: { label: 'Failed', icon: 'error', color: BAD },
  paused: { label: 'Paused', icon: 'debug-pause', color: WARNING },
  taken: { label: 'Taken', icon: 'account' },
  working: { label: 'Working', icon: 'play-circle' },
  ready: { label: 'Ready', icon: 'circle-large-outline' },
  waiting: { label: 'Waiting', icon: 'clock' },
  merged: { label: 'Merged', icon: 'git-merge', collapsed: true },
  finished: { label: 'Finished', icon: 'pass', collapsed: true },
  cancelled: { label: 'Cancelled', icon: 'circle-slash', collapsed: true },
};

export function backlogRow({ entry: { id, title }, scheduler }: Dispatch, backlog: Backlog): DispatchRow {
  const { issues, running, tokens, base, path } = viewOf(backlog, scheduler !== undefined);
  const closed = [...backlog.issues.values()].filter((issue) => issue.closed).length;
  const doing = running ? 'running' : 'not running';
  return {
    id,
    label: title,
    description: fitted(title, `${closed}/${issues.length}`, doing, tokensText(tokens)),
    tooltip: stacked(
      `${title}: ${doing}`,
      `${closed} of ${count(issues.length, 'issue')} closed`,
      tokensText(tokens),
      `Base: ${base}`,
      `Plan: ${path}`,
    ),
    icon: running ? 'loading~spin' : 'issues',
    context: offering(running ? 'halt' : 'run', 'report', 'end'),
    target: { run: id },
    children: Object.entries(GROUPS).flatMap(([state, look]) => {
      const rows = issues.filter((issue) => issue.state === state).map((issue) => issueRow(id, issue, backlog));
      return groupRow(look, id, rows.length, rows);
    }),
  };
}

function issueRow(run: string, issue: IssueView, { issues }: Backlog): DispatchRow {
  const { key, title, state, priority, parent, detail, branch, actions, tokens } = issue;
  const { icon, color } = GROUPS[state];
  const built = issues.get(key)?.work !== undefined && state !== 'merged';
  const rank = priority !== 'normal' && priority;
  // A row is cut at its end, so who works on it, or what it waits for, comes before a title of any length.
  const words = doingOf(issue)
    ? { label: key, description: dotted(detail, title, rank) }
    : { label: `${key} ${title}`, description: dotted(rank, state !== 'in-review' && detail) };
  return {
    id: key,
    ...words,
    tooltip: stacked(
      `${key}: ${title}`,
      detail,
      rank && `Priority: ${rank}`,
      parent && `Part of ${parent}`,
      branch && `Branch: ${branch}`,
      tokensText(tokens),
    ),
    icon,
    color,
    context: offering(
      ...offersOf(issue),
      built && 'changes',
      built && actions.includes('resume') && state !== 'in-review' && 'unreviewed',
    ),
    click: 'showDispatchReport',
    target: { run, issue: key },
  };
}

export function offersOf({ actions, state }: IssueView): (IssueAction | 'sendBack')[] {
  return actions.map((action) => (action === 'resume' && state === 'in-review' ? 'sendBack' : action));
}
