import type { Ledger } from '../../ledger';
import type { BacklogEvent, IssueEvent } from './events';
import { LIMITS } from './limits';
import type { BacklogPlan, Issue } from './model';
import { applyOutcome } from './outcome';
import { PERSON, type Backlog, type IssueState } from './state';
import { entriesFor, redCommitsEntry } from './thread';

/** `backlog` is absent until the first approval. */
export interface BacklogRecord {
  backlog?: Backlog;
}

export const BACKLOG_LEDGER: Ledger<BacklogRecord, BacklogEvent> = {
  kind: 'backlog',
  initial: () => ({}),
  apply(record, event, { at }) {
    if (event.type === 'approved') {
      record.backlog = approve(record.backlog, event);
      return;
    }
    if (event.type === 'restarted') return record.backlog?.spentUntil.clear();
    const state = record.backlog?.issues.get(event.key);
    if (!record.backlog || !state) return;
    const redBefore = state.redCommits;
    state.thread.push(...entriesFor(state, event, at));
    applyToIssue(record.backlog, state, event, at);
    if (state.redCommits > redBefore && state.redCommits % LIMITS.redCommits === 0)
      state.thread.push(redCommitsEntry(state, at));
  },
};

/** An amendment keeps each issue's history. One that it rewrites is judged again. */
function approve(before: Backlog | undefined, { approval, base }: BacklogEvent & { type: 'approved' }): Backlog {
  const terms = (issue: Issue, { check }: BacklogPlan): string =>
    JSON.stringify([issue.title, issue.notes, issue.doneWhen, issue.check, check, patternsOf(issue)]);
  const carried = (issue: Issue): IssueState => {
    const state = before?.issues.get(issue.key);
    // The key of a closed issue may be used again, under another title.
    if (!before || !state || (state.closed && state.issue.title !== issue.title)) return untouched(issue);
    if (terms(state.issue, before.approval.plan) !== terms(issue, approval.plan)) {
      if (patternsOf(state.issue) !== patternsOf(issue)) state.planned = undefined;
      if (state.work) state.work = { summary: state.work.summary };
      reopen(state);
    }
    return { ...state, issue };
  };
  const issues = new Map(approval.plan.issues.map((issue) => [issue.key, carried(issue)]));
  return { approval, base, issues, spentUntil: new Map() };
}

function patternsOf({ files, except }: Issue): string {
  return JSON.stringify([files, except].map((rules) => rules.map(({ pattern }) => pattern)));
}

function untouched(issue: Issue): IssueState {
  return { issue, authors: [], paths: [], tested: false, tokens: 0, thread: [], ...cleanSlate() };
}

function cleanSlate(): Pick<IssueState, 'next' | 'silent' | 'failures' | 'redCommits' | 'runs' | 'unclaimedSince'> {
  return { next: undefined, silent: [], failures: [], redCommits: 0, runs: [], unclaimedSince: undefined };
}

function applyToIssue(backlog: Backlog, state: IssueState, event: IssueEvent, at: number): void {
  switch (event.type) {
    case 'started': {
      const { job } = event;
      const worker = backlog.approval.plan.workers.find(({ name }) => job.step !== 'check' && name === job.worker);
      state.running = { job, worker, since: at, heard: false, behind: false };
      if (job.step === 'check' || job.step === 'coordinate') return;
      state.runs.push(at);
      state.next = job;
      state.silent = [];
      return;
    }
    case 'heard':
      if (state.running) state.running.heard = true;
      return;
    case 'overdue':
      if (state.running) state.running.stopping ??= 'overdue';
      return;
    case 'finished':
      state.tokens += event.tokens ?? 0;
      if (state.running) applyOutcome(backlog, state, state.running, event.outcome, at);
      state.running = undefined;
      return;
    case 'seen':
      if (state.head !== undefined && state.head !== event.tip) {
        state.work = { summary: state.work?.summary ?? '' };
        state.coauthored = true;
        reopen(state);
      }
      state.head = state.tip = event.tip;
      return;
    case 'conflicted':
      if (state.work) state.work.conflicts = event.paths;
      return reopen(state);
    case 'outdated':
      if (state.work) state.work = { summary: state.work.summary };
      return reopen(state);
    case 'unclaimed':
      state.unclaimedSince = at;
      return;
    case 'held':
      state.hold = event.hold;
      if (event.hold.state === 'in-review') state.asked = false;
      return overtake(state);
    case 'commented':
      if (state.running) state.running.behind = true;
      if (state.work?.review?.approved) state.work.review = undefined;
      if (state.hold) state.asked = true;
      return;
    case 'resumed':
      return resume(state, event.text);
    case 'closed':
      state.closed = event.as;
      return overtake(state);
  }
}

function resume(state: IssueState, advice: string | undefined): void {
  const { work, hold } = state;
  if (advice) state.asked = true;
  if (work && hold?.state === 'in-review' && advice) work.review = { by: PERSON, approved: false, text: advice };
  // The answer to a question may settle the findings, and what was said since an approval may undo it.
  else if (work && state.asked && (hold?.state === 'blocked' || work.review?.approved)) work.review = undefined;
  Object.assign(state, cleanSlate(), { hold: undefined, resumed: true });
}

/** The ground has moved: drops what was under way or handed off. */
function reopen(state: IssueState): void {
  if (state.hold?.state === 'in-review') state.hold = undefined;
  overtake(state);
}

function overtake(state: IssueState): void {
  if (state.running) state.running.stopping = 'overtaken';
  state.next = undefined;
}
