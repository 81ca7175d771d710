import { accountOf, type CheckResult } from '../../core/check-result';
import { briefFor, toTry } from '../../core/dispatch/fan-out/briefs';
import { laneOf } from '../../core/dispatch/fan-out/lanes';
import { shellInputs, toShell } from '../../core/dispatch/fan-out/placeholders';
import type { Turn } from '../../core/dispatch/fan-out/rules';
import { Refusal } from '../../core/errors';
import { listOf } from '../../core/words';
import { runCheck } from '../../io/checks/run-check';
import type { Worktree } from '../../io/git/worktree';
import { attemptWork } from '../dispatch/gate';
import type { Workshop } from '../dispatch/scheduler';
import { keepCommits } from './branch';
import type { FanOutRun } from './journal';

const UNTOUCHED_SAMPLE = 3;

/** Before any worker is paid for: can the check pass, and can it fail? */
export async function tryTheCheck(run: FanOutRun, { worktrees, signal }: Workshop): Promise<void> {
  const { plan, base, open } = run.state;
  const checkOf = (files: readonly string[], template: string, { path: cwd }: Worktree): Promise<CheckResult> =>
    runCheck({ command: toShell(template).command, ...shellInputs(files), cwd, timeoutMs: plan.timeoutMs, signal });
  const oneAtATime = plan.units.every(({ files }) => files.length === 1);
  const examples = oneAtATime || plan.example.length === 0 ? plan.example.map((file) => [file]) : [plan.example];
  const sample = [...open].slice(0, UNTOUCHED_SAMPLE).map(({ unit }) => unit);
  const passing: string[] = [];

  await worktrees.use(base, { signal }, async (worktree) => {
    for (const files of examples) {
      const result = plan.unitCheck && (await checkOf(files, plan.unitCheck, worktree));
      if (!result || result.outcome === 'passed') continue;
      const message = `The unit check does not pass on the example ${listOf(files)}, so no worker was started.`;
      throw new Refusal('fan-out.example', `${message}\n${accountOf(result)}`.trim());
    }
    for (const { name, files, check = plan.unitCheck } of sample) {
      if (check && (await checkOf(files, check, worktree)).outcome === 'passed') passing.push(name);
    }
  });
  signal.throwIfAborted();
  const warning = `The unit check already passes on untouched ${listOf(passing)}, so it cannot show that the work was done.`;
  run.record({ type: 'prepared', warnings: passing.length > 0 ? [warning] : [] });
}

export async function takeTurn(
  run: FanOutRun,
  turn: Turn,
  { worktrees, signal }: Workshop,
  onFinished: () => void,
): Promise<void> {
  const { plan, base } = run.state;
  const { unit, index } = turn.unit;
  const check = unit.check ?? plan.unitCheck;
  run.record({ type: 'started', unit: index, seat: turn.seat, worker: turn.worker.name });
  await worktrees.use(base, { signal }, async (worktree) => {
    const attempt = await attemptWork(worktree, {
      worker: { ...turn.worker, command: toShell(turn.worker.command).command },
      prompt: briefFor(plan, turn),
      owns: laneOf(unit, plan.ignoreCase),
      check: check && toShell(check).command,
      ...shellInputs(unit.files),
      commitMessage: `${plan.title || 'Fan-out'}: ${unit.name}`.replace(/\p{Cc}/gu, ' '),
      timeoutMs: plan.timeoutMs,
      signal,
      onFinished,
    });
    await keepCommits(run, [attempt]);
    run.record({ type: 'tried', unit: index, try: toTry(attempt, turn) });
  });
}
