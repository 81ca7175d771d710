import { listOf, shortened } from '../../words';
import { vendorOf, type Worker } from '../worker';
import { abridged, quoted, readAnswer, wordOf, wordsOf } from './answer';
import { situation, STEPS } from './brief';
import type { Assignment, Outcome, Step } from './events';
import { mayChangeNothing, type Choice } from './need';
import { PERSON, type Backlog, type IssueState } from './state';

/** In force until the person writes their own. */
export const DEFAULT_PRINCIPLES = `- Give each step to the worker whose strengths fit it. Between equals, take the cheaper model.
- Plan first when the issue could be read in two ways.
- Diagnose a failing check when its output does not show the cause.
- Add a test step when new behaviour has no test.`;

/** What the coordinator is asked. It is offered only what is legal. */
export function coordinatorQuestion(
  backlog: Backlog,
  state: IssueState,
  choices: readonly Choice[],
  principles: string,
): string {
  const steps = [...new Set(choices.map(({ step }) => step))].map((step) => {
    const names = choices.filter((choice) => choice.step === step).map(({ worker }) => worker.name);
    return `- ${step}, by ${names.join(' or ')}. ${taskOf(state, step)}`;
  });
  const workers = [...new Set(choices.map(({ worker }) => worker))].map(describeWorker);
  return [
    `You coordinate issue ${state.issue.key}. Choose its next step and the worker for it. You may read, but not write.`,
    situation(backlog, state),
    `## The person's principles\n\n${quoted(principles.trim())}`,
    `## Workers\n\n${workers.join('\n')}`,
    `## Legal choices\n\n${steps.join('\n')}`,
    '## Your answer\n\nEnd with six lines, starting "Step:", "Worker:", "Do:" (what to do), "Read:" (what to read), ' +
      '"Done when:" and "Why:" (why this worker). Anything but a legal choice is refused.',
  ].join('\n\n');
}

function describeWorker(worker: Worker): string {
  const make = [vendorOf(worker), worker.model].filter(Boolean).join(', ');
  return `- ${worker.name}${make && ` (${make})`} is good at ${worker.goodAt || 'nothing in particular'}`;
}

const FIELDS = ['step', 'worker', 'do', 'read', 'done when', 'why'] as const;

/** The coordinator's answer, if it is whole and legal. */
export function readAssignment(text: string, choices: readonly Choice[], by: string): Outcome {
  const { fields } = readAnswer(text, FIELDS);
  const missing = FIELDS.filter((name) => !fields[name]);
  if (missing.length > 0)
    return { kind: 'failed', text: `Its answer lacks ${listOf(missing.map((name) => `"${name}"`))}.` };
  const step = wordOf(fields.step);
  // A name may have several words, be the start of another, and be followed by a remark.
  const choice = choices
    .filter((each) => each.step === step && wordsOf(fields.worker).startsWith(wordsOf(each.worker.name)))
    .toSorted((one, other) => other.worker.name.length - one.worker.name.length)[0];
  const name = shortened(fields.worker ?? '', 80);
  if (!choice) return { kind: 'failed', text: `It chose ${step} by ${name}, which the rules do not allow.` };
  const said = (field: (typeof FIELDS)[number]): string => abridged(fields[field] ?? '');
  const words = { task: said('do'), read: said('read'), doneWhen: said('done when'), why: said('why') };
  return { kind: 'assigned', assignment: { step: choice.step, worker: choice.worker.name, ...words, by } };
}

/** The assignment when no model chooses. */
export function ownAssignment(state: IssueState, { step, worker }: Choice, why: string): Assignment {
  return { step, worker: worker.name, ...STEPS[step], task: taskOf(state, step), why };
}

function taskOf(state: IssueState, step: Step): string {
  const { work, asked } = state;
  if (step !== 'build' || !work) return STEPS[step].task;
  return (
    [
      asked && 'Do what the person last asked in the thread.',
      mayChangeNothing(state, step) && 'If that calls for no change, make none and say why.',
      work.review && work.review.by !== PERSON && 'Address every finding of the last review.',
      !work.check?.passed && 'Make the failing check pass.',
    ]
      .filter(Boolean)
      .join(' ') || STEPS.build.task
  );
}
