import { mayBePersons } from '../../core/audit/trail';
import { Refusal } from '../../core/errors';
import { PERSON } from '../../core/run/events';
import type { Run } from '../../core/run/state';
import { requireHead, uncommittedPaths } from '../../io/git/branch';
import { keepBaseline } from '../../io/git/run-refs';
import { changesBetween } from '../../io/git/tree-diff';
import { treeWith } from '../../io/git/versions';
import type { Store } from '../../io/journal/store';
import { isAlive } from '../../io/processes';
import { sweep } from '../audit/sweep';
import { writtenBy } from '../guard/written';
import { decide } from '../run/decide';
import { trailOf } from './work';

/**
 * After an interruption the baseline becomes the work tree as it is now, less the team's work. So what the person did
 * meanwhile counts as given, and each stream keeps its diff, even where the person has committed that.
 */
export async function moveBaseline(store: Store, run: Run): Promise<void> {
  const { repository } = store;
  const { tree, trail } = await sweep(store, run);
  const [head, dirty, undoing] = await Promise.all([
    requireHead(repository),
    uncommittedPaths(repository),
    changesBetween(repository, tree, run.baseline.checkpoint),
  ]);
  const [written, persons] = [new Set(writtenBy(store, run)), new Set(run.baseline.uncommitted)];
  const teams = undoing.filter(
    ({ path }) => written.has(path) || run.violations.has(path) || !mayBePersons(trail, run, path),
  );
  const checkpoint = await keepBaseline(repository, run.id, await treeWith(repository, tree, teams));
  const uncommitted = dirty.filter((path) => persons.has(path) || mayBePersons(trail, run, path));
  await decide(store, PERSON, ({ lead }) => {
    if (lead && isAlive(lead.process)) throw new Refusal('run.active', 'The run was resumed elsewhere just now.');
    return [{ type: 'baseline-moved', baseline: { head, checkpoint, uncommitted } }];
  });
  // The audit goes on from where it is. From the new baseline, it would find the team's work again, with no author.
  trailOf(store, run).decide(({ last }) => (last ? [{ sweep: { ...last, baseline: checkpoint }, marks: [] }] : []));
}
