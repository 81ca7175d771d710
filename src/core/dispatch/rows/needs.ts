// What a fan-out or backlog adds to the board's "Needs you", and what else it tells the person.
import type { Need } from '../../board/board';
import type { Dispatch } from '../../board/facts';
import { count, firstLine, listOf } from '../../words';
import type { Backlog } from '../backlog/state';
import { HOLD_TITLES } from '../backlog/thread';
import { viewOf } from '../backlog/view';
import { phaseOf } from '../fan-out/rules';
import type { FanOutState } from '../fan-out/state';
import { pilotResult, tally, whyDown } from './fan-out-words';

type DispatchNeed = Extract<Need, { target: unknown }>;

/** `occasion` tells a need from an earlier one of its kind, of which the person has been told. */
type Ask = Pick<DispatchNeed, 'kind' | 'title' | 'detail' | 'blocking'> & { issue?: string; occasion?: number };

export function needsOfDispatch(dispatch: Dispatch): Need[] {
  const { id: run, path: plan, title } = dispatch.entry;
  const running = dispatch.scheduler !== undefined;
  const asks =
    'fanOut' in dispatch ? fanOutAsks(dispatch.fanOut, running) : backlogAsks(dispatch.backlog, title, running);
  return [...asks].map(({ issue, occasion, ...ask }) => ({
    ...ask,
    id: [ask.kind, run, issue, occasion].join(':'),
    plan,
    target: { run, issue },
  }));
}

/** A backlog's notifications about its open issues, apart from those that are needs. */
export function newsOf({ entry }: Dispatch, backlog: Backlog): { id: string; issue: string; text: string }[] {
  const holds = Object.values(HOLD_TITLES);
  return viewOf(backlog, true)
    .notifications.filter(({ key, title }) => !holds.includes(title) && !backlog.issues.get(key)?.closed)
    .map(({ id, key, title, text }) => ({ id: `${entry.id}/${id}`, issue: key, text: `${key}: ${title}. ${text}` }));
}

function* fanOutAsks(run: FanOutState, running: boolean): Generator<Ask> {
  const { plan, units, counts } = run;
  const phase = phaseOf(run);
  if (run.ended) return;
  if (counts.choosing > 0) {
    const names = units.filter(({ status }) => status === 'choosing').map(({ unit }) => unit.name);
    yield { kind: 'pick', title: `Pick an attempt: ${plan.title}`, detail: `For ${listOf(names, 3)}.`, blocking: true };
  }
  if (running || phase === 'choosing') return;
  const left = counts.open > 0 ? `${count(counts.open, 'unit')} to go.` : 'Its units are yet to be merged.';
  const stuck = { kind: 'run', blocking: true, occasion: counts.open } as const;
  const down = whyDown(run);
  if (phase === 'pilot-done') {
    const detail = down ? `${tally(run)}. ${down}` : `${pilotResult(run)}.`;
    yield { kind: 'pilot', title: `The pilot is done: ${plan.title}`, detail, blocking: true };
  } else if (phase === 'quota-spent') yield { ...stuck, title: `Out of quota: ${plan.title}`, detail: left };
  else if (phase === 'workers-down') yield { ...stuck, title: `No worker can start: ${plan.title}`, detail: down };
  else yield { kind: 'run', title: `Not running: ${plan.title}`, detail: left, blocking: false };
}

function* backlogAsks(backlog: Backlog, name: string, running: boolean): Generator<Ask> {
  const { needsYou, issues } = viewOf(backlog, running);
  for (const { key, state, text } of needsYou) {
    const held = backlog.issues.get(key);
    yield {
      kind: state === 'in-review' ? state : 'issue',
      title: `${HOLD_TITLES[state]}: ${key} ${held?.issue.title}`,
      detail: firstLine(text),
      blocking: true,
      issue: key,
      occasion: held?.thread.findLastIndex(({ notifies }) => notifies),
    };
  }
  const ready = issues.filter(({ key, state }) => state === 'ready' || isOutOfQuota(backlog, key, state)).length;
  if (ready === 0 || running) return;
  yield { kind: 'run', title: `Not running: ${name}`, detail: `${count(ready, 'issue')} ready.`, blocking: false };
}

function isOutOfQuota({ issues }: Backlog, key: string, state: string): boolean {
  return state === 'waiting' && issues.get(key)?.unclaimedSince !== undefined;
}
