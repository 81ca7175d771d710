import type { Command } from 'commander';
import { JSON_OPTION, type JsonOption } from '../output';

export interface BacklogOptions extends JsonOption {
  readonly plan?: string;
  readonly unreviewed?: boolean;
}

const DECISIONS = [
  ['comment', '<text...>', 'add to its thread, which every later step reads'],
  ['stop', '', 'stop the step under way and pause the issue'],
  ['take', '', 'stop the workers and work on its branch yourself'],
  ['resume', '[text...]', 'give it back to the workers, with an answer or what should change'],
  ['merge', '', 'merge its branch into the base and close it'],
  ['finish', '', 'close it as done, without merging'],
  ['cancel', '', 'close it as not wanted; its branch is kept'],
] as const;

export type Decision = (typeof DECISIONS)[number][0];

export function addBacklogCommands(program: Command): void {
  const backlog = program
    .command('backlog')
    .description("follow a backlog's issues and decide on them")
    .configureHelp({ subcommandTerm: termOf })
    .addHelpText('after', '\n"teamlane run PLAN" sets the workers going.');
  const add = (name: string, description: string, isDefault = false): Command =>
    backlog
      .command(name, { isDefault })
      .description(description)
      .option('--plan <plan>', "the backlog's plan, when several are open")
      .option(...JSON_OPTION);

  add('list', 'list the issues, and what needs you', true)
    .allowExcessArguments()
    .action(async (options: BacklogOptions, list: Command) => {
      // As the default, it is handed whatever is no command.
      const [word] = list.args;
      if (word) backlog.error(`error: unknown command '${word}'. For an issue: teamlane backlog show KEY`);
      (await import('../backlog')).listIssues(options);
    });
  add('show', "show an issue's thread")
    .argument('<key>', "the issue's key")
    .action(async (key: string, options: BacklogOptions) => (await import('../backlog')).showIssue(key, options));

  for (const [name, text, description] of DECISIONS) {
    const command = add(name, description).argument('<key>', "the issue's key");
    if (text) command.argument(text, 'your words');
    if (name === 'resume') command.alias('give-back');
    if (name === 'merge') command.option('--unreviewed', 'merge it even if its review or checks have not passed');
    command.action(async (key: string) =>
      (await import('../backlog')).decide(name, key, command.args.slice(1).join(' '), command.opts<BacklogOptions>()),
    );
  }
  add('end', 'cancel every open issue; their branches are kept').action(async (options: BacklogOptions) =>
    (await import('../backlog')).end(options),
  );
}

function termOf(command: Command): string {
  return `${[command.name(), ...command.aliases()].join('|')} ${command.usage().replace('[options]', '').trim()}`;
}
