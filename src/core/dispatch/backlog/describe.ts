// A backlog as plain text.
import { count, shortened } from '../../words';
import { indent } from '../text';
import type { Entry } from './state';
import { HOLD_TITLES } from './thread';
import type { BacklogView, IssueView } from './view';

/** `advice` says how to act on the issues that need the person. */
export function describeBacklog({ title, base, issues, needsYou, tokens }: BacklogView, advice = ADVICE): string {
  const widest = (column: 'key' | 'state' | 'priority'): number =>
    Math.max(...issues.map((issue) => issue[column].length));
  const [keys, states, priorities] = [widest('key'), widest('state'), widest('priority')];
  const rows = issues.map((issue) => {
    const { key, state, priority, title } = issue;
    const doing = doingOf(issue) && ` (${state === 'waiting' ? 'waits ' : ''}${doingOf(issue)})`;
    return `${key.padEnd(keys)}  ${state.padEnd(states)}  ${priority.padEnd(priorities)}  ${title}${doing}`;
  });
  const asks = needsYou.map(({ key, state, text }) => `${key}: ${HOLD_TITLES[state]}\n${indent(text)}`);
  const heading = `${title || 'Backlog'}, on ${base}${tokens > 0 ? `, ${count(tokens, 'token')}` : ''}`;
  return [heading, rows.join('\n'), ...(asks.length > 0 ? ['Needs you', ...asks, advice] : [])].join('\n\n');
}

const ADVICE = 'Read one with "teamlane backlog show KEY". Then merge, resume, take or cancel it.';

export function describeIssue(issue: IssueView, timeOf: (at: number) => string): string {
  const { key, title, state, priority, branch, parent, thread } = issue;
  const standing = [state, doingOf(issue)].filter(Boolean).join(state === 'waiting' ? ' ' : ': ');
  const facts = [standing, `${priority} priority`, branch, parent && `part of ${parent}`].filter(Boolean).join(', ');
  const entries = thread.map(({ at, by, title, text }) => `${timeOf(at)}  ${by}: ${title}\n${indent(text)}`.trimEnd());
  return [`${key}: ${title}\n${facts}`, ...entries].join('\n\n');
}

/** Who works on it or what it waits for, in a few words. Nothing while it is with the person. */
export function doingOf({ state, detail }: IssueView): string {
  return state in HOLD_TITLES ? '' : detail;
}

/** One line of progress. */
export function describeEntry(key: string, { by, title, cause, notifies }: Entry): string {
  return `${notifies ? '!' : ' '} ${key}  ${by}: ${title}${cause ? `. ${shortened(cause, 120)}` : ''}`;
}
