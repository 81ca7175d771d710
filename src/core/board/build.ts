import type { Stream } from '../plan/model';
import { openProposals } from '../run/desk';
import { holderOf } from '../run/holders';
import { holdOn, phaseOf, type Phase } from '../run/phase';
import { progressOf, type CheckState, type Run } from '../run/state';
import { blockersOf, isDone, ownersOf, streamsOf, streamState } from '../run/streams';
import { eachUsage, tokensBetween, totalOf } from '../team/activity';
import { ownerNamed } from '../team/roster';
import { isOpen, streamOfTask, type Task } from '../team/tasks';
import type { Board, CheckView, RunView } from './board';
import type { BoardFacts, RunFacts } from './facts';
import { needsOf } from './needs';
import { tasksOf, viewTeam } from './team';

export function buildBoard(facts: BoardFacts): Board {
  const run = facts.held && viewRun(facts, facts.held);
  const proposing = new Set(openProposals(facts.desk).map(({ team }) => team));
  const teams = facts.teams.map((team) => viewTeam(team, facts.held?.run, proposing.has(team.key)));
  const needsYou = needsOf(facts, run, teams);
  const otherRuns = [...facts.desk.runs.values()]
    .filter(({ kind, ended }) => kind !== 'feature' && !ended)
    .map((entry) => ({ ...entry }));
  return { run: run ? { ...run, needsYou } : null, teams, needsYou, otherRuns };
}

function viewRun(facts: BoardFacts, held: RunFacts): Omit<RunView, 'needsYou'> {
  const { run, surroundings, activity } = held;
  const state = phaseOf(run, surroundings);
  const team = facts.teams.find(({ key }) => key === run.lead?.team);
  const tasks = tasksByStream(run, team ? tasksOf(team) : []);
  const tokens = tokensByStream(held);
  const viewCheck = (command: string | undefined, { running, last, failures }: CheckState): CheckView | undefined =>
    command === undefined
      ? undefined
      : {
          command,
          failures,
          output: last?.output,
          state: running && facts.isAlive(running) ? 'running' : (last?.outcome ?? 'not-run'),
        };
  const guardReason = whyUnprotected(facts, run, state);
  return {
    id: run.id,
    title: run.plan.title,
    path: run.path,
    branch: run.branch,
    approvedAt: run.approvedAt,
    state,
    hold: holdOn(run, surroundings),
    guard: guardReason === undefined ? 'protected' : 'unprotected',
    guardReason,
    owners: run.owners,
    streams: run.plan.streams.map((stream) => {
      const { check, handOff, waived } = progressOf(run, stream.name);
      return {
        name: stream.name,
        owner: stream.owner,
        state: streamState(run, stream),
        blockedBy: isDone(run, stream.name) ? [] : blockersOf(run, stream),
        tasks: tasks.get(stream.name) ?? [],
        check: viewCheck(stream.check, check),
        handOff,
        waived,
        tokens: tokens.get(stream.name) ?? 0,
      };
    }),
    contracts: [...run.contracts].map(([path, { state }]) => {
      const holder = holderOf(run, path);
      return { path, state, editor: holder.kind === 'contract' ? holder.editor : undefined };
    }),
    check: viewCheck(run.plan.check, run.planCheck),
    verification:
      run.verification && (!run.verification.ok ? 'failed' : held.changedSinceVerified ? 'stale' : 'passed'),
    tokens: totalOf(tokensBetween(activity, run.approvedAt)),
    budget: run.budget,
  };
}

function whyUnprotected({ isAlive }: BoardFacts, run: Run, state: Phase): string | undefined {
  if (state === 'approved') return 'No lead has been started for this run yet.';
  if (state === 'interrupted') return "The lead's Claude Code has exited.";
  if (!run.guard)
    return 'The guard has not answered for this run yet. If that lasts, hooks may be off: run "teamlane doctor".';
  return isAlive(run.guard)
    ? undefined
    : 'The guard has exited, so writes are blocked. In Claude Code, type /mcp reconnect plugin:teamlane:team.';
}

/** A blocker that is completed blocks no longer. */
function tasksByStream(run: Run, tasks: readonly Task[]): Map<string, Task[]> {
  const open = new Set(tasks.filter(isOpen).map(({ id }) => id));
  const byStream = new Map(run.plan.streams.map(({ name }): [string, Task[]] => [name, []]));
  for (const task of tasks) {
    byStream
      .get(streamOfTask(run, task)?.name ?? '')
      ?.push({ ...task, blockedBy: task.blockedBy.filter((id) => open.has(id)) });
  }
  return byStream;
}

/** An owner's tokens go to the stream that it finished next, or else to its last. */
function tokensByStream({ run, activity }: RunFacts): Map<string, number> {
  const owners = ownersOf(run.plan);
  const doneAt = ({ name }: Stream): number => progressOf(run, name).doneAt ?? Number.MAX_SAFE_INTEGER;
  const totals = new Map<string, number>();
  const streamsByName = new Map<string, Stream[]>();
  const inOrderOfEnd = (name: string): Stream[] =>
    streamsOf(run.plan, ownerNamed(name, owners) ?? '').sort((one, other) => doneAt(one) - doneAt(other));
  eachUsage(activity, run.approvedAt, Infinity, ({ who, at, tokens }) => {
    const streams = streamsByName.get(who) ?? inOrderOfEnd(who);
    streamsByName.set(who, streams);
    const stream = streams.find((each, index) => index === streams.length - 1 || at <= doneAt(each));
    if (stream) totals.set(stream.name, (totals.get(stream.name) ?? 0) + tokens);
  });
  return totals;
}
