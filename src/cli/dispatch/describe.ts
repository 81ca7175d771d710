import { diffOf } from '../../actions/fan-out/decisions';
import type { FanOutRun } from '../../actions/fan-out/journal';
import { describeFanOut, FAILURE_CHARACTERS, unitsInFull } from '../../core/dispatch/fan-out/report';
import type { FanOutView, UnitView } from '../../core/dispatch/fan-out/view';
import { clip } from '../../core/dispatch/text';
import { listOf, shellQuote } from '../../core/words';
import { typedHere } from '../here';
import { paint } from '../output';

const PILOT_DIFF_CHARACTERS = 6000;

/** What `--json` prints. Attempts are left to `--unit`: with 10,000 units their outputs would run to 100 MB. */
export function resultOf(view: FanOutView): object {
  const named = (status: UnitView['status']): string[] =>
    view.units.filter((unit) => unit.status === status).map(({ name }) => name);
  const units = view.units.map(({ name, files, status, failure }) => ({
    name,
    files,
    status,
    failure: failure && { ...failure, output: clip(failure.output, FAILURE_CHARACTERS) },
  }));
  return { accepted: named('accepted'), failed: named('failed'), ...view, units };
}

export async function describeRun(run: FanOutRun, view: FanOutView): Promise<string> {
  return describeFanOut(view, { paint, diffs: await diffsOf(run, unitsInFull(view), PILOT_DIFF_CHARACTERS) });
}

/** By commit. */
export async function diffsOf(
  run: FanOutRun,
  units: readonly UnitView[],
  most = Infinity,
): Promise<Map<string, string>> {
  const commits = units.flatMap(({ attempts }) => attempts.flatMap(({ commit }) => commit ?? []));
  const entries = commits.map(async (commit) => [commit, clip(await diffOf(run, commit), most)] as const);
  return new Map(await Promise.all(entries));
}

export function describeNextStep({ repository }: FanOutRun, view: FanOutView, planPath: string): string {
  const { needsYou, phase, progress, units } = view;
  const plan = typedHere(repository, planPath);
  const picks = needsYou.flatMap((need) => (need.kind === 'pick' ? need.unit : []));
  const steps = needsYou.flatMap(({ kind, text }) =>
    kind === 'pick' ? [] : `${text} To go on: teamlane run ${plan}${kind === 'pilot' ? ' --continue' : ''}`,
  );
  const typed = ({ name, files }: UnitView): string =>
    files.includes(name) ? typedHere(repository, name) : shellQuote(name);
  const failed = units.find(({ status }) => status === 'failed');
  if (failed && phase !== 'pilot-done')
    steps.push(`To see a failure in full: teamlane units ${plan} --unit ${typed(failed)}`);
  if (['pilot-done', 'workers-down', 'finished'].includes(phase) && progress.failed > 0)
    steps.push(`To try the failed again: teamlane run ${plan} --retry`);
  const unit = units.find(({ name }) => name === picks[0]);
  if (!unit) return steps.join('\n');
  const first = typed(unit);
  return [
    `Pick an attempt for ${listOf(picks)}, then run the plan again.`,
    `  To compare: teamlane units ${plan} --unit ${first}`,
    `  To pick:    teamlane pick ${first} NUMBER ${plan}`,
    ...steps,
  ].join('\n');
}
