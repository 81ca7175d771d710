// A fan-out as the command and the editor show it. It is plain JSON.
import { accountOf, type CheckResult } from '../../check-result';
import { groupBy } from '../../group-by';
import { count } from '../../words';
import { beyond } from '../text';
import type { WorkerOutcome } from '../worker';
import { phaseOf, seatsOf, workersDown, type Phase } from './rules';
import type { FanOutState, Try, UnitState } from './state';

export interface FanOutView {
  readonly title: string;
  readonly phase: Phase;
  /** Whether a scheduler is at work on it. */
  readonly running: boolean;
  readonly branch: string;
  /** Where the branch starts. An attempt's diff is from its commit's parent. */
  readonly base: string;
  readonly progress: Progress;
  readonly needsYou: readonly Need[];
  readonly warnings: readonly string[];
  readonly units: readonly UnitView[];
  /** Empty when no worker reports any. `projected` is for all the units, at the rate so far. */
  readonly tokens: { readonly total?: number; readonly perAccepted?: number; readonly projected?: number };
  readonly noticed: readonly { readonly unit: string; readonly text: string }[];
  /** The plan's check on the branch. */
  readonly check?: CheckResult;
  readonly review?: WorkerOutcome;
}

export interface Progress {
  readonly total: number;
  /** Those that need no more work from a worker. */
  readonly done: number;
  readonly accepted: number;
  readonly failed: number;
}

export type Need =
  | { readonly kind: 'pilot' | 'resume'; readonly text: string }
  | { readonly kind: 'pick'; readonly unit: string; readonly text: string };

export interface UnitView {
  readonly name: string;
  readonly files: readonly string[];
  readonly status: 'waiting' | 'working' | 'choosing' | 'accepted' | 'failed';
  readonly inPilot: boolean;
  /** The workers at it now. */
  readonly working: readonly string[];
  /** Why it failed, and the output that shows it. */
  readonly failure?: { readonly reason: string; readonly output: string };
  /** The latest try of each of its `Attempts:`. */
  readonly attempts: readonly AttemptView[];
}

export interface AttemptView extends Omit<Try, 'seat' | 'noticed'> {
  /** Counted from 1. */
  readonly number: number;
  readonly retried: boolean;
  /** The try before it, which failed. */
  readonly earlier?: Pick<Try, 'worker' | 'reason'>;
  readonly chosen: boolean;
}

export function viewFanOut(run: FanOutState, running: boolean): FanOutView {
  const { plan, tokens, merged } = run;
  const progress = progressOf(run);
  const per = (units: number, times = 1): number | undefined =>
    tokens === undefined || units === 0 ? undefined : Math.round((tokens / units) * times);
  return {
    title: plan.title,
    phase: phaseOf(run),
    running,
    branch: plan.branch,
    base: run.base,
    progress,
    needsYou: needsOf(run, running),
    warnings: [
      ...(run.warnings ?? []),
      ...uselessWorkers(run),
      ...run.spent.values(),
      ...(merged?.unexplained ? [merged.unexplained] : []),
    ],
    units: run.units.map((unit) => viewUnit(run, unit, running)),
    tokens: { total: tokens, perAccepted: per(progress.accepted), projected: per(progress.done, progress.total) },
    noticed: run.units.flatMap(({ unit, tries }) =>
      [...new Set(tries.flatMap(({ noticed }) => noticed))].map((text) => ({ unit: unit.name, text })),
    ),
    check: merged?.check,
    review: run.review,
  };
}

/** Takes constant time, unlike the whole view. */
export function progressOf({ units, counts: { open, accepted, failed } }: FanOutState): Progress {
  return { total: units.length, done: units.length - open, accepted, failed };
}

/** A pilot in which all failed is no ground for spending more. */
export function isPromising({ done, failed }: Progress): boolean {
  return failed < done;
}

/** Others' retries hide a worker that cannot work at all, such as one that is not signed in. */
function uselessWorkers(run: FanOutState): string[] {
  const down = workersDown(run).map(({ name }) => name);
  const tries = groupBy(
    run.units.flatMap((unit) => unit.tries),
    ({ worker }) => worker,
  );
  return [...tries].flatMap(([worker, own]) => {
    if (down.includes(worker))
      return `${worker} was set aside, as it kept failing to start. Last: ${run.unheard.get(worker)?.at(-1)?.reason}`;
    const isUseless = tries.size > 1 && own.length > 1 && own.every(({ outcome }) => outcome === 'failed');
    return isUseless ? `All ${count(own.length, 'try', 'tries')} by ${worker} failed. Last: ${own.at(-1)?.reason}` : [];
  });
}

const WHY_STOPPED: Partial<Record<Phase, string>> = {
  'quota-spent': "Every worker's quota is spent.",
  'workers-down': 'No worker can start. See that each is installed, signed in and online.',
};

function needsOf(run: FanOutState, running: boolean): Need[] {
  if (run.ended) return [];
  const phase = phaseOf(run);
  const needs = run.units
    .filter(({ status }) => status === 'choosing')
    .map(({ unit: { name } }): Need => ({ kind: 'pick', unit: name, text: `Pick an attempt for ${name}.` }));
  if (phase === 'pilot-done') {
    needs.unshift({ kind: 'pilot', text: `The pilot is done, with ${count(run.counts.open, 'unit')} left.` });
  } else if (!running && phase !== 'choosing') {
    needs.unshift({ kind: 'resume', text: WHY_STOPPED[phase] ?? 'It is not running.' });
  }
  return needs;
}

export function viewUnit({ plan }: FanOutState, state: UnitState, running: boolean): UnitView {
  const { unit, status, tries, index, chosen } = state;
  const working = running ? [...state.working.values()] : [];
  return {
    name: unit.name,
    files: unit.files,
    status: status !== 'open' ? status : working.length > 0 ? 'working' : 'waiting',
    inPilot: index < plan.pilot && plan.pilot < plan.units.length,
    working,
    failure: status === 'failed' ? failureOf(state) : undefined,
    attempts: seatsOf(plan).flatMap((seat) => {
      const own = tries.filter((each) => each.seat === seat);
      const [last, before] = own.toReversed();
      const earlier = before && { worker: before.worker, reason: before.reason };
      return last ? { ...last, number: seat + 1, retried: own.length > 1, earlier, chosen: last === chosen } : [];
    }),
  };
}

function failureOf({ broke, tries }: UnitState): UnitView['failure'] {
  if (broke) return { reason: "It passed alone, but breaks the plan's check.", output: accountOf(broke) };
  if (tries.some(({ outcome }) => outcome === 'passed')) return { reason: 'You picked no attempt.', output: '' };
  const { reason = '', check, message = '' } = tries.at(-1) ?? {};
  return { reason, output: check ? accountOf(check) : beyond(reason, message) };
}
