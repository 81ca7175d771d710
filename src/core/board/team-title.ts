import type { TeamView } from './board';

/** Teammates in panes can outlive their lead, and are then listed beside the team that took over. */
export function teamTitle({ leadsRun, members: [lead] }: TeamView): string {
  return !leadsRun && lead?.state === 'gone' ? 'Earlier team' : 'Team';
}
