import type { Dispatch } from '../../board/facts';
import { BAD, dotted, fitted, GOOD, stacked, tokensText, WARNING } from '../../board/row';
import { groupBy } from '../../group-by';
import { parentOf, type RepoPath } from '../../ownership/repo-path';
import { count, thousands } from '../../words';
import { phaseOf, type Phase } from '../fan-out/rules';
import type { FanOutState } from '../fan-out/state';
import { progressOf, viewUnit, type AttemptView, type UnitView } from '../fan-out/view';
import { attemptFacts, pilotResult, tally } from './fan-out-words';
import { bar, groupRow, offering, type DispatchRow, type GroupLook } from './row';

/** Of each state. The rest are a search away, so that drawing takes no longer with 10,000 units. */
const MOST_LISTED = 100;

const GROUPS: Record<UnitView['status'], GroupLook> = {
  choosing: { label: 'To pick', icon: 'diff-multiple', color: WARNING },
  working: { label: 'Working', icon: 'play-circle' },
  failed: { label: 'Failed', icon: 'error', color: BAD },
  accepted: { label: 'Accepted', icon: 'pass', color: GOOD },
  waiting: { label: 'Waiting', icon: 'circle-large-outline', collapsed: true },
};

const DOING: Partial<Record<Phase, string>> = {
  working: 'running',
  'pilot-done': 'pilot done',
  'quota-spent': 'out of quota',
  'workers-down': 'cannot start',
  choosing: 'waits for you',
  merging: 'merging and checking',
};

export function fanOutRow({ entry: { id, path }, scheduler }: Dispatch, run: FanOutState): DispatchRow {
  const running = scheduler !== undefined;
  const phase = phaseOf(run);
  const { done, total } = progressOf(run);
  const waits = phase === 'pilot-done' || phase === 'choosing';
  const stuck = phase === 'quota-spent' || phase === 'workers-down';
  const doing = running || waits || stuck ? (DOING[phase] ?? phase) : 'not running';
  const tokens = tokensText(run.tokens ?? 0);
  const target = { run: id };
  const share = `${thousands(done)}/${thousands(total)}`;
  const progress = { id: 'progress', label: bar(done, total), description: tokens, tooltip: `${share} done`, target };
  const retry = offersRetry(run, running) && 'retry';
  const warnings = (run.warnings ?? []).map((text, at): DispatchRow => {
    return { id: `warning:${at}`, label: text, icon: 'warning', color: WARNING, click: 'showDispatchReport', target };
  });
  const pilot = (): DispatchRow => ({
    id: 'pilot',
    label: 'Pilot',
    description: tally(run),
    tooltip: stacked(pilotResult(run), `Go on with ${count(run.counts.open, 'more unit')}?`),
    icon: 'beaker',
    color: WARNING,
    context: offering('goOn', retry),
    click: 'showDispatchReport',
    target,
  });
  return {
    id,
    label: run.plan.title,
    description: fitted(run.plan.title, share, doing, tokens),
    tooltip: stacked(`${run.plan.title}: ${doing}`, tally(run), tokens, `Branch: ${run.plan.branch}`, `Plan: ${path}`),
    icon: running ? 'loading~spin' : 'layers',
    context: offering(running ? 'halt' : !waits && 'run', 'report', retry, 'find', 'end'),
    target,
    children: [
      ...(running ? [progress] : phase === 'pilot-done' ? [pilot()] : []),
      ...warnings,
      ...unitGroups(id, run, running),
    ],
  };
}

/** Once its units are merged, a run has to finish first. */
export function offersRetry({ counts, ended, merged }: FanOutState, running: boolean): boolean {
  return !running && counts.failed > 0 && (ended ? ended === 'finished' : !merged);
}

function unitGroups(id: string, run: FanOutState, running: boolean): DispatchRow[] {
  const byStatus = groupBy(run.units, ({ status, working }): string =>
    status !== 'open' ? status : running && working.size > 0 ? 'working' : 'waiting',
  );
  return Object.entries(GROUPS).flatMap(([status, look]) => {
    const units = byStatus.get(status) ?? [];
    const rows = units
      .slice(0, MOST_LISTED)
      .map((unit) => unitRow(id, viewUnit(run, unit, running), run.plan.attempts));
    const label = `${thousands(units.length - rows.length)} more…`;
    if (units.length > rows.length)
      rows.push({ id: '', label, icon: 'search', click: 'findUnit', target: { run: id } });
    const collapsed = look.collapsed ?? (status === 'accepted' && run.pastPilot && run.units.length > MOST_LISTED);
    return groupRow({ ...look, collapsed }, id, units.length, rows);
  });
}

function unitRow(run: string, unit: UnitView, seats: number): DispatchRow {
  const { name, files, status, attempts, failure, working } = unit;
  const { icon, color } = GROUPS[status];
  const choosing = status === 'choosing';
  const changed = !choosing && attempts.some(({ commit }) => commit);
  const chosen = attempts.find((each) => each.chosen);
  // A row is cut at its end, so a file's name comes before its folder.
  const folder = parentOf((files[0] ?? '') as RepoPath);
  const inFolder = name.startsWith(`${folder}/`);
  const label = inFolder ? name.slice(folder.length + 1) : name;
  const facts = failure?.reason ?? dotted(...working, chosen?.worker, tokensText(chosen?.tokens ?? 0));
  return {
    id: name,
    label,
    description: fitted(label, inFolder && folder, facts),
    tooltip: stacked(name, facts),
    icon,
    color,
    context: offering(choosing && 'compare reject', changed && 'changes', attempts.length > 0 && 'report'),
    click: choosing
      ? 'compareAttempts'
      : status === 'accepted' && changed
        ? 'showDispatchChanges'
        : 'showDispatchReport',
    collapsed: !choosing,
    target: { run, unit: name },
    children: seats > 1 ? attempts.map((attempt) => attemptRow(run, unit, attempt)) : undefined,
  };
}

function attemptRow(run: string, { name, status }: UnitView, attempt: AttemptView): DispatchRow {
  const { number, worker, outcome, commit, reason } = attempt;
  const passed = outcome === 'passed';
  const label = `${number}: ${worker}`;
  const [verdict, ...facts] = attemptFacts(attempt);
  return {
    id: String(number),
    label,
    description: fitted(label, verdict, ...facts),
    tooltip: stacked(`Attempt ${number}, by ${worker}`, dotted(verdict, ...facts), reason),
    ...(passed ? { icon: 'check', color: GOOD } : { icon: 'close', color: BAD }),
    context: offering(passed && status === 'choosing' && 'pick', 'report'),
    click: commit ? 'showDispatchChanges' : 'showDispatchReport',
    target: { run, unit: name, attempt: number },
  };
}
