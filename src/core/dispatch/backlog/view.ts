import { firstLine, listOf } from '../../words';
import type { Closing, Hold } from './events';
import { branchOf, type Priority } from './model';
import { openBlockers, type Backlog, type Entry, type IssueState } from './state';

/** A backlog as every front end draws it. It is plain JSON. */
export interface BacklogView {
  readonly runId: string;
  readonly title: string;
  readonly path: string;
  readonly base: string;
  readonly running: boolean;
  readonly issues: readonly IssueView[];
  readonly needsYou: readonly { readonly key: string; readonly state: Hold['state']; readonly text: string }[];
  /** All so far, oldest first. An id never changes, so a front end can show each once. */
  readonly notifications: readonly (Entry & { readonly id: string; readonly key: string })[];
  readonly tokens: number;
}

export interface IssueView {
  readonly key: string;
  readonly title: string;
  readonly priority: Priority;
  readonly parent?: string;
  readonly state: 'waiting' | 'ready' | 'working' | Hold['state'] | Closing;
  /** One line on what is happening. */
  readonly detail: string;
  /** Absent until it is made. */
  readonly branch?: string;
  /** What the person can do with it now. */
  readonly actions: readonly IssueAction[];
  readonly tokens: number;
  readonly thread: readonly Entry[];
}

export type IssueAction = 'comment' | 'stop' | 'take' | 'resume' | 'merge' | 'finish' | 'cancel';

/** Unless a scheduler is `running`, a step that the journal shows under way died with it. */
export function viewOf(backlog: Backlog, running: boolean): BacklogView {
  const { runId, path, plan } = backlog.approval;
  const states = [...backlog.issues.values()];
  return {
    runId,
    title: plan.title,
    path,
    base: backlog.base,
    running,
    issues: states.map((state) => issueView(backlog, state, running)),
    needsYou: states.flatMap(({ issue: { key }, hold, closed }) =>
      hold?.by === 'rules' && !closed ? [{ key, state: hold.state, text: hold.text }] : [],
    ),
    notifications: states
      .flatMap(({ issue: { key }, thread }) =>
        thread.flatMap((entry, index) =>
          entry.notifies ? [{ id: `${key}/${index}/${entry.at}`, key, ...entry }] : [],
        ),
      )
      .sort((one, other) => one.at - other.at),
    tokens: states.reduce((sum, { tokens }) => sum + tokens, 0),
  };
}

export function issueView(backlog: Backlog, state: IssueState, running: boolean): IssueView {
  const { key, title, priority, parent } = state.issue;
  return {
    key,
    title,
    priority,
    parent,
    ...standing(backlog, running ? state : { ...state, running: undefined }),
    branch: state.head && branchOf(key),
    actions: actionsFor(state),
    tokens: state.tokens,
    thread: [...state.thread],
  };
}

function standing(backlog: Backlog, state: IssueState): Pick<IssueView, 'state' | 'detail'> {
  const { closed, hold, running } = state;
  if (closed) return { state: closed, detail: '' };
  if (hold) return { state: hold.state, detail: firstLine(hold.text) };
  if (running)
    return { state: 'working', detail: [running.job.step, running.worker?.name].filter(Boolean).join(' by ') };
  const blockers = openBlockers(backlog, state);
  if (blockers.length > 0) return { state: 'waiting', detail: `for ${listOf(blockers)}` };
  if (state.unclaimedSince !== undefined) return { state: 'waiting', detail: 'for quota' };
  return { state: 'ready', detail: state.work?.conflicts ? `conflicts with ${backlog.base}` : '' };
}

function actionsFor({ closed, hold }: IssueState): IssueAction[] {
  if (closed) return ['comment'];
  return [
    ...(hold?.state === 'in-review' ? (['merge'] as const) : []),
    hold ? 'resume' : 'stop',
    'comment',
    ...(hold?.state === 'taken' ? [] : (['take'] as const)),
    'finish',
    'cancel',
  ];
}
