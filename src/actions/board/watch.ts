import { basename, dirname, resolve } from 'node:path';
import type { Board } from '../../core/board/board';
import { buildBoard } from '../../core/board/build';
import type { BoardFacts } from '../../core/board/facts';
import type { ProcessId } from '../../core/process-id';
import { hasAsked } from '../../core/team/activity';
import { inboxFolder } from '../../io/claude/inbox';
import { sessionFile } from '../../io/claude/session';
import { tasksFolder } from '../../io/claude/tasks';
import { claudeConfigDir, entriesOf, teamFolder, teamsFolder } from '../../io/claude/teams';
import { FolderWatch, type WatchTarget } from '../../io/files/watch';
import { headFile } from '../../io/git/head';
import type { Store } from '../../io/journal/store';
import { changedSinceVerified, gatherBoardFacts, loadDispatchRules } from './read';

/** A process that dies changes no file, so processes are looked in on after a change, and while anyone is at work. */
const LOOK_IN_MS = 2000;
/** How often a silent teammate's minutes are counted. */
const RECOUNT_MS = 30_000;
/** The first change is drawn at once. In a burst, each drawing is followed by a rest this many times as long. */
const REST = 4;
const LONGEST_REST_MS = 200;
const STALE_CHECK_MS = 1000;

export interface BoardListener {
  onBoard(board: Board, facts: BoardFacts): void;
  /** The last board still stands. */
  onError(error: unknown): void;
}

/** Keeps a board current. It only draws: nothing is decided here, so any number may run. */
export class BoardWatch {
  private readonly folders = new FolderWatch(() => this.soon());
  private following = false;
  private stale = false;
  private restsUntil = 0;
  private disposed = false;
  private readonly timers: Partial<Record<'burst' | 'lookIn' | 'stale', NodeJS.Timeout>> = {};

  /** `mayRunGit` is false in a repository that is not trusted: its settings can make git start any program. */
  constructor(
    private readonly store: Store,
    private readonly listener: BoardListener,
    private readonly mayRunGit: () => boolean = () => true,
  ) {}

  /** Call it once to begin, and for a change that no watched file shows, such as a closed terminal. */
  refresh(): void {
    if (this.disposed) return;
    const start = performance.now();
    try {
      const loading = loadDispatchRules(this.store);
      if (loading)
        return void loading.then(
          () => this.refresh(),
          (error: unknown) => this.listener.onError(error),
        );
      const facts = gatherBoardFacts(this.store, this.stale);
      this.follow(facts);
      const board = buildBoard(facts);
      this.lookIn(facts, isBusy(board) || schedulersIn(facts).length > 0);
      if (facts.held?.run.verification?.ok) this.treeChanged();
      else this.stale = false;
      this.listener.onBoard(board, facts);
    } catch (error) {
      if (!this.following) this.folders.follow([{ folder: dirname(this.store.desk.file) }]);
      this.listener.onError(error);
    }
    const end = performance.now();
    this.restsUntil = end + Math.min(REST * (end - start), LONGEST_REST_MS);
  }

  /** Says that files of the work tree may have changed, which makes a verified run stale. */
  treeChanged(): void {
    if (this.disposed || !this.mayRunGit()) return;
    this.timers.stale ??= setTimeout(() => {
      this.timers.stale = undefined;
      changedSinceVerified(this.store).then(
        (stale) => {
          if (stale === this.stale) return;
          this.stale = stale;
          this.refresh();
        },
        (error: unknown) => this.listener.onError(error),
      );
    }, STALE_CHECK_MS);
  }

  dispose(): void {
    this.disposed = true;
    this.folders.dispose();
    Object.values(this.timers).forEach(clearTimeout);
  }

  private soon(): void {
    const wait = this.restsUntil - performance.now();
    if (wait <= 0) return this.refresh();
    this.timers.burst ??= setTimeout(() => {
      this.timers.burst = undefined;
      this.refresh();
    }, wait);
  }

  private lookIn(facts: BoardFacts, busy: boolean): void {
    clearInterval(this.timers.lookIn);
    const living = [...livingIn(facts), ...schedulersIn(facts)];
    if (living.length === 0) return;
    this.timers.lookIn = setInterval(() => {
      const age = Date.now() - facts.now;
      if (!busy && age > 2 * LOOK_IN_MS) clearInterval(this.timers.lookIn);
      if (!living.every(facts.isAlive) || (busy && age > RECOUNT_MS)) this.refresh();
    }, LOOK_IN_MS);
  }

  private follow({ held, teams, dispatches = [] }: BoardFacts): void {
    const { store } = this;
    const configDir = claudeConfigDir();
    const plan = held && resolve(store.repository.root, held.run.path);
    const targets: WatchTarget[] = [
      oneFile(store.desk.file),
      { folder: teamsFolder(configDir) },
      ...entriesOf(teamsFolder(configDir)).map((name) => ({
        folder: teamFolder({ configDir, name }),
        only: 'config.json',
      })),
      ...(held ? [{ folder: store.runFolder(held.run.id) }, oneFile(headFile(store.repository.gitDir))] : []),
      ...dispatches.map(({ entry }) => ({ folder: store.runFolder(entry.id) })),
      ...(plan ? [oneFile(plan)] : []),
      ...teams.flatMap(({ key, team: { home } }) =>
        [store.teamFolder(key), ...(home ? [teamFolder(home), inboxFolder(home), tasksFolder(home)] : [])].map(
          (folder) => ({ folder }),
        ),
      ),
      ...teams.flatMap(({ team: { home }, activity }) =>
        home && hasAsked(activity) ? oneFile(sessionFile(home)) : [],
      ),
    ];
    this.folders.follow(targets);
    this.following = true;
  }
}

function oneFile(file: string): WatchTarget {
  return { folder: dirname(file), only: basename(file) };
}

function isBusy({ teams }: Board): boolean {
  return teams.some(({ members }) => members.some(({ state }) => state === 'working' || state === 'permission'));
}

function schedulersIn({ dispatches = [] }: BoardFacts): ProcessId[] {
  return dispatches.flatMap(({ scheduler }) => scheduler ?? []);
}

/** The processes that the board takes to be alive. */
function livingIn({ held, teams, isAlive }: BoardFacts): ProcessId[] {
  const members = teams.flatMap(({ team, roster, leadAlive }) => [
    leadAlive ? team.home?.lead : undefined,
    ...roster.map(({ presence, member }) => (presence === 'running' ? member?.process : undefined)),
  ]);
  const guard = held?.run.guard && isAlive(held.run.guard) ? held.run.guard : undefined;
  return [...members, guard].filter((each) => each !== undefined);
}
