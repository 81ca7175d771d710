import type { Ledger } from '../../ledger';
import { firstLine } from '../../words';
import { quotaOf } from '../worker';
import { seatNeedsWork, seatsOf } from './rules';
import type { FanOutEvent, FanOutState, Try, UnitState, UnitStatus } from './state';

export const fanOutLedger: Ledger<{ run?: FanOutState }, FanOutEvent> = {
  kind: 'fan-out',
  initial: () => ({}),
  apply(journal, event) {
    if (event.type === 'approved') journal.run = begin(event);
    else if (journal.run) apply(journal.run, event);
  },
};

function begin({ plan, base, carried, tokens }: Extract<FanOutEvent, { type: 'approved' }>): FanOutState {
  const units = plan.units.map((unit, index): UnitState => ({
    index,
    unit,
    status: 'open',
    tries: [],
    working: new Map(),
  }));
  const run: FanOutState = {
    plan,
    base,
    units,
    open: new Set(units),
    counts: { open: units.length, choosing: 0, accepted: 0, failed: 0 },
    accepted: new Set(),
    pastPilot: plan.pilot === 0 || plan.pilot >= units.length,
    spent: new Map(),
    unheard: new Map(),
  };
  for (const each of carried) {
    const unit = unitAt(run, each.unit);
    unit.tries.push((unit.chosen = each.try));
    spend(run, each.try.tokens);
    settle(run, unit, 'accepted');
  }
  run.tokens = tokens ?? run.tokens;
  return run;
}

function apply(run: FanOutState, event: Exclude<FanOutEvent, { type: 'approved' }>): void {
  switch (event.type) {
    case 'resumed':
      for (const { working } of run.open) working.clear();
      run.unheard.clear();
      return run.spent.clear();
    case 'prepared':
      run.warnings = event.warnings;
      return;
    case 'started':
      unitAt(run, event.unit).working.set(event.seat, event.worker);
      return;
    case 'tried':
      return takeTry(run, unitAt(run, event.unit), event.try);
    case 'pilot-accepted':
      run.pastPilot = true;
      return;
    case 'reopened':
      return reopenFailed(run);
    case 'picked': {
      const unit = unitAt(run, event.unit);
      unit.chosen = unit.tries.findLast(({ seat }) => seat === event.seat);
      return settle(run, unit, unit.chosen ? 'accepted' : 'failed');
    }
    case 'merged':
      run.merged = event.merged;
      for (const { unit, check } of event.merged.breakers) {
        unitAt(run, unit).broke = check;
        settle(run, unitAt(run, unit), 'failed');
      }
      return;
    case 'reviewed':
      run.review = event.review;
      return spend(run, event.review.tokens);
    case 'ended':
      run.ended = event.how;
  }
}

function takeTry(run: FanOutState, unit: UnitState, made: Try): void {
  unit.working.delete(made.seat);
  spend(run, made.tokens);
  const worker = run.plan.workers.find(({ name }) => name === made.worker);
  if (worker && made.outcome === 'quota-spent')
    run.spent.set(quotaOf(worker), `${worker.name} ran out of quota. ${firstLine(made.message)}`.trim());
  if (made.outcome !== 'passed' && made.outcome !== 'failed') return;
  if (made.unheard) run.unheard.set(made.worker, [...(run.unheard.get(made.worker) ?? []), made]);
  else run.unheard.delete(made.worker);
  unit.tries.push(made);
  if (seatsOf(run.plan).some((seat) => seatNeedsWork(unit, seat))) return;
  if (!unit.tries.some(({ outcome }) => outcome === 'passed')) return settle(run, unit, 'failed');
  if (run.plan.attempts > 1) return settle(run, unit, 'choosing');
  unit.chosen = made;
  settle(run, unit, 'accepted');
}

function reopenFailed(run: FanOutState): void {
  for (const unit of run.units.filter(({ status }) => status === 'failed')) {
    unit.tries.length = 0;
    settle(run, unit, 'open');
  }
  run.open.clear();
  for (const unit of run.units) if (unit.status === 'open') run.open.add(unit);
}

function settle(run: FanOutState, unit: UnitState, status: UnitStatus): void {
  run.counts[unit.status] -= 1;
  run.counts[(unit.status = status)] += 1;
  run.open.delete(unit);
  if (status === 'accepted') run.accepted.add(unit);
  else run.accepted.delete(unit);
}

function spend(run: FanOutState, tokens: number | undefined): void {
  if (tokens !== undefined) run.tokens = (run.tokens ?? 0) + tokens;
}

function unitAt({ units }: FanOutState, index: number): UnitState {
  const unit = units[index];
  if (!unit) throw new Error(`The journal names unit ${index}, which its plan does not have.`);
  return unit;
}
