// What a fan-out does next, and what the person may decide.
import { BadInput, Refusal } from '../../errors';
import { listOf, quoted } from '../../words';
import { quotaOf, type Worker } from '../worker';
import type { FanOutPlan } from './model';
import type { FanOutEvent, FanOutState, UnitState } from './state';

const TRIES = 2;
/** Enough that one unit, with its retry, cannot be the cause. */
const MOST_UNHEARD = 6;
const WORKERS_PER_SPARE = 4;

export type Phase =
  | 'pilot'
  | 'pilot-done'
  | 'working'
  | 'quota-spent'
  | 'workers-down'
  | 'choosing'
  | 'merging'
  | 'reviewing'
  | 'publishing'
  | 'finished'
  | 'abandoned';

export interface Turn {
  readonly unit: UnitState;
  readonly seat: number;
  readonly worker: Worker;
}

export function phaseOf(run: FanOutState): Phase {
  if (run.ended) return run.ended;
  const [first] = run.open;
  if (!run.pastPilot && (!first || first.index >= run.plan.pilot)) return 'pilot-done';
  if (first && buildersOf(run).length === 0) return workersDown(run).length > 0 ? 'workers-down' : 'quota-spent';
  if (first) return run.pastPilot ? 'working' : 'pilot';
  if (run.counts.choosing > 0) return 'choosing';
  if (!run.merged) return 'merging';
  return run.plan.reviewer && !run.review && run.accepted.size > 0 ? 'reviewing' : 'publishing';
}

/** Workers take units in turn. A unit's other attempts, and a retry, go to the workers that follow. */
export function nextTurn(run: FanOutState): Turn | undefined {
  const builders = buildersOf(run);
  for (const unit of run.open) {
    if (run.ended || (!run.pastPilot && unit.index >= run.plan.pilot)) break;
    const seat = seatsOf(run.plan).find((each) => !unit.working.has(each) && seatNeedsWork(unit, each));
    if (seat === undefined) continue;
    const retries = run.plan.attempts > 1 ? 0 : unit.tries.length;
    const worker = builders[(unit.index + seat + retries) % builders.length];
    return worker && { unit, seat, worker };
  }
  return undefined;
}

/**
 * How many worktrees the work before the next stop can use. With a spare, a worker starts while another's work is
 * judged. For the last two rounds that is not worth a worktree.
 */
export function worktreesWanted({ open, units, pastPilot, plan }: FanOutState): number {
  const { atOnce, attempts, pilot } = plan;
  const turns = attempts * (pastPilot ? open.size : units.slice(0, pilot).filter((each) => open.has(each)).length);
  return turns > 2 * atOnce ? atOnce + Math.floor(atOnce / WORKERS_PER_SPARE) : Math.max(1, Math.min(atOnce, turns));
}

export function seatsOf({ attempts }: FanOutPlan): number[] {
  return Array.from({ length: attempts }, (_, seat) => seat);
}

export function seatNeedsWork({ tries }: UnitState, seat: number): boolean {
  const own = tries.filter((each) => each.seat === seat);
  return own.length < TRIES && own.every(({ outcome }) => outcome !== 'passed');
}

/** The reviewer builds only when it is the only worker. */
function buildersOf(run: FanOutState): Worker[] {
  const { workers, reviewer } = run.plan;
  const down = workersDown(run);
  return workers.filter(
    (each) => (each.name !== reviewer || workers.length === 1) && !run.spent.has(quotaOf(each)) && !down.includes(each),
  );
}

/** One that is signed out, offline or not installed would otherwise fail every unit that is left. */
export function workersDown({ plan, unheard }: FanOutState): Worker[] {
  return plan.workers.filter(({ name }) => (unheard.get(name)?.length ?? 0) >= MOST_UNHEARD);
}

export function acceptPilot(run: FanOutState): FanOutEvent[] {
  if (run.pastPilot) return [];
  if (phaseOf(run) === 'pilot-done') return [{ type: 'pilot-accepted' }];
  throw new Refusal('fan-out.pilot', 'The pilot has not finished. Run it first, or write "Pilot: 0" to do without.');
}

/** `attempt` counts from 1. */
export function pick(run: FanOutState, unitName: string, attempt: number | 'none'): FanOutEvent[] {
  const { index, status, tries } = unitNamed(run, unitName);
  if (status !== 'choosing' || run.ended) {
    throw new Refusal('fan-out.no-choice', `${quoted(unitName)} is not waiting for a choice.`);
  }
  if (attempt === 'none') return [{ type: 'picked', unit: index }];
  const seat = attempt - 1;
  if (tries.some((each) => each.seat === seat && each.outcome === 'passed'))
    return [{ type: 'picked', unit: index, seat }];
  throw new Refusal('fan-out.no-attempt', `${quoted(unitName)} has no attempt ${attempt} that passed.`);
}

export function unitNamed(run: FanOutState, written: string): UnitState {
  const found = findUnit(run, written);
  if (found) return found;
  const names = listOf(
    run.units.map(({ unit }) => unit.name),
    5,
  );
  throw new BadInput('fan-out.no-unit', `The plan has no unit ${quoted(written)}. It has ${names}.`);
}

/** By its name, or by one of its files from the root. */
export function findUnit({ units }: FanOutState, written: string): UnitState | undefined {
  const name = written.replace(/^\.\//, '');
  return units.find(({ unit }) => unit.name === name) ?? units.find(({ unit }) => unit.files.includes(name));
}
