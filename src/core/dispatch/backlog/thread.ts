// The words of an issue's thread. People read it, and so do the workers, in their briefs.
import { firstLine, listOf } from '../../words';
import { vendorOf } from '../worker';
import type { Hold, IssueEvent, Job, Outcome } from './events';
import { PERSON, TEAMLANE, type Entry, type IssueState, type Running } from './state';

export const HOLD_TITLES: Readonly<Record<Hold['state'], string>> = {
  'in-review': 'In review',
  blocked: 'Blocked',
  paused: 'Paused',
  failed: 'Failed',
  taken: 'Taken',
};

type Words = Pick<Entry, 'by' | 'title'> & Partial<Entry>;

/** What an event adds to the thread, given the state before it. */
export function entriesFor(state: IssueState, event: IssueEvent, at: number): Entry[] {
  const words = wordsFor(state, event);
  return words ? [{ at, text: '', notifies: false, ...words }] : [];
}

export function redCommitsEntry({ redCommits }: IssueState, at: number): Entry {
  const text = 'Work goes on. You can comment, stop it or take it.';
  return { at, by: TEAMLANE, title: `${redCommits} red commits in a row`, text, notifies: true };
}

function wordsFor({ running, head }: IssueState, event: IssueEvent): Words | undefined {
  switch (event.type) {
    case 'started':
      return startOf(event.job);
    case 'heard':
      return undefined;
    case 'overdue':
      return { by: TEAMLANE, title: `The coordinator ${running?.worker?.name} did not start in two minutes` };
    case 'finished':
      return running && endOf(running, event.outcome);
    case 'seen':
      if (head === undefined || head === event.tip) return undefined;
      return { by: PERSON, title: `Moved the branch to ${event.tip.slice(0, 10)}` };
    case 'conflicted':
      return conflicts(event.paths);
    case 'outdated':
      return { by: TEAMLANE, title: 'The check fails with the base as it is now', text: event.text };
    case 'unclaimed':
      return { by: TEAMLANE, title: 'Waiting for a worker with quota' };
    case 'held': {
      const { state, text, by } = event.hold;
      return { by: by === 'person' ? PERSON : TEAMLANE, title: HOLD_TITLES[state], text, notifies: by === 'rules' };
    }
    case 'commented':
      return { by: PERSON, title: 'Commented', text: event.text };
    case 'resumed':
      return { by: PERSON, title: 'Gave it back to the workers', text: event.text ?? '' };
    case 'closed':
      return { by: PERSON, title: `Closed it as ${event.as}` };
  }
}

function startOf(job: Job): Words | undefined {
  if (job.step === 'check' || job.step === 'coordinate') return undefined;
  // The rules' own assignments always read the same.
  const terms = job.by ? `\nRead: ${job.read}\nDone when: ${job.doneWhen}` : '';
  const text = `Do: ${job.task}${terms}\nWhy ${job.worker}: ${job.why}`;
  return { by: job.by ?? TEAMLANE, title: `Gave the ${job.step} step to ${job.worker}`, text };
}

function endOf({ job, worker, stopping }: Running, outcome: Outcome): Words | undefined {
  const by = worker?.name ?? TEAMLANE;
  if (stopping === 'overdue') return undefined;
  if (stopping) return { by: TEAMLANE, title: `Stopped the ${job.step} step and dropped its result` };
  switch (outcome.kind) {
    case 'assigned':
      return undefined;
    case 'planned':
      return { by, title: 'Planned', text: outcome.text };
    case 'committed':
      return { by, title: `Committed ${outcome.head.slice(0, 10)}: ${listOf(outcome.paths)}`, text: outcome.text };
    case 'reviewed':
      return { by, title: outcome.approved ? 'Approved' : 'Asked for changes', text: outcome.text };
    case 'reported':
      return { by, title: job.step === 'diagnose' ? 'Diagnosed' : 'Found nothing to change', text: outcome.text };
    case 'checked':
      return { by, title: outcome.passed ? 'The checks passed' : 'The check failed', text: outcome.text };
    case 'conflicted':
      return conflicts(outcome.paths);
    case 'blocked':
      return { by, title: HOLD_TITLES.blocked, ...trouble(outcome), notifies: true };
    case 'failed':
      return { by, title: `The ${job.step} step failed`, ...trouble(outcome), notifies: job.step === 'check' };
    case 'quota':
      return {
        by,
        title: `Out of quota, so ${(worker && vendorOf(worker)) ?? by} rests for an hour`,
        ...trouble(outcome),
      };
    case 'interrupted':
      return { by: TEAMLANE, title: `The ${job.step} step was interrupted` };
  }
}

function trouble({ text }: { text: string }): Partial<Entry> {
  return { text, cause: firstLine(text) };
}

function conflicts(paths: readonly string[]): Words {
  return { by: TEAMLANE, title: `Conflicts with the base in ${listOf(paths)}` };
}
