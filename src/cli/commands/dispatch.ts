import type { Command } from 'commander';
import type { RunOptions } from '../dispatch/run';
import { JSON_OPTION, type JsonOption } from '../output';
import { addBacklogCommands } from './backlog';

const PLAN_ARGUMENT = ['[plan]', 'the plan file (default: the only one that the command fits)'] as const;

export function addDispatchCommands(program: Command): void {
  program
    .command('run')
    .summary('carry out an approved fan-out or backlog')
    .description(
      'Carry out an approved fan-out or backlog, in worktrees of its own. Stop it at any time with Ctrl-C, and run it ' +
        'again to go on.',
    )
    .argument(...PLAN_ARGUMENT)
    .option('--continue', "go on after a fan-out's pilot")
    .option('--retry', "give a fan-out's failed units a fresh start")
    .option(...JSON_OPTION)
    .action(async (plan: string | undefined, options: RunOptions) =>
      (await import('../dispatch/run')).run(plan, options),
    );

  program
    .command('units')
    .description("show a fan-out's units, or compare one unit's attempts with their diffs and checks")
    .argument(...PLAN_ARGUMENT)
    .option('--unit <name>', 'the unit to show in full: its name, or one of its files')
    .option(...JSON_OPTION)
    .action(async (plan: string | undefined, options: JsonOption & { unit?: string }) =>
      (await import('../dispatch/decide')).units(plan, options),
    );

  program
    .command('pick')
    .description("accept one of a unit's attempts")
    .argument('<unit>', "the unit's name, or one of its files")
    .argument('<attempt>', 'its number, or "none"')
    .argument(...PLAN_ARGUMENT)
    .action(async (unit: string, attempt: string, plan: string | undefined) =>
      (await import('../dispatch/decide')).pick(unit, attempt, plan),
    );

  program
    .command('stop')
    .description('stop a running fan-out or backlog, as Ctrl-C in its terminal would')
    .argument(...PLAN_ARGUMENT)
    .option('--abandon', 'end a fan-out for good, leaving its accepted units on the branch')
    .action(async (plan: string | undefined, options: { abandon?: boolean }) =>
      (await import('../dispatch/decide')).stop(plan, options),
    );

  addBacklogCommands(program);
}
