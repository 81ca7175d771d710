// Plans and units as the person names them in the current folder.
import { resolve } from 'node:path';
import { runMeant, type RunTest } from '../../actions/dispatch/find-run';
import { FanOutRun } from '../../actions/fan-out/journal';
import { findPlan, listPlans, type PlanFile } from '../../actions/plans/find-plan';
import { findUnit } from '../../core/dispatch/fan-out/rules';
import type { FanOutState, UnitState } from '../../core/dispatch/fan-out/state';
import { Refusal } from '../../core/errors';
import { typedPath } from '../../io/files/spelling';
import { pathIn } from '../../io/git/place';
import type { Repository } from '../../io/git/repository';
import { tell } from '../output';

/** The plan that is named, or else the one whose run fits the command. `noneFits` says why none of several does. */
export function planMeant(
  repository: Repository,
  argument: string | undefined,
  tests: readonly RunTest[],
  noneFits?: string,
): Pick<PlanFile, 'file' | 'path'> {
  if (argument !== undefined) return findPlan(repository, argument);
  const plans = listPlans(repository);
  const path = runMeant(repository, tests)?.path;
  if (!path && noneFits && plans.length > 1) throw new Refusal('dispatch.none-fits', noneFits);
  if (!path) return findPlan(repository);
  const file = resolve(repository.root, path);
  if (plans.length !== 1 || plans[0] !== file) tell(`Using ${path}.`);
  return { file, path };
}

export function fanOutWhere(repository: Repository, fits: (state: FanOutState) => boolean): RunTest {
  return ({ kind, id }) => {
    const run = new FanOutRun(repository, id);
    return kind === 'fan-out' && run.exists && fits(run.state);
  };
}

/** A path from the current folder comes first. Then a name as reports print it, which is from the root. */
export function unitMeant(repository: Repository, state: FanOutState, written: string): UnitState | undefined {
  const path = pathIn(repository, typedPath(process.cwd(), written));
  return (path ? findUnit(state, path) : undefined) ?? findUnit(state, written);
}
