import { nameKey } from '../../plan/span';
import { quotaOf, type Worker } from '../worker';
import { writes, type Step } from './events';
import { LIMITS } from './limits';
import type { Backlog, IssueState } from './state';

/** The workers that may take a step now, in the plan's order. */
export function workersFor(backlog: Backlog, state: IssueState, step: Step, now: number): Worker[] {
  const { authors, failures, issue } = state;
  const able = eligibleFor(backlog, state, step).filter((worker) => hasQuota(backlog, worker, now));
  const failedOnce = ({ name }: Worker): boolean =>
    failures.some((failure) => failure.step === step && failure.worker === name);
  if (step === 'review') return best(able, (worker) => independence(worker, authors), failedOnce);
  if (!writes(step)) return best(able, failedOnce);

  // Each new author is one reviewer fewer, so a writer is chosen with the review in mind.
  const reviewLeft = (writer: Worker): number =>
    Math.max(...backlog.approval.plan.workers.map((other) => independence(other, [...authors, writer])));
  if (step === 'test') {
    const spared = Math.max(...backlog.approval.plan.workers.map((other) => independence(other, authors)));
    return best(
      able.filter((worker) => reviewLeft(worker) === spared),
      failedOnce,
    );
  }
  const author = state.builder ?? issue.owner;
  return best(able, ({ name }) => name === author, failedOnce, reviewLeft);
}

/** The workers that could take a step if they had quota. */
export function eligibleFor({ approval }: Backlog, { authors, failures }: IssueState, step: Step): Worker[] {
  const tries = failures.filter((failure) => failure.step === step);
  if (tries.length >= LIMITS.triesPerStep) return [];
  return approval.plan.workers.filter(
    (worker) =>
      tries.filter((failure) => failure.worker === worker.name).length < LIMITS.triesPerWorker &&
      (step !== 'review' || independence(worker, authors) > 0),
  );
}

/** 2 for another vendor than every author's, 1 for another model, and 0 for an author under any name. */
export function independence(worker: Worker, authors: readonly Worker[]): 0 | 1 | 2 {
  if (authors.some(({ name }) => name === worker.name)) return 0;
  const colleagues = authors.filter(({ vendor }) => nameKey(vendor) === nameKey(worker.vendor));
  if (colleagues.length === 0) return 2;
  return colleagues.some((author) => modelOf(author) === modelOf(worker)) ? 0 : 1;
}

function modelOf({ model, command }: Worker): string {
  return model?.toLowerCase() ?? command;
}

export function hasQuota({ spentUntil }: Backlog, worker: Worker, now: number): boolean {
  return (spentUntil.get(quotaOf(worker)) ?? now) <= now;
}

/** Those that score highest by the first measure, then by the next. */
function best(workers: Worker[], ...measures: ((worker: Worker) => number | boolean)[]): Worker[] {
  return measures.reduce((left, measure) => {
    const scores = left.map((worker) => Number(measure(worker)));
    const top = Math.max(...scores);
    return left.filter((_, index) => scores[index] === top);
  }, workers);
}
