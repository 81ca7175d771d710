import { count, firstLine, listOf } from '../../words';
import { clip, labelled, lines } from '../text';
import { quotaOf, type Worker } from '../worker';
import type { Step } from './events';
import { LIMITS } from './limits';
import type { Backlog, IssueState } from './state';
import { eligibleFor, independence, workersFor } from './workers';

const CHECK_CHARACTERS = 600;

export interface Choice {
  readonly step: Step;
  readonly worker: Worker;
}

/** What an open issue needs next. */
export type Need =
  /** Every legal choice. The first is the rules' own. */
  | { readonly need: 'step'; readonly choices: readonly [Choice, ...Choice[]] }
  | { readonly need: 'check' | 'hand-off' }
  /** Those who could take the step are out of quota. */
  | { readonly need: 'worker'; readonly step: Step; readonly until: number }
  | { readonly need: 'person'; readonly text: string };

export function needOf(backlog: Backlog, state: IssueState, now: number): Need {
  if (state.issue.umbrella && !state.resumed)
    return { need: 'person', text: 'Its sub-issues are closed. Finish it, or resume it to have the rest planned.' };
  const due = dueSteps(state);
  if (typeof due === 'string') return { need: due };

  const [required, ...optional] = due;
  const eligible = eligibleFor(backlog, state, required);
  if (eligible.length === 0) return { need: 'person', text: impasse(backlog, state, required) };

  const choicesFor = (step: Step): Choice[] =>
    workersFor(backlog, state, step, now).map((worker) => ({ step, worker }));
  const [first, ...others] = choicesFor(required);
  if (first) return { need: 'step', choices: [first, ...others, ...optional.flatMap(choicesFor)] };
  const until = Math.min(...eligible.map((worker) => backlog.spentUntil.get(quotaOf(worker)) ?? now));
  return { need: 'worker', step: required, until };
}

/** The step that the issue cannot do without, then those that a coordinator may put before it. */
function dueSteps({
  issue,
  planned,
  work,
  tested,
  asked,
}: IssueState): readonly [Step, ...Step[]] | 'check' | 'hand-off' {
  if (issue.planFirst && !planned) return ['plan'];
  if (!work) return planned ? ['build'] : ['build', 'plan'];
  if (work.conflicts) return ['resolve'];
  if (!work.check) return 'check';
  if (!work.check.passed) return work.diagnosed ? ['build'] : ['build', 'diagnose'];
  if (asked) return ['build'];
  if (!work.review) return tested ? ['review'] : ['review', 'test'];
  return work.review.approved ? 'hand-off' : ['build'];
}

/** Whether a writer may find nothing to change. The person's words may be a mere remark, which findings never are. */
export function mayChangeNothing({ asked, work }: IssueState, step: Step): boolean {
  return step === 'test' || Boolean(asked && work?.check?.passed && !work.review);
}

function impasse({ approval }: Backlog, { authors, failures, work }: IssueState, step: Step): string {
  if (step === 'review' && approval.plan.workers.every((worker) => independence(worker, authors) === 0)) {
    return (
      `The checks pass, but no worker may review it: each is the model of ${listOf(authors.map(({ name }) => name))}, ` +
      'who wrote it. Review it yourself and merge it as unreviewed, or add a worker to the plan and resume it.'
    );
  }
  const tries = failures.filter((failure) => failure.step === step).slice(-LIMITS.triesPerStep);
  const lastOfEach = new Map(tries.map(({ worker, text }) => [worker, text]));
  const last = tries.at(-1)?.text;
  return lines(
    `The ${step} step failed ${count(tries.length, 'time')}, with ${listOf([...lastOfEach.keys()])}. Last: ${last}`,
    // Each may have a cause of its own to mend, such as not being signed in.
    ...[...lastOfEach].map(([worker, text]) => text !== last && `Before that, with ${worker}: ${firstLine(text)}`),
    work?.check?.passed === false && labelled('The check', clip(work.check.text, CHECK_CHARACTERS)),
    'Mend the cause or give advice, and resume it. Or take it yourself, or cancel it.',
  );
}
