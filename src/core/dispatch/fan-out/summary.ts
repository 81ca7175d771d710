import type { PlanSummary } from '../../plan/kind';
import { summarySection } from '../../plan/summary';
import { count, listOf, thousands } from '../../words';
import { summarizeWorkers } from '../worker-section';
import type { FanOutPlan } from './model';

/** Everything that approving a fan-out decides. */
export function summarizeFanOut(plan: FanOutPlan): PlanSummary {
  const { units, pilot, attempts } = plan;
  const workers = summarizeWorkers(plan.workers);
  const names = units.map(({ name }) => name);
  const section = summarySection('Fan-out', {
    Units: `${thousands(units.length)} (${listOf(names, 5)})`,
    Brief: plan.brief,
    Example: listOf(plan.example),
    Branch: plan.branch,
    Pilot: pilot > 0 && pilot < units.length ? `${count(pilot, 'unit')}, then a stop for you` : 'none',
    'At once': String(plan.atOnce),
    Attempts: attempts > 1 ? `${attempts} for each unit, and you pick one` : '',
    Reviewer: plan.reviewer ?? '',
  });
  const commands = [
    { purpose: 'Setup of each worktree', command: plan.setup },
    { purpose: 'Check of each unit', command: plan.unitCheck },
    ...units.map(({ name, check }) => ({ purpose: `Check of ${name}`, command: check })),
    { purpose: 'Check of the merged result', command: plan.check },
  ].flatMap(({ purpose, command }) => (command ? { purpose, command } : []));
  return {
    sections: [section, ...workers.sections],
    commands: [...commands, ...workers.commands],
  };
}
