// A fresh start for the units that failed.
import { Refusal } from '../../errors';
import type { FanOutEvent, FanOutState } from './state';

export function reopenFailed({ merged, ended }: FanOutState): FanOutEvent[] {
  if (ended) throw new Refusal('fan-out.ended', 'This run was ended for good. Approve the plan again to start anew.');
  if (merged) throw new Refusal('fan-out.merged', 'Its units are already merged. Run it to its end, and then retry.');
  return [{ type: 'reopened' }];
}

/** Starts from a finished run's result. That holds the accepted units, so they bring no commit to merge. */
export function secondRound({ plan, base, merged, accepted, tokens }: FanOutState): FanOutEvent {
  const carried = [...accepted].flatMap(({ index, chosen }) =>
    chosen ? { unit: index, try: { ...chosen, commit: undefined } } : [],
  );
  return { type: 'approved', plan: { ...plan, pilot: 0 }, base: merged?.commit ?? base, carried, tokens };
}
