// A fan-out, or one of its units, as plain text: the same in a terminal and in the editor.
import { accountOf } from '../../check-result';
import { groupBy } from '../../group-by';
import { paragraphs } from '../../markdown';
import { count, listOf, thousands } from '../../words';
import { beyond, clip, indent, labelled, lines } from '../text';
import type { AttemptView, FanOutView, UnitView } from './view';

export interface Look {
  readonly paint: (style: 'bold' | 'dim' | 'red' | 'green', text: string) => string;
  /** By commit. An attempt that is not here is shown without its diff. */
  readonly diffs?: ReadonlyMap<string, string>;
}

const PLAIN: Look = { paint: (_, text) => text };
const FAILURES_IN_FULL = 10;
export const FAILURE_CHARACTERS = 600;

export function describeFanOut(view: FanOutView, look = PLAIN): string {
  const { units, noticed, check, review, warnings } = view;
  const { paint } = look;
  const failures = units
    .filter(({ failure }) => failure && view.phase !== 'pilot-done')
    .map(({ name, failure }, at) => {
      const output = at < FAILURES_IN_FULL ? clip(failure?.output ?? '', FAILURE_CHARACTERS).trimEnd() : '';
      return lines(`${paint('red', name)}: ${failure?.reason}`, output && paint('dim', indent(output)));
    });
  const underWay = units.flatMap(({ name, working }) => working.map((worker) => `${name}: ${worker}`));
  const remarks = [...groupBy(noticed, ({ text }) => text)].map(
    ([text, same]) =>
      `${listOf(
        same.map(({ unit }) => unit),
        3,
      )}: ${text}`,
  );
  const section = (title: string, text: string): string => text.trim() && lines(paint('bold', title), indent(text));
  return paragraphs(
    ...unitsInFull(view).map((unit) => describeUnit(unit, look)),
    section('Under way', lines(...underWay)),
    section('Failed', lines(...failures)),
    section('Noticed outside their units', lines(...remarks)),
    review && section(review.outcome === 'finished' ? 'Review' : 'The review did not finish', review.message),
    check && check.outcome !== 'passed' && section("From the plan's check", accountOf(check)),
    section('Warnings', lines(...warnings)),
    describeTotals(view, look),
  );
}

/** The pilot's, while the person decides whether to go on. */
export function unitsInFull({ phase, units }: FanOutView): UnitView[] {
  return phase === 'pilot-done' ? units.filter(({ inPilot }) => inPilot) : [];
}

function describeTotals({ progress, tokens, check, branch, phase }: FanOutView, look: Look): string {
  const { accepted, failed, done, total } = progress;
  const [toPick, rest] = [done - accepted - failed, total - done];
  const figure = (amount: number | undefined, what: string): string[] =>
    amount === undefined ? [] : [`${thousands(amount)} ${what}`];
  const spent = [
    ...figure(tokens.total, 'used'),
    ...figure(tokens.perAccepted, 'per accepted unit'),
    ...figure(rest > 0 ? tokens.projected : undefined, `projected for all ${thousands(total)}`),
  ];
  const standing = [
    ...figure(accepted, 'accepted'),
    ...figure(failed, 'failed'),
    ...figure(toPick || undefined, 'to pick'),
    ...figure(rest || undefined, 'to go'),
  ];
  return lines(
    `${count(total, 'unit')}: ${standing.join(', ')}.`,
    `Tokens: ${spent.join(', ') || 'none reported'}.`,
    check && `The plan's check: ${verdict(check.outcome, look)}.`,
    (accepted > 0 || phase === 'finished') && `Branch: ${branch}`,
  );
}

/** Its attempts in one table, then what each said, its check and its diff. */
export function describeUnit({ name, status, attempts, failure }: UnitView, look = PLAIN): string {
  const { paint } = look;
  const several = attempts.length > 1;
  const standing = status === 'choosing' ? 'waits for your pick' : status;
  const isUntold = failure && attempts.every(({ reason }) => reason !== failure.reason);
  const summary = lines(
    `${paint('bold', name)}: ${standing}${isUntold ? `. ${failure.reason}` : ''}`,
    indent(tableOf(attempts, look)),
    isUntold && indent(labelled("The plan's check", failure.output)),
  );
  const details = attempts.map((each) =>
    lines(several && paint('bold', `Attempt ${each.number}, by ${each.worker}`), detailsOf(each, look)),
  );
  return several ? paragraphs(summary, ...details) : lines(summary, ...details);
}

function tableOf(attempts: readonly AttemptView[], { paint }: Look): string {
  const several = attempts.length > 1;
  const factsOf = ({ changed, tokens, retried, chosen }: AttemptView): string =>
    [
      count(changed.length, 'file'),
      tokens && count(tokens, 'token'),
      retried && 'retried',
      chosen && several && 'picked',
    ]
      .filter(Boolean)
      .join(', ');
  const column = (cell: (attempt: AttemptView) => string, attempt: AttemptView): string =>
    cell(attempt).padEnd(Math.max(...attempts.map((each) => cell(each).length)));
  const rows = attempts.map((each) => [
    ...(several ? [each.number] : []),
    column(({ worker }) => worker, each),
    column(factsOf, each),
    each.outcome === 'passed' ? paint('green', 'Passed.') : paint('red', each.reason ?? 'Failed.'),
  ]);
  return lines(...rows.map((cells) => cells.join('  ')));
}

function detailsOf(attempt: AttemptView, { paint, diffs }: Look): string {
  const { worker, commit = '', check, message, reason = '', earlier } = attempt;
  const wentOtherwise = earlier && (earlier.worker !== worker || earlier.reason !== reason);
  return lines(
    wentOtherwise && indent(labelled(`The first try, by ${earlier.worker}`, earlier.reason ?? '')),
    indent(labelled('The worker said', beyond(reason, message))),
    check && indent(labelled('The check', accountOf(check))),
    diffs?.get(commit)?.replace(/^[+-].*/gm, (line) => paint(line.startsWith('+') ? 'green' : 'red', line)),
  );
}

function verdict(outcome: string, { paint }: Look): string {
  return paint(outcome === 'passed' ? 'green' : 'red', outcome);
}
