import { resolve } from 'node:path';
import type { Board } from '../../core/board/board';
import { buildBoard } from '../../core/board/build';
import type { BoardFacts, RunFacts, TeamFacts } from '../../core/board/facts';
import { isDispatch } from '../../core/dispatch/rows/is-dispatch';
import type { Run } from '../../core/run/state';
import { hasAsked } from '../../core/team/activity';
import { normalized } from '../../core/text';
import { waitingInInbox } from '../../io/claude/inbox';
import { unpromptedSince } from '../../io/claude/session';
import { readTasks } from '../../io/claude/tasks';
import { readIfPresent } from '../../io/files/text';
import type { Store } from '../../io/journal/store';
import { isAlive } from '../../io/processes';
import { surroundingsOf } from '../run/surroundings';
import { teamsHere, type TeamHere } from '../team/roster';

let readDispatches: ((store: Store) => BoardFacts['dispatches']) | undefined;

export async function readBoard(store: Store): Promise<Board> {
  await loadDispatchRules(store);
  return buildBoard(gatherBoardFacts(store, await changedSinceVerified(store)));
}

/** Most work trees have no fan-out or backlog, so their rules are loaded on first sight. Undefined if there is no need. */
export function loadDispatchRules(store: Store): Promise<unknown> | undefined {
  if (readDispatches || ![...store.desk.read().runs.values()].some(isDispatch)) return undefined;
  return import('./dispatches').then(({ openDispatches }) => (readDispatches = openDispatches));
}

/** Reads only what changed since the store was last asked, and starts no process. */
export function gatherBoardFacts(store: Store, changedSinceVerified: boolean): BoardFacts {
  const run = store.activeRun();
  return {
    now: Date.now(),
    desk: store.desk.read(),
    held: run && { ...runFacts(store, run), changedSinceVerified },
    teams: teamsHere(store).map((here) => teamFacts(store, here)),
    dispatches: readDispatches?.(store),
    isAlive,
  };
}

/** Asks git, but only while there is a pass that could go stale. */
export async function changedSinceVerified(store: Store): Promise<boolean> {
  const verification = store.activeRun()?.verification;
  if (!verification?.ok) return false;
  const { snapshotTree } = await import('../../io/git/checkpoint');
  return (await snapshotTree(store.repository)) !== verification.tree;
}

function runFacts(store: Store, run: Run): Omit<RunFacts, 'changedSinceVerified'> {
  const text = readIfPresent(resolve(store.repository.root, run.path));
  return {
    run,
    surroundings: surroundingsOf(store.repository, run),
    edited: text !== undefined && text !== run.text && normalized(text) !== normalized(run.text),
    activity: run.teams.map((key) => store.activity(key).read()),
  };
}

function teamFacts(store: Store, here: TeamHere): TeamFacts {
  const { home, unread } = here.team;
  const posted = [...unread].filter(([, messages]) => messages.some(({ state }) => state === 'posted'));
  const activity = store.activity(here.key).read();
  return {
    ...here,
    activity,
    unpromptedSince: hasAsked(activity) ? unpromptedSince(home) : undefined,
    tasks: readTasks(home),
    inInbox: new Set(posted.flatMap(([name]) => [...waitingInInbox(home, name)])),
  };
}
