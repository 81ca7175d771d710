import { resolve } from 'node:path';
import { isDispatch } from '../../core/dispatch/rows/is-dispatch';
import { BadInput, Refusal } from '../../core/errors';
import { readDocument } from '../../core/plan/document';
import type { RunEntry } from '../../core/run/desk';
import { listOf } from '../../core/words';
import type { Repository } from '../../io/git/repository';
import { approvedRunFor, digestOf, runsOf } from '../desk';
import { listPlans, type PlanFile } from '../plans/find-plan';

/** A fan-out or backlog that has not ended goes on by its approved text, even if its file has been `edited` since. */
export function runToCarryOut(repository: Repository, { file, path, text }: PlanFile): RunEntry & { edited: boolean } {
  const latest = runsOf(repository).findLast((each) => each.path === path);
  if (latest && isDispatch(latest)) return { ...latest, edited: latest.digest !== digestOf(text) };
  const { kind } = readDocument(text);
  if (kind === 'fan-out' || kind === 'backlog') return { ...approvedRunFor(repository, file), edited: false };
  throw new BadInput('plan.kind', `${path} is a ${kind} plan, which a team carries out. Use "teamlane start".`);
}

export type RunTest = (run: RunEntry) => boolean;

/**
 * The run that a command means when no plan is named: that of the only plan in `.teamlane/` if it passes any of the
 * `tests`, or else the one that passes the earliest. Of each plan, only the latest run counts.
 */
export function runMeant(repository: Repository, tests: readonly RunTest[]): RunEntry | undefined {
  const runs = [...new Map(runsOf(repository).map((run) => [run.path, run])).values()];
  const plans = listPlans(repository);
  const usual = runs.find(({ path }) => plans.length === 1 && plans[0] === resolve(repository.root, path));
  if (usual && tests.some((fits) => fits(usual))) return usual;
  const fitting = tests.map((fits) => runs.filter(fits)).find(({ length }) => length > 0) ?? [];
  if (fitting.length < 2) return fitting[0];
  throw new BadInput('plan.several', `Several plans fit: ${listOf(fitting.map(({ path }) => path).sort())}. Name one.`);
}

/** For looking at a run or stopping it, which an edit to its plan must not prevent. */
export function latestRunOf(repository: Repository, path: string): RunEntry {
  const run = runsOf(repository).findLast((each) => each.path === path);
  if (run) return run;
  throw new Refusal('plan.not-approved', `${path} has not been approved, so it has no run.`);
}
