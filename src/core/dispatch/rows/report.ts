// A run, a unit or an issue as a page of plain text.
import type { Target } from '../../board/board';
import type { Dispatch } from '../../board/facts';
import { paragraphs } from '../../markdown';
import { describeBacklog, describeIssue } from '../backlog/describe';
import { needOf } from '../backlog/need';
import type { Backlog, IssueState } from '../backlog/state';
import { HOLD_TITLES } from '../backlog/thread';
import { issueView, viewOf } from '../backlog/view';
import { describeFanOut, describeUnit } from '../fan-out/report';
import { unitNamed } from '../fan-out/rules';
import type { FanOutState } from '../fan-out/state';
import { isPromising, viewFanOut, viewUnit } from '../fan-out/view';
import { indent, lines } from '../text';
import { pilotResult } from './fan-out-words';

const WIDTH = 84;

export function reportOf(dispatch: Dispatch, { unit, issue }: Target, timeOf: (at: number) => string): string {
  const running = dispatch.scheduler !== undefined;
  if ('backlog' in dispatch) return backlogReport(dispatch.backlog, issue, running, timeOf);
  const run = dispatch.fanOut;
  return unit === undefined ? fanOutReport(run, running) : describeUnit(viewUnit(run, unitNamed(run, unit), running));
}

/** Agents write a paragraph as one line, and the editor does not wrap plain text. */
export function wrapped(text: string): string {
  return text.replace(
    /^( *)([-*] |\d+\. )?(.+)$/gm,
    (line, margin: string, bullet: string | undefined, rest: string) => {
      if (line.length <= WIDTH) return line;
      const start = margin + (bullet ?? '');
      // The rest of a table's row must not look like another row.
      const hang = ' '.repeat(start.length + (rest.includes('  ') ? 4 : 0));
      const room = Math.max(WIDTH - hang.length, WIDTH / 2);
      const parts = rest.match(new RegExp(`\\S.{0,${room - 1}}(?=\\s|$)|\\S{${room}}`, 'gu')) ?? [];
      return start + parts.join(`\n${hang}`);
    },
  );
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
    running && issue.state === 'waiting' && quotaNote(backlog, state, timeOf),
    issue.thread.length > 0
      ? `Thread${describeIssue(issue, timeOf).slice(heading.length)}`
      : 'Nothing has happened yet.',
  );
}

function quotaNote(backlog: Backlog, state: IssueState, timeOf: (at: number) => string): string | false {
  const next = state.unclaimedSince !== undefined && needOf(backlog, state, state.thread.at(-1)?.at ?? 0);
  if (!next || next.need !== 'worker') return false;
  const text = `Its ${next.step} step is tried again at ${timeOf(next.until)}. To try now, stop the plan and run it again.`;
  return lines('Out of quota', indent(text));
}

function fanOutReport(run: FanOutState, running: boolean): string {
  const view = viewFanOut(run, running);
  const next = isPromising(view.progress)
    ? 'Read its changes, then choose Go On'
    : 'Read why, then retry the failed units';
  const advice = `${next}, or edit the plan and approve it again.`;
  const pilot = view.phase === 'pilot-done' && lines(`The pilot is done: ${pilotResult(run)}.`, advice);
  return paragraphs(view.title, pilot, describeFanOut(view));
}
