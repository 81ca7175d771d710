import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { phaseOf } from '../../core/dispatch/fan-out/rules';
import { isPromising, type FanOutView } from '../../core/dispatch/fan-out/view';
import { isDispatch } from '../../core/dispatch/rows/is-dispatch';
import { BadInput } from '../../core/errors';
import { runToCarryOut, type RunTest } from '../../actions/dispatch/find-run';
import { goOnAfterPilot } from '../../actions/fan-out/decisions';
import { FanOutRun } from '../../actions/fan-out/journal';
import { retryFailed } from '../../actions/fan-out/retry';
import { runFanOut } from '../../actions/fan-out/run';
import { requirePerson } from '../../actions/person';
import { findPlan } from '../../actions/plans/find-plan';
import { requireRepository, type Repository } from '../../io/git/repository';
import { confirm } from '../confirm';
import { answer, paint, print, report, tell, type JsonOption } from '../output';
import { describeNextStep, describeRun, resultOf } from './describe';
import { fanOutWhere, planMeant } from './here';
import { ProgressBar } from './progress';

export interface RunOptions extends JsonOption {
  readonly continue?: boolean;
  readonly retry?: boolean;
}

export async function run(argument: string | undefined, options: RunOptions): Promise<void> {
  const repository = requireRepository(process.cwd());
  const plan = findPlan(repository, planMeant(repository, argument, runsFor(repository, options)).file);
  const { id, kind, edited } = runToCarryOut(repository, plan);
  if (edited)
    warn(`${plan.path} has changed since it was approved. The approved text runs until you approve the edit.`);
  const signal = onInterrupt();
  if (kind === 'fan-out') return fanOut(new FanOutRun(repository, id), plan.path, signal, options);

  if (options.continue || options.retry) throw new BadInput('usage', '--continue and --retry are for a fan-out.');
  const { runBacklog } = await import('../../actions/backlog/run');
  const { ok, result, text } = await runBacklog(repository, id, { signal, onProgress: tell });
  report(options, result, () => text);
  answer(ok);
}

/** The runs that the command could carry on with, likeliest first. */
function runsFor(repository: Repository, options: RunOptions): RunTest[] {
  const open: RunTest = (entry) => isDispatch(entry) && existsSync(resolve(repository.root, entry.path));
  if (options.retry)
    return [fanOutWhere(repository, ({ counts, ended }) => counts.failed > 0 && ended !== 'abandoned')];
  return options.continue ? [fanOutWhere(repository, (state) => phaseOf(state) === 'pilot-done'), open] : [open];
}

async function fanOut(latest: FanOutRun, planPath: string, signal: AbortSignal, options: RunOptions): Promise<void> {
  if (options.continue || options.retry) requirePerson('decide how a fan-out goes on');
  if (options.continue) goOnAfterPilot(latest);
  if (options.retry && latest.state.counts.failed === 0) warn('No unit has failed, so there is none to retry.');
  const run = options.retry ? retryFailed(latest) : latest;
  const view = await withProgress(run, signal);
  const text = options.json ? '' : await describeRun(run, view);
  report(options, resultOf(view), () => text);

  const canAsk = process.stdin.isTTY && process.stdout.isTTY && !options.json && !signal.aborted;
  const pilot = view.needsYou.find(({ kind }) => kind === 'pilot');
  if (pilot && isPromising(view.progress) && canAsk && (await confirm(`${pilot.text} Go on?`)))
    return fanOut(run, planPath, signal, { continue: true });
  (options.json ? tell : print)(describeNextStep(run, view, planPath));
  const interrupted = view.needsYou.some(({ kind }) => kind === 'resume');
  answer(!interrupted && view.progress.failed === 0 && (view.check?.outcome ?? 'passed') === 'passed');
}

async function withProgress(run: FanOutRun, signal: AbortSignal): Promise<FanOutView> {
  const bar = new ProgressBar();
  return runFanOut(run, { signal, onWarning: warn, onProgress: bar.draw }).finally(() => bar.clear());
}

function warn(text: string): void {
  tell(`${paint('yellow', 'warning:')} ${text}`);
}

/** A second signal ends the process at once. Its workers still end with it. */
function onInterrupt(): AbortSignal {
  const stop = new AbortController();
  for (const name of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.once(name, () => stop.abort());
  return stop.signal;
}
