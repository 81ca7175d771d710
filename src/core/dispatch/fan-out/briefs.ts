// What workers are told, and what is kept of their answers.
import { accountOf } from '../../check-result';
import { paragraphs } from '../../markdown';
import { saysNone } from '../../plan/list-items';
import { count, listOf, shellQuote } from '../../words';
import type { Attempt } from '../attempt';
import { clip } from '../text';
import { pathsOf } from './lanes';
import type { FanOutPlan, Unit } from './model';
import { fillText } from './placeholders';
import type { Turn } from './rules';
import type { FanOutState, Try } from './state';

const NOTICED = /^[\s*_-]*noticed[*_]*:[*_ \t]*(\S.*)$/gim;

/** A plain command gets the person's words alone, followed on a retry by what went wrong. */
export function briefFor(plan: FanOutPlan, { unit: { unit, tries }, seat, worker }: Turn): string {
  const failed = tries.findLast((each) => each.seat === seat);
  return paragraphs(
    briefOf(plan, unit),
    worker.tool !== 'command' && rulesFor(plan, unit),
    failed && `An earlier try was rejected and undone. ${failed.reason}`,
    failed?.check && `From the check:\n${accountOf(failed.check)}`,
  );
}

export function briefOf({ brief, notes }: FanOutPlan, unit: Unit): string {
  return fillText(paragraphs(brief, unit.brief, notes), unit.files);
}

function rulesFor({ example }: FanOutPlan, unit: Unit): string {
  const lane = unit.patterns?.files.map(({ pattern }) => pattern) ?? pathsOf(unit);
  const except = unit.patterns?.except.map(({ pattern }) => `- but not ${shellQuote(pattern)}`) ?? [];
  return paragraphs(
    example.length > 0 && `For an example of the finished work, read ${listOf(example.map(shellQuote))}.`,
    ['You may create, change or delete only:', ...lane.map((path) => `- ${shellQuote(path)}`), ...except].join('\n'),
    'Other workers have the other files, and a change to any of them rejects all your work. Leave no scratch files, ' +
      'and do not commit. Nobody can answer questions. If you see something wrong outside your files, leave it, ' +
      'and end your last message with one line for each that starts "Noticed:".',
  );
}

export function reviewBrief({ plan, accepted, base }: FanOutState, diff: string): string {
  return paragraphs(
    `Separate workers did ${count(accepted.size, 'unit')} of one job, without seeing each other's work. Their brief was:`,
    paragraphs(plan.brief, plan.notes) || plan.title,
    'This folder holds the merged result. Review it for consistency between the units: the same thing named or ' +
      'solved in different ways, duplicated helpers, and assumptions that contradict each other. Change nothing. ' +
      'Answer with a short list that names the files, or say that you found nothing.',
    `The changes, of which "git diff ${base}" shows all:\n${clip(diff, 100_000)}`,
  );
}

/** Cut to a size at which 10,000 units still fit in memory. */
export function toTry(attempt: Attempt, { seat, worker }: Turn): Try {
  const { outcome, message, check, reason, changed } = attempt;
  return {
    ...attempt,
    seat,
    worker: worker.name,
    noticed: [...message.matchAll(NOTICED)]
      .map(([, line = '']) => clip(line.trim(), 400))
      .filter((line) => !saysNone(line))
      .slice(0, 10),
    reason: reason && clip(reason, 600),
    changed: outcome === 'passed' ? changed : changed.slice(0, 100),
    message: clip(message, 800),
    check: check && { ...check, output: clip(check.output, outcome === 'passed' ? 400 : 4000) },
  };
}
