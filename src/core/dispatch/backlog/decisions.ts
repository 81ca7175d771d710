// What only the person does. Each returns the events to record, or refuses.
import { BadInput, Refusal } from '../../errors';
import { held, type Closing, type IssueEvent } from './events';
import { branchOf } from './model';
import type { Backlog, IssueState } from './state';

const LONGEST_COMMENT = 64 * 1024;

export function comment({ issue }: IssueState, text: string): IssueEvent[] {
  if (text.trim() === '') throw new BadInput('backlog.empty-comment', 'The comment is empty.');
  return [{ type: 'commented', key: issue.key, text: withinLimit(text) }];
}

export function stop(state: IssueState): IssueEvent[] {
  const { key } = open(state).issue;
  if (state.hold) throw new Refusal('backlog.at-rest', `Nothing runs on ${key}: it is ${state.hold.state}.`);
  return [held(key, 'paused', 'You stopped it. Resume it when the workers should go on.', 'person')];
}

export function take(state: IssueState, place: string): IssueEvent[] {
  const { key } = open(state).issue;
  if (state.hold?.state === 'taken') return [];
  return [held(key, 'taken', `It is yours. Commit on ${branchOf(key)} in ${place}, then resume the issue.`, 'person')];
}

export function resume(state: IssueState, advice = ''): IssueEvent[] {
  const { key } = open(state).issue;
  const text = withinLimit(advice) || undefined;
  if (!state.hold) throw new Refusal('backlog.not-held', `The workers already have ${key}. Comment to advise them.`);
  if (state.hold.state === 'in-review' && !text && !state.asked)
    throw new Refusal('backlog.no-findings', `${key} passed its review. To send it back, say what should change.`);
  return [{ type: 'resumed', key, text }];
}

/** The commit to merge, if the issue may be merged. */
export function mergeableHead(state: IssueState, unreviewed: boolean): string {
  const { key } = open(state).issue;
  if (!state.work || !state.head) throw new Refusal('backlog.no-work', `Nothing has been built for ${key}.`);
  if (state.hold?.state === 'in-review' || unreviewed) return state.head;
  const advice = state.hold ? 'Resume it and run the backlog' : 'Run the backlog';
  const why =
    state.hold && state.work.review?.approved
      ? `is ${state.hold.state}. Resume it first`
      : `has not passed its review and checks as it now stands. ${advice}`;
  throw new Refusal('backlog.not-reviewed', `${key} ${why}, or merge it as unreviewed.`);
}

/** What was to build on a cancelled issue is put to the person, since it may make no sense alone. */
export function close({ issues }: Backlog, state: IssueState, as: Closing): IssueEvent[] {
  const { key, parent } = open(state).issue;
  const orphans = [...issues.values()].filter(
    ({ issue, closed, hold }) =>
      as === 'cancelled' &&
      !closed &&
      !hold &&
      issue.key !== parent &&
      (issue.waitsFor.includes(key) || issue.parent === key),
  );
  const text = `It depends on ${key}, which was cancelled. Resume it to go on regardless, or cancel it too.`;
  return [{ type: 'closed', key, as }, ...orphans.map(({ issue }) => held(issue.key, 'blocked', text, 'rules'))];
}

function open(state: IssueState): IssueState {
  if (state.closed) throw new Refusal('backlog.closed', `${state.issue.key} is already ${state.closed}.`);
  return state;
}

function withinLimit(text: string): string {
  if (text.length > LONGEST_COMMENT) throw new BadInput('backlog.long-comment', 'A comment is limited to 64 KB.');
  return text.trim();
}
