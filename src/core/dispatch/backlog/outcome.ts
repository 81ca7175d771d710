import { paragraphs } from '../../markdown';
import { quotaOf, type Worker } from '../worker';
import { abridged } from './answer';
import { writes, type Assignment, type Outcome } from './events';
import { LIMITS } from './limits';
import type { Backlog, IssueState, Running } from './state';

/** The ledger's part for the end of a job. */
export function applyOutcome(
  backlog: Backlog,
  state: IssueState,
  running: Running,
  outcome: Outcome,
  at: number,
): void {
  const { job, worker, stopping } = running;
  if (outcome.kind === 'quota' && worker) backlog.spentUntil.set(quotaOf(worker), at + LIMITS.quotaRest);
  if (stopping === 'overtaken') return;
  if (job.step === 'coordinate') {
    if (outcome.kind === 'assigned' && !stopping) state.next = outcome.assignment;
    else if (outcome.kind !== 'interrupted' || stopping) state.silent.push(job.worker);
  } else if (outcome.kind === 'blocked') state.hold = { state: 'blocked', text: outcome.text, by: 'rules' };
  else if (job.step === 'check') afterCheck(state, outcome);
  else if (worker) afterStep(state, job, worker, outcome, at, running.behind);
}

function afterCheck(state: IssueState, outcome: Outcome): void {
  const { work } = state;
  if (!work) return;
  if (outcome.kind === 'conflicted') work.conflicts = outcome.paths;
  if (outcome.kind === 'failed') state.hold = { state: 'blocked', text: uncheckable(outcome.text), by: 'rules' };
  if (outcome.kind !== 'checked') return;
  state.head = outcome.head;
  work.check = { passed: outcome.passed, text: outcome.text };
  state.redCommits = outcome.passed ? 0 : state.redCommits + 1;
  // Whatever a writer said of its work, the check decides whether its step succeeded.
  if (outcome.passed) state.failures = state.failures.filter(({ step }) => !writes(step));
  else if (work.by) state.failures.push({ ...work.by, text: 'The check failed on its commit.' });
}

function uncheckable(cause: string): string {
  return `The checks could not be run: ${cause}\nMend that and resume the issue, or cancel it.`;
}

function afterStep(
  state: IssueState,
  { step }: Assignment,
  worker: Worker,
  outcome: Outcome,
  at: number,
  behind: boolean,
): void {
  if (outcome.kind === 'interrupted') return;
  if (outcome.kind === 'quota') {
    state.runs.pop();
    state.unclaimedSince ??= at;
    return;
  }
  state.unclaimedSince = undefined;
  if (outcome.kind === 'failed') {
    state.failures.push({ step, worker: worker.name, text: outcome.text });
    return;
  }
  state.next = undefined;
  if (step === 'test') state.tested = true;
  // Earlier versions went from the person's words straight to a review, so in their journals an approval settles them.
  if (step === 'build' || (outcome.kind === 'reviewed' && outcome.approved)) state.asked = false;
  if (!writes(step)) state.failures = state.failures.filter((failure) => failure.step !== step);

  if (outcome.kind === 'planned') state.planned = { lane: outcome.lane, text: outcome.text };
  else if (outcome.kind === 'committed') {
    state.head = outcome.head;
    state.authors = [...state.authors.filter(({ name }) => name !== worker.name), worker];
    state.paths = [...new Set([...state.paths, ...outcome.paths])];
    if (step === 'build') state.builder = worker.name;
    // A fix speaks only of itself, so what was said before it stays.
    const before = state.work?.summary ?? '';
    const isNews = !state.work || (step === 'build' && !before.includes(outcome.text));
    const summary = isNews ? abridged(paragraphs(before, before ? `Then: ${outcome.text}` : outcome.text)) : before;
    state.work = { by: { step, worker: worker.name }, summary };
  } else if (state.work && step === 'diagnose') state.work.diagnosed = true;
  else if (state.work && step === 'resolve') state.work = { summary: state.work.summary };
  else if (state.work && outcome.kind === 'reviewed' && !(outcome.approved && behind))
    state.work.review = { by: worker.name, approved: outcome.approved, text: outcome.text };
}
