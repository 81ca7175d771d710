import { isScheduled, stopScheduler } from '../../actions/dispatch/claim';
import { latestRunOf, type RunTest } from '../../actions/dispatch/find-run';
import { abandonFanOut, pickAttempt, viewOf } from '../../actions/fan-out/decisions';
import { FanOutRun } from '../../actions/fan-out/journal';
import { requirePerson } from '../../actions/person';
import { describeUnit } from '../../core/dispatch/fan-out/report';
import { unitNamed } from '../../core/dispatch/fan-out/rules';
import type { UnitState } from '../../core/dispatch/fan-out/state';
import { viewUnit } from '../../core/dispatch/fan-out/view';
import { isDispatch } from '../../core/dispatch/rows/is-dispatch';
import { BadInput, Refusal } from '../../core/errors';
import { paragraphs } from '../../core/markdown';
import { quoted } from '../../core/words';
import { requireRepository, type Repository } from '../../io/git/repository';
import { paint, print, report, type JsonOption } from '../output';
import { describeNextStep, describeRun, diffsOf, resultOf } from './describe';
import { fanOutWhere, planMeant, unitMeant } from './here';

export async function units(plan: string | undefined, options: JsonOption & { unit?: string }): Promise<void> {
  const repository = requireRepository(process.cwd());
  const written = options.unit;
  const holds = fanOutWhere(repository, (state) => written === undefined || !!unitMeant(repository, state, written));
  const open: RunTest = (entry) => !entry.ended && holds(entry);
  const tests = written === undefined ? [open, holds] : [awaitsChoice(repository, written), open, holds];
  const { path } = planMeant(repository, plan, tests);
  const run = openFanOut(repository, path);
  const view = viewOf(run);
  if (written === undefined) {
    const text = paragraphs(await describeRun(run, view), describeNextStep(run, view, path));
    return report(options, resultOf(view), () => text);
  }
  const unit = viewUnit(run.state, requireUnit(run, written), view.running);
  const diffs = await diffsOf(run, [unit]);
  const attempts = unit.attempts.map((each) => ({ ...each, diff: diffs.get(each.commit ?? '') }));
  report(options, { ...unit, attempts }, () => describeUnit(unit, { paint, diffs }));
}

export function pick(unit: string, attempt: string, plan: string | undefined): void {
  requirePerson('pick an attempt');
  if (!/^(\d+|none)$/.test(attempt)) throw new BadInput('usage', 'Give the number of an attempt, or "none".');
  const repository = requireRepository(process.cwd());
  const noneFits = `In no plan is ${quoted(unit)} waiting for a choice.`;
  const { path } = planMeant(repository, plan, [awaitsChoice(repository, unit)], noneFits);
  const run = openFanOut(repository, path);
  const { name } = requireUnit(run, unit).unit;
  pickAttempt(run, name, attempt === 'none' ? attempt : Number(attempt));
  print(`Picked ${attempt === 'none' ? 'no attempt' : `attempt ${attempt}`} for ${name}.`);
  print(describeNextStep(run, viewOf(run), path));
}

export async function stop(plan: string | undefined, { abandon }: { abandon?: boolean }): Promise<void> {
  requirePerson('stop a run');
  const repository = requireRepository(process.cwd());
  if (abandon) {
    const run = openFanOut(repository, planMeant(repository, plan, [isDispatch]).path);
    const said = run.state.ended ? 'It had already ended.' : 'Ended.';
    await abandonFanOut(run);
    const { accepted, plan: approved } = run.state;
    return print(accepted.size > 0 ? `${said} The accepted units are on ${approved.branch}.` : said);
  }
  const { path } = planMeant(repository, plan, [({ id }) => isScheduled(repository, id)], 'No plan is running.');
  if (!stopScheduler(repository, latestRunOf(repository, path).id)) {
    throw new Refusal('dispatch.idle', `${path} is not running.`);
  }
  print('It will stop in a moment. Run the plan again to go on.');
}

function awaitsChoice(repository: Repository, unit: string): RunTest {
  return fanOutWhere(repository, (state) => !state.ended && unitMeant(repository, state, unit)?.status === 'choosing');
}

function requireUnit({ repository, state }: FanOutRun, written: string): UnitState {
  return unitMeant(repository, state, written) ?? unitNamed(state, written);
}

function openFanOut(repository: Repository, path: string): FanOutRun {
  const { id, kind } = latestRunOf(repository, path);
  if (kind === 'fan-out') return new FanOutRun(repository, id);
  const advice = kind === 'backlog' ? ' See "teamlane backlog --help".' : '';
  throw new BadInput('plan.kind', `${path} is a ${kind} plan. This is for a fan-out.${advice}`);
}
