// The calls that could have written since the last sweep, from every log that holds any.
import { createReadStream, existsSync } from 'node:fs';
import { join } from 'node:path';
import { CERTAIN_WITHIN_MS, CLOCK_SLACK_MS } from '../../core/audit/attribute';
import { Calls, checkCalls, type Call, type Source } from '../../core/audit/calls';
import type { Sweep } from '../../core/audit/trail';
import type { RepoPath } from '../../core/ownership/repo-path';
import { PERSON } from '../../core/run/events';
import type { Run } from '../../core/run/state';
import type { Activity } from '../../core/team/activity';
import type { Team } from '../../core/team/team';
import { ActivityLog } from '../../io/journal/activity-log';
import { newId } from '../../io/journal/journal';
import { parseLine } from '../../io/journal/line-reader';
import type { Store } from '../../io/journal/store';
import { isAlive } from '../../io/processes';

/** A folder below the run's, so that writing here redraws no board. */
export function auditFile(store: Store, run: Run, name: string): string {
  return join(store.runFolder(run.id), 'audit', `${name}.jsonl`);
}

/** Records that the person's editor, or a restore, has just written these files or folders. */
export function noteWritten(
  store: Store,
  run: Run,
  source: 'person' | 'restore',
  paths: readonly RepoPath[],
  since = Date.now() - CERTAIN_WITHIN_MS,
): void {
  const log = new ActivityLog(auditFile(store, run, source));
  const call = newId();
  for (const path of paths) log.add(PERSON, { kind: 'write', call, path }, since);
  log.add(PERSON, { kind: 'finished', call });
}

/** `logs` is where a sweep of the moment `at` leaves off. */
export async function readCalls(
  store: Store,
  run: Run,
  last: Sweep,
  at: number,
): Promise<{ calls: Call[]; logs: Sweep['logs'] }> {
  const checking = [run.planCheck, ...[...run.streams.values()].map(({ check }) => check)].some(
    ({ running }) => running && isAlive(running),
  );
  const endsAfter = (moment: number) => (call: Call) => (call.end ?? Infinity) >= moment - CLOCK_SLACK_MS;
  const found = [checkCalls(run, checking).filter(endsAfter(last.at))];
  const logs = { ...last.logs };
  const present = [...store.desk.read().teams].filter(([, lead]) => isAlive(lead)).map(([key]) => key);
  const isReplaced = (key: string): boolean =>
    run.teams.includes(key) && key !== run.lead?.team && !present.includes(key) && key in last.logs;
  for (const { name, file, source } of logsOf(store, run, present)) {
    const calls = new Calls(logs[name]?.calls ?? []);
    const offset = await readFrom(file, logs[name]?.offset ?? 0, (activity) => calls.add(source, activity));
    const recent = calls.all.filter(endsAfter(last.at));
    found.push(isReplaced(name) ? ofSurvivors(run, store.team(name).read(), recent) : recent);
    if (offset > 0) logs[name] = { offset, calls: calls.all.filter(endsAfter(at)) };
  }
  return { calls: found.flat(), logs };
}

/**
 * An earlier team's unfinished calls died with it, but teammates in panes may live on. Their lanes and names have gone
 * to the new team.
 */
function ofSurvivors(run: Run, team: Team, calls: readonly Call[]): Call[] {
  const replacedAt = run.history.findLast(({ event }) => event.type === 'lead-attached')?.at ?? Infinity;
  const lives = (who: string): boolean => {
    const own = team.members.get(who)?.process;
    return own !== undefined && isAlive(own);
  };
  return calls
    .filter(({ end, who }) => end !== undefined || lives(who))
    .map((call) => (call.start < replacedAt ? call : { ...call, who: `${call.who} (of the earlier team)` }));
}

function logsOf(store: Store, run: Run, present: readonly string[]): { name: string; file: string; source: Source }[] {
  const teams = new Set([...run.teams, ...present]);
  return [
    ...[...teams].map((name) => ({
      name,
      file: store.activity(name).file,
      source: run.teams.includes(name) ? ('team' as const) : ('outsider' as const),
    })),
    ...(['person', 'restore'] as const).map((source) => ({
      name: source,
      file: auditFile(store, run, source),
      source,
    })),
  ];
}

/** Each audit is a new process, and reads only the whole lines after `offset`. Returns where they end. */
async function readFrom(file: string, offset: number, take: (activity: Activity) => void): Promise<number> {
  if (!existsSync(file)) return offset;
  const bytes = Buffer.concat((await createReadStream(file, { start: offset }).toArray()) as Buffer[]);
  const length = bytes.lastIndexOf('\n') + 1;
  for (const line of bytes.toString('utf8', 0, length).split('\n')) {
    const activity = line === '' ? undefined : (parseLine(line) as Activity | null | undefined);
    if (typeof activity?.who === 'string') take(activity);
  }
  return offset + length;
}
