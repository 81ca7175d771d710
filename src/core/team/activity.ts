// Routine goings-on of a team. Nothing here is a decision, and no write's verdict reads it.
import type { Task } from './tasks';

export type Activity = { readonly at: number; readonly who: string } & ActivityDetail;

export type ActivityDetail =
  /** A file tool passed the guard. `path` is relative to the root when it is in the work tree. */
  | { kind: 'write'; call: string; path: string }
  /** A command passed the guard. `targets` are the absolute paths it was read to write; `rest` goes on from `text`. */
  | { kind: 'command'; call: string; text: string; rest?: string; mayWrite: boolean; targets: readonly string[] }
  | { kind: 'finished'; call: string }
  | { kind: 'denied'; what: string; reason: string }
  | { kind: 'permission'; what: string }
  | { kind: 'turn'; turn: 'busy' | 'idle' | 'stopped' }
  | { kind: 'said'; to: string; text: string }
  | { kind: 'task'; task: Task }
  /** One model message. It may be logged more than once. */
  | { kind: 'usage'; message: string; tokens: number }
  /** Claude Code's permission mode, when it changes. */
  | { kind: 'mode'; mode: string };

/** What a log adds up to, in memory that grows with the team's turns and not with its every call. */
export interface ActivitySummary {
  readonly agents: Map<string, AgentActivity>;
  readonly tasks: Map<string, Task>;
  readonly said: (Activity & { kind: 'said' })[];
  readonly usage: Map<string, Usage>;
}

type Usage = Activity & { kind: 'usage' };

export interface AgentActivity {
  lastAt: number;
  /** Its latest call, unless it has gone idle since. */
  doing?: Activity & { kind: 'write' | 'command' | 'permission' };
  /** The call in `doing` has not returned. */
  inCall: boolean;
  mode?: string;
  /** Its latest calls and denials, oldest first. */
  readonly recent: Activity[];
  /** When it started and stopped working or waiting, for the timeline. */
  readonly changes: { readonly at: number; readonly state: 'busy' | 'idle' | 'stopped' | 'permission' }[];
}

const RECENT = 50;

export function emptySummary(): ActivitySummary {
  return { agents: new Map(), tasks: new Map(), said: [], usage: new Map() };
}

export function addActivity(summary: ActivitySummary, activity: Activity): void {
  if (activity.kind === 'task') summary.tasks.set(activity.task.id, activity.task);
  else if (activity.kind === 'usage') summary.usage.set(activity.message, activity);
  else {
    const agent = summary.agents.get(activity.who) ?? { lastAt: 0, inCall: false, recent: [], changes: [] };
    summary.agents.set(activity.who, agent);
    if (activity.kind === 'said') summary.said.push(activity);
    addToAgent(agent, activity);
  }
}

function addToAgent(agent: AgentActivity, activity: Activity): void {
  const { kind, at } = activity;
  agent.lastAt = at;
  if (kind === 'mode') {
    agent.mode = activity.mode;
    return;
  }
  const state = kind === 'turn' ? activity.turn : kind === 'permission' ? 'permission' : 'busy';
  if (agent.changes.at(-1)?.state !== state) agent.changes.push({ at, state });

  const starts = kind === 'write' || kind === 'command' || kind === 'permission';
  agent.inCall = starts;
  if (starts) agent.doing = activity;
  else if (kind !== 'finished' || agent.doing?.kind === 'permission') agent.doing = undefined;

  if (kind !== 'finished' && kind !== 'turn') agent.recent.push(activity);
  if (agent.recent.length > RECENT) agent.recent.shift();
}

/** Some agent's latest act was to ask for permission. */
export function hasAsked({ agents }: ActivitySummary): boolean {
  return [...agents.values()].some(({ doing }) => doing?.kind === 'permission');
}

/** Visits the model's messages between two moments, each once. A list of them at every refresh would swell the editor. */
export function eachUsage(
  summaries: readonly ActivitySummary[],
  from: number,
  to: number,
  visit: (usage: Usage) => void,
): void {
  for (const { usage } of summaries) usage.forEach((each) => each.at >= from && each.at <= to && visit(each));
}

/** Their tokens, by agent. */
export function tokensBetween(summaries: readonly ActivitySummary[], from: number, to = Infinity): Map<string, number> {
  const totals = new Map<string, number>();
  eachUsage(summaries, from, to, ({ who, tokens }) => totals.set(who, (totals.get(who) ?? 0) + tokens));
  return totals;
}

export function totalOf(tokens: ReadonlyMap<string, number>): number {
  return [...tokens.values()].reduce((sum, each) => sum + each, 0);
}
