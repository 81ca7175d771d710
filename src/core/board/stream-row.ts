import type { Task } from '../team/tasks';
import { count, listOf } from '../words';
import type { CheckView, StreamView, TeamView } from './board';
import { MEMBER_STATES } from './member-row';
import type { OwnerLook } from './palette';
import { BAD, dotted, fitted, GOOD, stacked, tokensText, WARNING, type About, type Row } from './row';

const STREAM_ICONS = {
  blocked: 'debug-pause',
  ready: 'circle-large-outline',
  working: 'circle-large-filled',
  done: 'pass-filled',
} as const;

/** A longer list would push the other streams off the screen. */
const MOST_TASKS_OPEN = 8;
const MOST_TOOLTIP = 400;

export function streamRow(stream: StreamView, leading: TeamView | undefined, look: OwnerLook | undefined): Row {
  const team = leading?.key;
  const { name, owner, state, blockedBy, tasks, check, handOff, waived } = stream;
  const completed = tasks.filter(({ status }) => status === 'completed').length;
  const standing = standingOf(stream, leading);
  const waits = blockedBy.length > 0 && `waits for ${listOf(blockedBy)}`;
  const tokens = tokensText(stream.tokens);
  return {
    id: `stream:${name}`,
    label: name,
    description: fitted(name, standing, tasks.length > 1 && `${completed}/${tasks.length}`, owner, tokens),
    tooltip: stacked(
      dotted(`${name}: ${standing}`, waits),
      `Owner: ${owner} (${look?.badge})`,
      tasks.length > 0 && `${completed} of ${count(tasks.length, 'task')} completed`,
      check && `Check: ${check.command} (${CHECKS[check.state].text})`,
      tokens,
      handOff && `Hand-off: ${handOff.summary.slice(0, MOST_TOOLTIP)}`,
      waived && `You marked it done: ${waived}`,
    ),
    icon: STREAM_ICONS[standing === 'blocked' ? standing : state],
    color: look?.color,
    context: `stream.${state}`,
    about: { stream, team },
    collapsed: tasks.length > MOST_TASKS_OPEN,
    children: [
      ...taskRows(tasks, { stream, team }),
      ...(check && check.state !== 'not-run' ? [checkRow(check, stream)] : []),
    ],
  };
}

/** A begun stream is only said to be working while its owner is. */
function standingOf({ owner, state, blockedBy }: StreamView, team: TeamView | undefined): string {
  if (blockedBy.length > 0) return 'blocked';
  const doing = team?.members.findLast((member) => member.owner === owner)?.state;
  return state === 'working' && doing ? MEMBER_STATES[doing].text : state;
}

const TASKS = {
  pending: { text: 'pending', icon: 'circle-outline' },
  in_progress: { text: 'in progress', icon: 'circle-filled' },
  completed: { text: 'completed', icon: 'check' },
  deleted: { text: 'deleted', icon: 'close' },
} as const;

export function taskRows(tasks: readonly Task[], about: About): Row[] {
  return tasks.map((task) => {
    const { id, subject, status, owner, blockedBy } = task;
    const blocked = status !== 'completed' && blockedBy.length > 0;
    const blockers = listOf(blockedBy.map((each) => `#${each}`));
    const standing = blocked ? `blocked by ${blockers}` : TASKS[status].text;
    const label = `#${id} ${subject}`;
    return {
      id: `task:${id}`,
      label,
      description: fitted(
        label,
        blocked && `after ${blockers}`,
        owner !== about.stream?.owner && owner,
        !blocked && standing,
      ),
      tooltip: stacked(label, dotted(standing, owner), task.description.slice(0, MOST_TOOLTIP)),
      icon: TASKS[status].icon,
      context: `task.${status}`,
      about: { ...about, task },
    };
  });
}

export const CHECKS: Record<CheckView['state'], { text: string; icon: string; color?: string }> = {
  'not-run': { text: 'not run', icon: 'beaker' },
  running: { text: 'running', icon: 'loading~spin' },
  passed: { text: 'passed', icon: 'beaker', color: GOOD },
  failed: { text: 'failed', icon: 'error', color: BAD },
  'timed-out': { text: 'timed out', icon: 'error', color: BAD },
  cancelled: { text: 'cancelled', icon: 'circle-slash' },
};

/** With no stream, it is the whole plan's check. */
export function checkRow({ command, state }: CheckView, stream: StreamView | undefined, stale = false): Row {
  const { text, icon, color } = stale ? { ...CHECKS[state], text: 'out of date', color: WARNING } : CHECKS[state];
  const label = stream ? 'Check' : 'Final check';
  return {
    id: 'check',
    label,
    description: fitted(label, text, command),
    tooltip: stacked(`${command}: ${text}`, 'Click for its output.'),
    icon,
    color,
    context: 'check',
    click: 'showCheck',
    about: { stream },
  };
}
