import type { Backlog } from '../dispatch/backlog/state';
import type { FanOutState } from '../dispatch/fan-out/state';
import type { ProcessId } from '../process-id';
import type { Desk, RunEntry } from '../run/desk';
import type { Surroundings } from '../run/phase';
import type { Run } from '../run/state';
import type { ActivitySummary } from '../team/activity';
import type { Teammate } from '../team/roster';
import type { Task } from '../team/tasks';
import type { Team } from '../team/team';
import type { Need } from './board';

/** All that a board is computed from. */
export interface BoardFacts {
  readonly now: number;
  readonly desk: Desk;
  readonly held?: RunFacts;
  readonly teams: readonly TeamFacts[];
  /** The fan-outs and backlogs that have not ended. */
  readonly dispatches?: readonly (Dispatch & { readonly needs: readonly Need[] })[];
  isAlive(this: void, process: ProcessId): boolean;
}

export type Dispatch = {
  readonly entry: RunEntry;
  /** The living process that runs it. */
  readonly scheduler?: ProcessId;
} & ({ readonly fanOut: FanOutState } | { readonly backlog: Backlog });

export interface RunFacts {
  readonly run: Run;
  readonly surroundings: Surroundings;
  /** The plan's file no longer holds the approved text. */
  readonly edited: boolean;
  /** The work tree has changed since it was verified. */
  readonly changedSinceVerified: boolean;
  /** Of every team that has led it. */
  readonly activity: readonly ActivitySummary[];
}

export interface TeamFacts {
  readonly key: string;
  readonly team: Team;
  readonly leadAlive: boolean;
  readonly roster: readonly Teammate[];
  readonly activity: ActivitySummary;
  /** Claude Code's task files as they are now. */
  readonly tasks: readonly Task[];
  /** The ids of our messages that Claude Code has not yet taken from an inbox. */
  readonly inInbox: ReadonlySet<string>;
  /** Since when the lead's terminal has shown no prompt. What was asked before then has been answered. */
  readonly unpromptedSince?: number;
}
