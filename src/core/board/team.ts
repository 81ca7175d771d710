import { groupBy } from '../group-by';
import { LEAD } from '../plan/model';
import { waitsOf } from '../run/completion';
import { openRequests } from '../run/requests';
import type { Run } from '../run/state';
import { ownersOf } from '../run/streams';
import { tokensBetween } from '../team/activity';
import { ownerNamed, type Teammate } from '../team/roster';
import { streamOfTask, type Task } from '../team/tasks';
import type { Message } from '../team/team';
import { listOf } from '../words';
import type { MemberView, MessageView, TeamView } from './board';
import type { TeamFacts } from './facts';

/** `proposing` is whether its lead has put a plan to the person. */
export function viewTeam(facts: TeamFacts, held: Run | undefined, proposing: boolean): TeamView {
  const { key, team, activity, roster } = facts;
  const run = held?.lead?.team === key ? held : undefined;
  const guarded = team.home?.guarded ?? false;
  const tokens = tokensBetween([activity], run?.approvedAt ?? 0);
  const lead: Teammate = { name: LEAD, presence: facts.leadAlive ? 'running' : 'gone' };
  // One that left before this run, or that a respawn has replaced, is history.
  const current = roster.filter(({ presence, member }, index) => {
    const replaced =
      member?.owner !== undefined && roster.slice(index + 1).some((later) => later.member?.owner === member.owner);
    return presence === 'running' || !(replaced || (run && member && member.since < run.approvedAt));
  });
  const owners = run ? ownersOf(run.plan) : [];
  const requests = groupBy(run ? openRequests(run) : [], ({ by }) => by);
  const members = [lead, ...current].map((teammate): MemberView => {
    const { name, role, model, pane, member } = teammate;
    const owner = run && ownerNamed(name, owners, team);
    const agent = activity.agents.get(name);
    const waits = run && owner !== undefined ? waitsOf(run, owner, requests.get(owner) ?? []) : [];
    const readOnly = owner === undefined && (member?.readOnly ?? false);
    return {
      name,
      owner,
      role,
      model,
      pane,
      readOnly,
      tokens: tokens.get(name) ?? 0,
      lastAt: agent?.lastAt,
      ...stateOf(teammate, facts, waits, proposing && teammate === lead),
    };
  });
  const said = activity.said.map(({ at, who, to, text }, index): MessageView => ({
    id: `said-${index}`,
    at,
    from: who,
    to,
    text,
  }));
  return {
    key,
    guarded,
    leadsRun: run !== undefined,
    laneless: team.laneless,
    members,
    tasks: tasksOf(facts).filter((task) => task.run === undefined && !(run && streamOfTask(run, task))),
    messages: [...[...team.messages.values()].map((message) => viewMessage(message, facts, members)), ...said].sort(
      (one, other) => one.at - other.at,
    ),
  };
}

/** Those on disk, and those that Claude Code has since cleaned away. */
export function tasksOf({ activity, tasks }: Pick<TeamFacts, 'activity' | 'tasks'>): Task[] {
  const all = new Map([...activity.tasks, ...tasks.map((task) => [task.id, task] as const)]);
  return [...all.values()].filter(({ status }) => status !== 'deleted');
}

function stateOf(
  { name, presence, member }: Teammate,
  { team, activity, unpromptedSince = 0 }: TeamFacts,
  waits: string[],
  proposing: boolean,
): Pick<MemberView, 'state' | 'detail' | 'file'> {
  if (presence !== 'running') return { state: presence };
  if (!team.home?.guarded) return { state: 'running' };
  const agent = activity.agents.get(name);
  const idle = member ? member.turn === 'idle' : (agent?.changes.at(-1)?.state ?? 'idle') === 'idle';
  const doing = idle ? undefined : agent?.doing;
  if (doing?.kind === 'permission' && doing.at >= unpromptedSince) return { state: 'permission', detail: doing.what };
  if (proposing) return { state: 'waiting', detail: 'your approval' };
  if (idle) return waits.length > 0 ? { state: 'blocked', detail: listOf(waits) } : { state: 'idle' };
  if (doing?.kind === 'write') return { state: 'working', detail: doing.path, file: doing.path };
  return { state: 'working', detail: doing?.kind === 'command' && agent?.inCall ? doing.text : undefined };
}

function viewMessage(
  { id, at, from, to, text, state, why }: Message,
  { inInbox }: TeamFacts,
  members: readonly MemberView[],
): MessageView {
  const view = (state: MessageView['state'], why?: string): MessageView => ({ id, at, from, to, text, state, why });
  const waiting = state === 'queued' || (state === 'posted' && inInbox.has(id));
  if (!waiting) return view(state === 'posted' ? 'delivered' : state, why);
  const recipient = members.find(({ name }) => name === to)?.state;
  if (recipient === 'stopped' || recipient === 'gone') return view('undeliverable', `${to} left before reading it.`);
  return view('queued', recipient === undefined ? `${to} has not been spawned yet.` : undefined);
}
