import { join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { attributor, CERTAIN_WITHIN_MS } from '../../core/audit/attribute';
import { marksOf, violationEvents, type Finding } from '../../core/audit/findings';
import {
  startingPoint,
  SUBMODULE_MODE,
  TRAIL_LEDGER,
  type FileChange,
  type Sweep,
  type Trail,
} from '../../core/audit/trail';
import { newsOfViolations } from '../../core/audit/wording';
import type { RepoPath } from '../../core/ownership/repo-path';
import type { Run } from '../../core/run/state';
import { timeChanges } from '../../io/files/change-times';
import { hostPath } from '../../io/files/spelling';
import { readIfPresent, readSmall } from '../../io/files/text';
import { keepTree, snapshotTree } from '../../io/git/checkpoint';
import { movedAt, submoduleAt } from '../../io/git/submodules';
import { changesBetween } from '../../io/git/tree-diff';
import type { Store } from '../../io/journal/store';
import { driftNow, lockedContracts } from '../contracts/locked';
import { digestOf } from '../desk';
import { decide } from '../run/decide';
import { announce } from '../team/messages';
import { auditFile, readCalls } from './logs';

/** While the team only adds to its own files, one checkpoint stands for this long a stretch. */
const CHECKPOINT_EVERY_MS = 30_000;
const AUDIT = 'the audit';
const TEAMS = { author: 'team' } as const;

interface Swept {
  /** The work tree as it was just found. */
  readonly tree: string;
  readonly trail: Trail;
}

/**
 * Finds what has changed since the last sweep and whose that is, records and tells of violations, and keeps a
 * checkpoint. Any number may run at once: one that is overtaken looks again.
 */
export async function sweep(store: Store, run: Run): Promise<Swept> {
  const journal = store.journal(auditFile(store, run, 'trail'), TRAIL_LEDGER);
  for (let waited = false; ;) {
    const trail = journal.read();
    const [before, last] = [trail.last, startingPoint(trail, run)];
    const { findings, found } = await look(store, run, last);
    // The command may be about to finish, or the editor about to say that the person saved.
    const wait =
      findings.reduce((most, { author, to }) => (author === 'stray' ? Math.max(most, to) : most), 0) +
      CERTAIN_WITHIN_MS -
      Date.now();
    if (wait > 0 && !waited) {
      waited = true;
      await sleep(Math.min(wait, CERTAIN_WITHIN_MS));
      continue;
    }
    if (journal.read().last !== before) continue;
    await rule(store, run, trail, findings);
    const checkpoint = findings.length > 0 ? await keep(store, run, last, found, findings) : last.checkpoint;
    const entry = { sweep: { ...found, checkpoint }, marks: marksOf(run, trail, findings) };
    if (journal.decide((latest) => (latest.last === before ? [entry] : [])).length > 0)
      return { tree: found.tree, trail };
  }
}

async function look(store: Store, run: Run, last: Sweep): Promise<{ findings: Finding[]; found: Sweep }> {
  const { repository } = store;
  const at = Date.now();
  const tree = await snapshotTree(repository);
  const changes = timeChanges(repository.root, await changesBetween(repository, last.tree, tree), last.at).map(
    (change) => {
      // One that has just come to this path, as by `git mv`, is dated by its folder.
      const inner = change.before?.mode === SUBMODULE_MODE && submoduleAt(repository, change.file);
      const moved = inner && movedAt(inner);
      return moved ? { ...change, from: moved, to: moved } : change;
    },
  );
  // Read last, so that whatever caused a change is in them.
  store.runJournal(run.id).read();
  const { calls, logs } = await readCalls(store, run, last, at);
  const attribute = attributor(run, run.lead && store.team(run.lead.team).read(), calls, (path) =>
    readSmall(resolve(repository.root, hostPath(path))),
  );
  return {
    findings: changes.map((change) => ({ ...change, ...(isProposed(store, change) ? TEAMS : attribute(change)) })),
    found: { at, tree, logs, baseline: last.baseline },
  };
}

/** Our own tool writes the plan that the lead proposes, and no call in a log shows that. */
function isProposed({ desk, repository }: Store, { path, file }: FileChange): boolean {
  const proposal = [...desk.read().proposals.values()].findLast((each) => each.path === path);
  return proposal !== undefined && proposal.digest === digestOf(readIfPresent(join(repository.root, file)) ?? '');
}

async function rule(store: Store, run: Run, trail: Trail, findings: readonly Finding[]): Promise<void> {
  const byPath = new Map(findings.map((finding) => [finding.path, finding]));
  const intact = new Set<RepoPath>();
  for (const contract of lockedContracts(run).filter(({ path }) => byPath.has(path) || run.violations.has(path)))
    if (!(await driftNow(store.repository, contract))) intact.add(contract.path);
  const events = await decide(store, AUDIT, (latest) => violationEvents(latest, trail, findings, intact));
  const strays = events.flatMap((event) => {
    const finding = event.type === 'violation-found' ? byPath.get(event.violation.path) : undefined;
    return finding?.author === 'stray' ? finding : [];
  });
  if (strays.length > 0) await announce(store, run, newsOfViolations(run, strays));
}

/** The checkpoint before a deletion, or before anyone else's change, always stays. */
async function keep(
  store: Store,
  run: Run,
  last: Sweep,
  { tree, at }: Sweep,
  findings: readonly Finding[],
): Promise<Sweep['checkpoint']> {
  const isRoutine = findings.every(({ author, after }) => author === 'team' && after);
  const replaced =
    isRoutine && last.checkpoint && at - last.checkpoint.since < CHECKPOINT_EVERY_MS ? last.checkpoint : undefined;
  const { ref } = await keepTree(store.repository, run.id, tree, 'Files changed', { at, replaces: replaced?.ref });
  return { ref, since: replaced?.since ?? at };
}
