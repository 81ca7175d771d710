// What a run's audits have seen so far. Each one starts where the last left off.
import type { Ledger } from '../ledger';
import { isWithin, type RepoPath } from '../ownership/repo-path';
import type { Run } from '../run/state';
import type { Author } from './attribute';
import type { Call } from './calls';

export const SUBMODULE_MODE = '160000';

/** A file in a git tree. */
export interface Version {
  readonly mode: string;
  readonly blob: string;
}

/** A side is absent where there is no file. */
export interface FileChange {
  readonly path: RepoPath;
  /** The path as git and the disk spell it, which need not be in NFC. */
  readonly file: string;
  readonly before?: Version;
  readonly after?: Version;
}

/** A file's latest change. */
export interface Mark {
  readonly path: RepoPath;
  readonly author: Author;
  /** When its open violation began, and what it held before. */
  readonly violated?: { readonly since: number; readonly file: string; readonly rightful?: Version };
}

export interface Sweep {
  /** When the work tree was pictured. */
  readonly at: number;
  readonly tree: string;
  /** The checkpoint that the run's changes were counted from. */
  readonly baseline: string;
  /** How far each log was read, and its calls that could still write. */
  readonly logs: Readonly<Record<string, { readonly offset: number; readonly calls: readonly Call[] }>>;
  /** The audits' latest checkpoint, and when the first that it replaced was made. */
  readonly checkpoint?: { readonly ref: string; readonly since: number };
}

export interface Trail {
  last?: Sweep;
  readonly marks: Map<RepoPath, Mark>;
}

export const TRAIL_LEDGER: Ledger<Trail, { sweep: Sweep; marks: readonly Mark[] }> = {
  kind: 'audit',
  initial: () => ({ marks: new Map() }),
  apply(trail, { sweep, marks }) {
    trail.last = sweep;
    for (const mark of marks) trail.marks.set(mark.path, mark);
  },
};

/** The last sweep or, before the first and after the baseline has moved, the baseline as one. */
export function startingPoint({ last }: Trail, run: Run): Sweep {
  const { checkpoint } = run.baseline;
  if (last?.baseline === checkpoint) return last;
  const at = run.history.findLast(({ event }) => event.type === 'baseline-moved')?.at ?? run.approvedAt;
  return { at, tree: checkpoint, baseline: checkpoint, logs: last?.logs ?? {} };
}

/** Whether the file's latest change is, or may be, the person's. */
export function mayBePersons({ marks }: Trail, run: Run, path: RepoPath): boolean {
  const author = marks.get(path)?.author;
  // Git lists a submodule, and not the files in it.
  if (author === undefined) return run.baseline.uncommitted.some((each) => isWithin(path, each));
  return author === 'stray' ? run.violations.get(path)?.by === null : author !== 'team';
}

export function isSubmodule({ before, after }: Pick<FileChange, 'before' | 'after'>): boolean {
  return before?.mode === SUBMODULE_MODE || after?.mode === SUBMODULE_MODE;
}

/** The path whose holder may make a change. A submodule goes with the files in it. */
export function heldPath(change: Omit<FileChange, 'file'>): RepoPath {
  return isSubmodule(change) ? (`${change.path}/_` as RepoPath) : change.path;
}

export function sameVersion(one: Version | undefined, other: Version | undefined): boolean {
  return one?.blob === other?.blob && one?.mode === other?.mode;
}
