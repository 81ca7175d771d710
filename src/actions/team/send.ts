import { BadInput, Refusal } from '../../core/errors';
import { LEAD } from '../../core/plan/model';
import { ownersOf } from '../../core/run/streams';
import { runningAs } from '../../core/team/roster';
import { MESSAGE_LIMIT_BYTES, type Message } from '../../core/team/team';
import { listOf } from '../../core/words';
import { TEAM_LEAD } from '../../io/claude/teams';
import type { Store } from '../../io/journal/store';
import { send } from './messages';
import { openTeam, teamsHere, type TeamHere } from './roster';

export const EVERYONE = Symbol('everyone');

/** Sends the person's words to a teammate, an owner, the lead or everyone. `team` is a key, where it matters. */
export async function sendAsPerson(
  store: Store,
  to: string | typeof EVERYONE,
  text: string,
  team?: string,
): Promise<Message[]> {
  if (text.trim() === '') throw new BadInput('message.empty', 'The message is empty.');
  if (Buffer.byteLength(text) > MESSAGE_LIMIT_BYTES) {
    throw new BadInput(
      'message.too-long',
      'The message is over the limit of 64 KB. Put it in a file, and send the path.',
    );
  }
  const teams = teamsHere(store).filter(({ key }) => team === undefined || key === team);
  const [first] = teams;
  if (!first) throw new Refusal('team.none', 'No team is running in this work tree. Start one with "teamlane start".');
  const recipients = to === EVERYONE ? everyoneIn(first) : [recipientNamed(store, teams, to === TEAM_LEAD ? LEAD : to)];
  const sent: Message[] = [];
  for (const { here, name, why } of recipients) {
    openTeam(store, here.key, here.team.home);
    sent.push(await send(store, here.key, { from: 'person', to: name, text }, why));
  }
  return sent;
}

interface Recipient {
  readonly here: TeamHere;
  readonly name: string;
  /** Why it cannot be reached. */
  readonly why?: string;
}

function everyoneIn(here: TeamHere): Recipient[] {
  const running = here.roster.filter(({ presence }) => presence === 'running');
  return [...running.map(({ name }) => ({ here, name })), leadOf(here)];
}

function leadOf(here: TeamHere): Recipient {
  return { here, name: LEAD, why: here.leadAlive ? undefined : "The lead's Claude Code has exited." };
}

function recipientNamed(store: Store, teams: readonly TeamHere[], name: string): Recipient {
  const run = store.activeRun();
  // A teammate that outlived its lead must not get what is meant for its namesake in a later team.
  for (const here of teams.filter(({ leadAlive }, index) => leadAlive || index === 0)) {
    const running = runningAs(here.roster, name);
    if (name === LEAD || running) return running ? { here, name: running.name } : leadOf(here);
  }
  for (const here of teams) {
    const left = here.roster.find((each) => each.name === name);
    if (left?.presence === 'running') return { here, name };
    if (left) return { here, name, why: left.presence === 'stopped' ? `${name} has shut down.` : `${name} is gone.` };
    const awaited = run?.lead?.team === here.key && ownersOf(run.plan).includes(name);
    if (awaited) return { ...leadOf(here), name };
  }
  const names = listOf([LEAD, ...teams.flatMap(({ roster }) => roster.map((each) => each.name))]);
  throw new Refusal('team.unknown-name', `Nobody here is called ${name}. You can write to ${names}.`);
}
