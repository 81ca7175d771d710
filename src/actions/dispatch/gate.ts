import { existsSync } from 'node:fs';
import { rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import type { Attempt } from '../../core/dispatch/attempt';
import { labelled } from '../../core/dispatch/text';
import { messageOf } from '../../core/errors';
import type { RepoPath } from '../../core/ownership/repo-path';
import { firstLine, listOf, shellQuote } from '../../core/words';
import { runCheck } from '../../io/checks/run-check';
import { gitFields } from '../../io/git/git';
import type { Capture, Worktree } from '../../io/git/worktree';
import type { WorkerRequest } from '../../io/workers/driver';
import { runWorker } from '../../io/workers/run-worker';

export interface Assignment extends Omit<WorkerRequest, 'cwd' | 'readOnly'> {
  /** The lane. */
  readonly owns: (path: RepoPath) => boolean;
  /** An approved command. It is given `args` too. */
  readonly check?: string;
  readonly commitMessage: string;
  /** Called when the worker has finished, and its work is about to be judged. */
  readonly onFinished?: () => void;
}

/**
 * The one gate for every vendor. Work passes when the worker finished, changed something, changed nothing outside
 * its lane, and our own run of the check exits with 0. No branch moves.
 */
export async function attemptWork(worktree: Worktree, assignment: Assignment): Promise<Attempt> {
  const { check: command, args, env, timeoutMs, signal } = assignment;
  const { outcome, ...said } = await runWorker(await requestFor(worktree, assignment));
  if (outcome === 'cancelled' || outcome === 'quota-spent') return { ...said, outcome, changed: [] };
  const fail = (reason: string, more: Capture = { changed: [] }): Attempt => ({
    ...said,
    ...more,
    outcome: 'failed',
    reason,
  });
  if (outcome !== 'finished') return fail(`The worker failed. ${firstLine(said.message)}`);
  assignment.onFinished?.();
  // Whoever waits for this worker's place starts first.
  await setImmediate();

  let left: Left;
  try {
    left = await readWork(worktree, assignment);
  } catch (error) {
    signal?.throwIfAborted();
    if (!existsSync(worktree.path)) return fail('The worker deleted its worktree.');
    return fail(labelled('Its work could not be read', messageOf(error).trim()));
  }
  const { all, strays, work } = left;
  const strayed = (paths: readonly string[]): Attempt =>
    fail(`It changed files outside its lane: ${listOf(paths)}.`, all);
  if (!all.commit) return { ...fail('The worker changed nothing.'), idle: true };
  if (!work?.commit) return strayed(strays);
  if (!command) return { ...said, ...work, outcome: 'passed' };

  const result = await runCheck({ command, args, env, cwd: worktree.path, timeoutMs, signal });
  const ownStrays = strays.filter((path) => !existsSync(join(worktree.path, path)));
  if (ownStrays.length > 0 && result.outcome !== 'cancelled') return strayed(ownStrays);
  // The next worker to read this is in another worktree.
  const check = { ...result, output: result.output.replaceAll(`${worktree.path}/`, '') };
  if (check.outcome === 'passed' || check.outcome === 'cancelled') {
    return { ...said, ...work, check, outcome: check.outcome };
  }
  return { ...fail(check.outcome === 'failed' ? 'The check failed.' : 'The check timed out.', work), check };
}

interface Left {
  readonly all: Capture;
  /** The changed paths outside the lane. */
  readonly strays: readonly string[];
  /** What lies in the lane. Absent when the strays fail it whatever the check does. */
  readonly work?: Capture;
}

/**
 * New files outside the lane may be mere by-products of the check, as `__pycache__` is when a worker runs it and git
 * does not ignore that. They are deleted, and forgiven only if our own run of the check makes each one again.
 */
async function readWork(worktree: Worktree, { owns, check, commitMessage }: Assignment): Promise<Left> {
  const all = await worktree.capture(commitMessage);
  const strays = all.changed.filter((path) => !owns(path.normalize('NFC') as RepoPath));
  if (!all.commit || strays.length === 0) return { all, strays, work: all };
  if (!check) return { all, strays };
  const listAdded = ['diff-tree', '-r', '-z', '--name-only', '--diff-filter=A', worktree.base, all.commit, '--'];
  const added = new Set(await gitFields(worktree.path, listAdded));
  if (!strays.every((path) => added.has(path))) return { all, strays };
  for (const path of strays) await rm(join(worktree.path, path), { recursive: true });
  return { all, strays, work: await worktree.capture(commitMessage) };
}

/** An agent may run the check itself. As a script, it is one plain command that every vendor's rules can allow. */
async function requestFor({ path }: Worktree, assignment: Assignment): Promise<WorkerRequest> {
  const { worker, prompt, check, args = [], env = {}, allow = [] } = assignment;
  if (!check || worker.tool === 'command') return { ...assignment, cwd: path };
  const script = `${path}.check.sh`;
  const variables = Object.entries(env).map(([name, value = '']) => `export ${name}=${shellQuote(value)}`);
  const lines = [`cd ${shellQuote(path)} || exit`, ...variables, `set -- ${args.map(shellQuote).join(' ')}`, check];
  await writeFile(script, `${lines.join('\n')}\n`);
  const run = `sh ${shellQuote(script)}`;
  const advice = `A check decides whether your work is accepted. Run it with exactly this command: ${run}`;
  return { ...assignment, cwd: path, allow: [...allow, run], prompt: `${prompt}\n\n${advice}` };
}
