import type { CheckResult } from '../../check-result';
import type { Attempt } from '../attempt';
import type { WorkerOutcome } from '../worker';
import type { FanOutPlan, Unit } from './model';

/** `open` has work left, begun or not. `choosing` has passed attempts for the person to pick from. */
export type UnitStatus = 'open' | 'choosing' | 'accepted' | 'failed';

/** One of a unit's `Attempts:`. */
export interface Seat {
  /** The unit's index in the plan. */
  readonly unit: number;
  readonly seat: number;
}

export interface Try extends Attempt {
  readonly seat: number;
  readonly worker: string;
  /** What the worker saw outside its unit, and left alone. */
  readonly noticed: readonly string[];
}

export interface UnitState {
  readonly index: number;
  readonly unit: Unit;
  status: UnitStatus;
  /** Those that passed or failed, oldest first. */
  readonly tries: Try[];
  /** The workers at it now, by seat. */
  readonly working: Map<number, string>;
  chosen?: Try;
  /** It passed its own check, but made the plan's check fail like this. */
  broke?: CheckResult;
}

/** A unit that was accepted under an earlier text of the plan. */
export interface Carried {
  readonly unit: number;
  readonly try: Try;
}

export interface Merged {
  /** The tip for the branch. */
  readonly commit: string;
  /** The plan's check at that commit. */
  readonly check?: CheckResult;
  /** Why no unit could be blamed for a check that fails. */
  readonly unexplained?: string;
  readonly breakers: readonly { readonly unit: number; readonly check: CheckResult }[];
}

export interface FanOutState {
  readonly plan: FanOutPlan;
  /** The commit that every unit starts from. */
  readonly base: string;
  readonly units: readonly UnitState[];
  /** In the plan's order. It spares the scheduler a look at every unit. */
  readonly open: Set<UnitState>;
  readonly counts: Record<UnitStatus, number>;
  /** In the order of acceptance, which is the order on the branch. */
  readonly accepted: Set<UnitState>;
  /** Present once the check has been tried, before any worker. */
  warnings?: readonly string[];
  pastPilot: boolean;
  /** Vendors whose quota ran out since the scheduler last started, each with what it said. */
  readonly spent: Map<string, string>;
  /** By worker, the tries in a row that it could not begin, since the scheduler last started. */
  readonly unheard: Map<string, Try[]>;
  /** Absent until a worker reports some. */
  tokens?: number;
  merged?: Merged;
  review?: WorkerOutcome;
  ended?: 'finished' | 'abandoned';
}

export type FanOutEvent =
  | {
      readonly type: 'approved';
      readonly plan: FanOutPlan;
      readonly base: string;
      readonly carried: readonly Carried[];
      /** All that the rounds before this one used, in place of the carried tries' own. */
      readonly tokens?: number;
    }
  /** A scheduler started: what the one before had under way is dead, and every worker gets another chance. */
  | { readonly type: 'resumed' }
  | { readonly type: 'prepared'; readonly warnings: readonly string[] }
  | ({ readonly type: 'started'; readonly worker: string } & Seat)
  | { readonly type: 'tried'; readonly unit: number; readonly try: Try }
  | { readonly type: 'pilot-accepted' }
  /** The failed units start afresh. */
  | { readonly type: 'reopened' }
  /** Without a seat, the person wants none of the attempts. */
  | { readonly type: 'picked'; readonly unit: number; readonly seat?: number }
  | { readonly type: 'merged'; readonly merged: Merged }
  | { readonly type: 'reviewed'; readonly review: WorkerOutcome }
  | { readonly type: 'ended'; readonly how: 'finished' | 'abandoned' };
