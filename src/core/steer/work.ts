// What a run changed, divided into the commits that it offers.
import type { FileChange } from '../audit/trail';
import type { RepoPath } from '../ownership/repo-path';
import { inDependencyOrder } from '../plan/graph';
import { streamOfPath } from '../run/holders';
import { progressOf, type Run } from '../run/state';
import { isDone } from '../run/streams';
import { count, listOf } from '../words';

export interface Change extends FileChange {
  /** As git spells it, which may not be NFC. */
  readonly name: string;
  /** Lines. A binary file has none. */
  readonly added: number;
  readonly removed: number;
}

export interface WorkFile extends Change {
  readonly committed: boolean;
  /** It holds a change of the person's, so it is committed only with their say. */
  readonly persons: boolean;
}

export interface Part {
  readonly name: string;
  /** Absent for the files of no stream. */
  readonly owner?: string;
  readonly done: boolean;
  readonly message: string;
  readonly files: readonly WorkFile[];
}

export interface Commit {
  readonly part: string;
  readonly message: string;
  readonly files: readonly WorkFile[];
}

const SHARED = 'Shared files';

/** A part for each stream, dependencies first, and one for all other files. Those that changed nothing are left out. */
export function divideWork(run: Run, files: readonly WorkFile[]): Part[] {
  const streamOf = new Map(files.map((file) => [file, streamOfPath(run, file.path)]));
  const part = (stream?: string): Pick<Part, 'name' | 'message' | 'files'> => {
    const summary = stream === undefined ? undefined : progressOf(run, stream).handOff?.summary;
    return {
      name: stream ?? SHARED,
      message: [`${run.plan.title}: ${stream ?? SHARED}`, summary].filter(Boolean).join('\n\n'),
      files: files.filter((file) => streamOf.get(file) === stream),
    };
  };
  return [
    ...inDependencyOrder(run.plan.streams).map(({ name, owner }) => ({
      ...part(name),
      owner,
      done: isDone(run, name),
    })),
    { ...part(), done: true },
  ].filter((each) => each.files.length > 0);
}

/** `allowed` are the person's files that they want committed too. */
export function commitsFor(parts: readonly Part[], allowed: readonly RepoPath[] = []): Commit[] {
  return parts
    .map(({ name, message, files }) => ({
      part: name,
      message,
      files: files.filter(({ path, committed, persons }) => !committed && (!persons || allowed.includes(path))),
    }))
    .filter(({ files }) => files.length > 0);
}

/** The files that wait for the person's say. */
export function personsFiles(parts: readonly Part[]): RepoPath[] {
  return parts.flatMap(({ files }) => files.filter((file) => file.persons && !file.committed).map(({ path }) => path));
}

/** "2 files, +10 −3". */
export function sizeOf(files: readonly Change[]): string {
  const total = (side: 'added' | 'removed'): number => files.reduce((sum, file) => sum + file[side], 0);
  return `${count(files.length, 'file')}, +${total('added')} −${total('removed')}`;
}

export function leftInSubmodules(paths: readonly RepoPath[]): string {
  return `Inside a submodule, so for you to commit there: ${listOf(paths, 30)}.`;
}
