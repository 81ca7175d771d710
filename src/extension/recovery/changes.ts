import * as vscode from 'vscode';
import type { FileChange } from '../../core/audit/trail';
import { LEAD, type Stream } from '../../core/plan/model';
import { holderOf, keeperOf } from '../../core/run/holders';
import { changesOf } from '../../core/run/completion';
import { requireStream } from '../../core/run/streams';
import { snapshotTree } from '../../io/git/checkpoint';
import { changesBetween } from '../../io/git/tree-diff';
import type { App } from '../app';
import { inform } from '../steer/dialogs';
import { pickOne } from '../pick';
import type { Project } from '../project';
import { chooseRun } from '../sidebar/choose';
import type { Subject } from '../subject';
import { revisionUri } from './revisions';

/** A stream's or a member's changed files, as diffs against the baseline. */
export async function showChanges(app: App, subject?: Subject): Promise<void> {
  const project = (await chooseRun(app, subject))?.project;
  if (!project) return;
  const { member } = subject ?? {};
  const stream = member ? undefined : await chooseStream(project, subject);
  const name = member?.name ?? stream?.name;
  if (name === undefined) return;
  const run = project.store.requireRun();
  const keeper = member?.name === LEAD ? LEAD : member?.owner;
  const all = await changesBetween(project.repository, run.baseline.checkpoint, await snapshotTree(project.repository));
  const changes = all.filter(({ path }) =>
    stream
      ? changesOf(run, stream, [path]).length > 0
      : keeper !== undefined && keeperOf(run, holderOf(run, path)) === keeper,
  );
  if (changes.length > 0) return showDiffs(project, `Changes of ${name}`, changes, 'after');
  inform(`No file of ${name} has changed since the plan was approved.`);
}

export async function chooseStream(project: Project, subject?: Subject): Promise<Stream | undefined> {
  const { plan } = project.store.requireRun();
  if (subject?.stream) return requireStream(plan, subject.stream.name);
  return pickOne(
    'Which stream?',
    plan.streams.map((value) => ({ label: value.name, description: value.owner, value })),
  );
}

/** `onDisk` is the side that is the file as it is now, and can be edited. */
export async function showDiffs(
  project: Project,
  title: string,
  changes: readonly FileChange[],
  onDisk: 'before' | 'after',
): Promise<void> {
  const rows = changes.map((change) => {
    const { path } = change;
    const uriOf = (side: 'before' | 'after'): vscode.Uri =>
      side === onDisk && change[side] ? project.uriOf(path) : revisionUri(project, path, { blob: change[side]?.blob });
    return [project.uriOf(path), uriOf('before'), uriOf('after')] as const;
  });
  const [only, ...more] = rows;
  if (only && more.length === 0) await vscode.commands.executeCommand('vscode.diff', only[1], only[2], title);
  else await vscode.commands.executeCommand('vscode.changes', title, rows);
}
