// Who is to fix what a verification found. The person's own edits never become a task.
import { accountOf, type CheckResult } from '../check-result';
import { groupBy } from '../group-by';
import type { RepoPath } from '../ownership/repo-path';
import type { Violation } from '../run/events';
import { holderOf } from '../run/holders';
import type { Run } from '../run/state';
import { listOf } from '../words';
import { rulingsOf } from './findings';
import { describeViolation } from './wording';

export interface Failure {
  /** Absent for the plan's check. */
  readonly stream?: string;
  readonly command: string;
  readonly result: CheckResult;
  readonly named: readonly RepoPath[];
}

export interface Fix {
  /** Absent when it is the lead's. */
  readonly stream?: string;
  /** Its first line is the task's subject. */
  readonly text: string;
}

const OUTPUT_SHOWN = 4000;

/** One fix for each lane that a failure names, or else one for the lead. */
export function fixesOfFailure(
  run: Run,
  { stream, command, result, named }: Failure,
  mayBePersons: (path: RepoPath) => boolean,
): Fix[] {
  const lanes = [...groupBy(named, (path) => laneOf(run, path))].filter(([lane]) => lane !== undefined);
  const blamed = lanes.length > 0 ? lanes : [[stream, named] as const];
  const how = result.outcome === 'failed' ? 'fails' : 'was stopped at its time limit';
  return blamed
    .filter(([, paths]) => !paths.some(mayBePersons))
    .map(([lane, paths]) => ({
      stream: lane,
      text: `\`${command}\` ${how} on the whole tree${paths.length > 0 ? `, and names ${listOf(paths)}` : ''}.\n\n${accountOf(result).slice(-OUTPUT_SHOWN)}`.trim(),
    }));
}

/** Only for a violation with a writer's name, and only once: after that it is for the person to restore or keep. */
export function fixesOfViolations(run: Run, violations: readonly Violation[]): Fix[] {
  const rulings = rulingsOf(run);
  const fresh = violations.filter(
    ({ path, by }) => by !== null && (rulings.get(path)?.latest ?? 0) > (run.verification?.at ?? 0),
  );
  return [...groupBy(fresh, ({ path }) => laneOf(run, path))].map(([stream, own]) => ({
    stream,
    text: [
      `Check ${listOf(
        own.map(({ path }) => path),
        3,
      )}, changed from outside the lane.`,
      ...own.slice(0, 20).map((violation) => `- ${violation.path}: ${describeViolation(run, violation)}`),
      'Mend what is wrong. If it is right as it is, ask the person to keep the change.',
    ].join('\n'),
  }));
}

function laneOf(run: Run, path: RepoPath): string | undefined {
  const holder = holderOf(run, path);
  return holder.kind === 'lane' ? holder.stream : undefined;
}
