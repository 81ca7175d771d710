// A run, a unit or an issue as a page of plain text.
import type { Target } from '../../board/board';
import type { Dispatch } from '../../board/facts';
import { paragraphs } from '../../markdown';
import { describeBacklog, describeIssue } from '../backlog/describe';
import type { Backlog } from '../backlog/state';
import { HOLD_TITLES } from '../backlog/thread';
import { issueView, viewOf } from '../backlog/view';
import { describeFanOut, describeUnit } from '../fan-out/report';
import { unitNamed } from '../fan-out/rules';
import type { FanOutState } from '../fan-out/state';
import { viewFanOut, viewUnit } from '../fan-out/view';
import { indent, lines } from '../text';
import { pilotResult } from './fan-out-words';

export function reportOf(dispatch: Dispatch, { unit, issue }: Target, timeOf: (at: number) => string): string {
  const running = dispatch.scheduler !== undefined;
  if ('backlog' in dispatch) return backlogReport(dispatch.backlog, issue, running, timeOf);
  const run = dispatch.fanOut;
  return unit === undefined ? fanOutReport(run, running) : describeUnit(viewUnit(run, unitNamed(run, unit), running));
}

/** An issue's hand-off report, or its question, comes before its thread. */
function backlogReport(
  backlog: Backlog,
  key: string | undefined,
  running: boolean,
  timeOf: (at: number) => string,
): string {
  const state = backlog.issues.get(key ?? '');
  if (!state) return describeBacklog(viewOf(backlog, running), 'Open each from Needs you in the Team view.');
  const issue = issueView(backlog, state, running);
  const heading = describeIssue({ ...issue, thread: [] }, timeOf);
  const hold = state.closed ? undefined : state.hold;
  return paragraphs(
    heading,
    hold && lines(hold.state === 'in-review' ? 'Hand-off report' : HOLD_TITLES[hold.state], indent(hold.text)),
    issue.thread.length > 0
      ? `Thread${describeIssue(issue, timeOf).slice(heading.length)}`
      : 'Nothing has happened yet.',
  );
}

function fanOutReport(run: FanOutState, running: boolean): string {
  const view = viewFanOut(run, running);
  const advice = 'Read its changes, then choose Go On, or edit the plan and approve it again.';
  const pilot = view.phase === 'pilot-done' && lines(`The pilot is done: ${pilotResult(run)}.`, advice);
  return paragraphs(view.title, pilot, describeFanOut(view));
}
