import type { BacklogRun } from '../actions/backlog/backlog-run';
import * as decisions from '../actions/backlog/decisions';
import { findBacklog } from '../actions/backlog/find';
import { requirePerson } from '../actions/person';
import { describeBacklog, describeIssue } from '../core/dispatch/backlog/describe';
import { HOLD_TITLES } from '../core/dispatch/backlog/thread';
import type { IssueView } from '../core/dispatch/backlog/view';
import { paragraphs } from '../core/markdown';
import { shellQuote } from '../core/words';
import { requireRepository } from '../io/git/repository';
import type { BacklogOptions, Decision } from './commands/backlog';
import { typedHere } from './here';
import { report } from './output';

export function listIssues(options: BacklogOptions): void {
  const run = open(options);
  report(options, run.view(), (view) => paragraphs(describeBacklog(view), ...hint(run)));
}

export function showIssue(key: string, options: BacklogOptions): void {
  const run = open(options, key);
  const timeOf = (at: number): string => new Date(at).toLocaleString([], { dateStyle: 'short', timeStyle: 'short' });
  report(options, run.issueView(key), (issue) => describeIssue(issue, timeOf));
}

export async function decide(decision: Decision, key: string, text: string, options: BacklogOptions): Promise<void> {
  requirePerson(decision === 'comment' ? 'comment on an issue' : `${decision} an issue`);
  const run = open(options, key);
  const actions: Record<Decision, () => unknown> = {
    comment: () => decisions.commentOnIssue(run, key, text),
    stop: () => decisions.stopIssue(run, key),
    take: () => decisions.takeIssue(run, key),
    resume: () => decisions.resumeIssue(run, key, text),
    merge: () => decisions.mergeIssue(run, key, options),
    finish: () => decisions.closeIssue(run, key, 'finished'),
    cancel: () => decisions.closeIssue(run, key, 'cancelled'),
  };
  const before = inReview(run);
  await actions[decision]();
  const accountedFor = new Set([run.issue(key).issue.key, ...inReview(run)]);
  const sentBack = before.filter((each) => !accountedFor.has(each));
  const others = sentBack.map((each) => standing(run.issueView(each)));
  report(options, run.issueView(key), (issue) => [outcome(decision, issue), ...others, ...hint(run)].join('\n'));
}

export function end(options: BacklogOptions): void {
  requirePerson('end a backlog');
  const run = open(options);
  decisions.endBacklog(run);
  report(options, run.view(), describeBacklog);
}

function inReview({ backlog }: BacklogRun): string[] {
  return [...backlog.issues].flatMap(([key, { hold, closed }]) => (hold?.state === 'in-review' && !closed ? key : []));
}

function standing({ key, state, detail }: IssueView): string {
  const isSentence = state in HOLD_TITLES;
  return detail && !isSentence ? `${key}: ${state} (${detail}).` : `${key}: ${state}. ${detail}`.trim();
}

function outcome(decision: Decision, issue: IssueView): string {
  const { key, actions } = issue;
  if (decision !== 'comment') return standing(issue);
  return `Added to the thread of ${key}.${actions.includes('resume') ? ' No worker reads it until you resume the issue.' : ''}`;
}

function hint(run: BacklogRun): string[] {
  const { issues, path, running } = run.view();
  const idle = issues.some(({ state }) => state === 'ready') && !running;
  const { root } = run.repository;
  const isHere = requireRepository(process.cwd()).root === root;
  const [where, plan] = isHere ? ['', typedHere(run.repository, path)] : [` in ${root}`, shellQuote(path)];
  return idle ? [`Work is ready. Start it${where} with: teamlane run ${plan}`] : [];
}

function open({ plan }: BacklogOptions, key?: string): BacklogRun {
  return findBacklog(requireRepository(process.cwd()), { plan, key });
}
