import { isSubmodule } from '../../core/audit/trail';
import { listCheckpoints, pathsChanged } from '../../io/git/checkpoint';
import { changesBetween } from '../../io/git/tree-diff';
import type { Store } from '../../io/journal/store';
import { requireRunHere } from './audit';
import { describeCheckpoint, restorationOf, type Restoration } from './restore';
import { sweep } from './sweep';

/**
 * The work that the last checkpoint held and that is gone, as after a stash, a reset or a clean: files that are back at
 * the baseline or no longer exist, other than by the team's own doing. Pass the result to `restore`.
 */
export async function missingWork(store: Store): Promise<Restoration | undefined> {
  const { repository } = store;
  const run = requireRunHere(store);
  const { tree, trail } = await sweep(store, run);
  const pathsOfWork = async (to: string): Promise<Set<string>> =>
    new Set(await pathsChanged(repository, run.baseline.checkpoint, to));

  for (const checkpoint of await listCheckpoints(repository, run.id)) {
    const changes = (await changesBetween(repository, tree, checkpoint.commit)).filter((each) => !isSubmodule(each));
    if (changes.length === 0) continue;
    const [then, now] = await Promise.all([pathsOfWork(checkpoint.commit), pathsOfWork(tree)]);
    const missing = changes.filter(
      ({ path, before }) => then.has(path) && (!now.has(path) || !before) && trail.marks.get(path)?.author !== 'team',
    );
    return missing.length > 0 ? restorationOf(repository, describeCheckpoint(checkpoint), tree, missing) : undefined;
  }
  return undefined;
}
