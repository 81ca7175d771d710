import { rosterOf, type Teammate } from '../../core/team/roster';
import type { Team, TeamHome } from '../../core/team/team';
import { homeOf, keyOf, leadOf } from '../../io/claude/host';
import { claudeConfigDir, listTeams, readTeam } from '../../io/claude/teams';
import { pathIn } from '../../io/git/place';
import type { Store } from '../../io/journal/store';
import { isAlive } from '../../io/processes';

export interface TeamHere {
  readonly key: string;
  readonly team: Team & { readonly home: TeamHome };
  readonly leadAlive: boolean;
  readonly roster: readonly Teammate[];
}

export function rosterNow(store: Store, key: string): Teammate[] {
  return rosterFor(store.team(key).read());
}

/**
 * The teams of this work tree: the active run's first, then any other whose lead is alive, with our plugin or not, and
 * last those of which only teammates in panes are left.
 */
export function teamsHere(store: Store): TeamHere[] {
  const known = store.desk.read().teams;
  const run = store.activeRun();
  const leading = run?.lead?.team;
  const listed = listTeams(claudeConfigDir());
  const strangers = listed.filter(
    (team) =>
      !known.has(keyOf(team)) &&
      team.teammates.length > 0 &&
      isAlive(leadOf(team)) &&
      pathIn(store.repository, team.cwd || '/') !== undefined,
  );
  const homes = new Map(strangers.map((team) => [keyOf(team), homeOf(team, false)]));
  const alive = [...known].filter(([, lead]) => isAlive(lead)).map(([key]) => key);
  // The desk knows every conversation there ever was, and reading each one's journal would slow every board.
  const inPanes = listed.filter(({ teammates }) => teammates.some(({ pane }) => pane !== undefined)).map(keyOf);
  const survived = [...(run?.teams ?? []), ...inPanes.filter((key) => known.has(key))].filter((key) =>
    [...store.team(key).read().members.values()].some(
      ({ turn, process }) => turn !== 'stopped' && process !== undefined && isAlive(process),
    ),
  );
  const keys = new Set([...(leading === undefined ? [] : [leading]), ...alive, ...homes.keys(), ...survived]);
  return [...keys].flatMap((key) => {
    const stored = store.team(key).read();
    const home = stored.home ?? homes.get(key);
    if (!home) return [];
    const team = { ...stored, home };
    return { key, team, leadAlive: isAlive(home.lead), roster: rosterFor(team) };
  });
}

/** Makes a team known in this work tree. */
export function openTeam(store: Store, key: string, home: TeamHome): void {
  const isKnown = (known?: TeamHome): boolean => known?.name === home.name && (known.guarded || !home.guarded);
  store.team(key).decide((team) => (isKnown(team.home) ? [] : [{ type: 'opened', home }]));
  store.desk.decide(({ teams }) => (teams.has(key) ? [] : [{ type: 'team-seen', team: key, lead: home.lead }]));
}

function rosterFor(team: Team): Teammate[] {
  return rosterOf(team, (team.home && readTeam(team.home)?.teammates) ?? [], isAlive, Date.now());
}
