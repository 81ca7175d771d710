// Workers' commits, in the editor's own diff editors.
import { basename } from 'node:path';
import * as vscode from 'vscode';
import type { FileChange } from '../../core/audit/trail';
import type { Target } from '../../core/board/board';
import { unitNamed } from '../../core/dispatch/fan-out/rules';
import { viewUnit, type AttemptView } from '../../core/dispatch/fan-out/view';
import { Refusal } from '../../core/errors';
import { printable } from '../../core/words';
import { git } from '../../io/git/git';
import { changesBetween } from '../../io/git/tree-diff';
import { plainText } from '../app';
import { pickOne } from '../pick';
import type { Project } from '../project';
import { revisionUri } from '../recovery/revisions';
import { dispatchOf, fanOutOf, type Chosen } from './choose';
import { PICKABLE, REPORT_SCHEME } from './contribution';

const { executeCommand } = vscode.commands;

/** Of an issue's branch, a fan-out's branch, an attempt, or a unit's accepted or latest attempt. */
export async function showChanges(chosen: Chosen): Promise<void> {
  const { project, target } = chosen;
  const dispatch = dispatchOf(chosen);
  // The diff would take the tab of a report in preview, and with it the links that decide.
  if (target.unit === undefined && vscode.window.activeTextEditor?.document.uri.scheme === REPORT_SCHEME)
    await executeCommand('workbench.action.keepEditor');
  if ('backlog' in dispatch) {
    const { base, issues } = dispatch.backlog;
    const head = issues.get(target.issue ?? '')?.head ?? nothingChanged();
    const from = await git(project.repository.root, ['merge-base', `refs/heads/${base}`, head]);
    return open(project, `${target.issue} against ${base}`, await changesBetween(project.repository, from, head));
  }
  if (target.unit === undefined) {
    const { plan, merged, counts } = dispatch.fanOut;
    const tip = merged?.commit ?? `refs/heads/${plan.branch}`;
    // Each accepted unit is one commit. The run's base will not do: that of a retry holds the earlier units.
    return open(project, plan.branch, await changesBetween(project.repository, `${tip}~${counts.accepted}`, tip));
  }
  const attempts = attemptsAt(chosen);
  const attempt =
    attempts.find((each) => (target.attempt ? each.number === target.attempt : each.chosen)) ??
    attempts.at(-1) ??
    nothingChanged();
  await open(project, `${target.unit} by ${attempt.worker}`, await changesOf(project, attempt));
}

/** One column for each attempt, all of the same file. */
export async function compareAttempts(run: Chosen): Promise<void> {
  const waiting = fanOutOf(run).units.filter(({ status }) => status === 'choosing');
  const unit =
    run.target.unit ??
    (await oneOf(
      'Which unit?',
      waiting.map(({ unit: { name } }) => name),
    ));
  if (unit === undefined) return;
  const { project } = run;
  const target = { run: run.target.run, unit };
  const attempts = attemptsAt({ project, target });
  const changes = await Promise.all(attempts.map((attempt) => changesOf(project, attempt)));
  const path = await oneOf('Compare which file?', [...new Set(changes.flat().map((change) => change.path))]);
  const any = changes.flat().find((change) => change.path === path);
  if (!any) return;
  for (const [at, { number, worker, outcome }] of attempts.entries()) {
    const [before, after] = sidesOf(
      project,
      changes[at]?.find((change) => change.path === path) ?? { ...any, after: any.before },
    );
    const fragment = `${outcome === 'passed' ? PICKABLE : ''}${JSON.stringify({ ...target, attempt: number })}`;
    const title = label(`${number}: ${worker}, ${outcome} (${basename(any.path)})`);
    await executeCommand('vscode.diff', before, after.with({ fragment }), title, {
      viewColumn: at + 1,
      preview: false,
    });
  }
}

export async function closeComparison({ run, unit }: Target): Promise<void> {
  const mark = JSON.stringify({ run, unit }).slice(0, -1);
  const { tabGroups } = vscode.window;
  const tabs = tabGroups.all.flatMap((group) => group.tabs);
  await tabGroups.close(
    tabs.filter(({ input }) => input instanceof vscode.TabInputTextDiff && input.modified.fragment.includes(mark)),
  );
}

async function open(project: Project, title: string, changes: readonly FileChange[]): Promise<void> {
  const [first = nothingChanged(), second] = changes;
  if (!second) return executeCommand('vscode.diff', ...sidesOf(project, first), label(title));
  const files = changes.map((change) => [project.uriOf(change.path), ...sidesOf(project, change)]);
  await executeCommand('vscode.changes', label(title), files);
}

/** Those that changed something. */
function attemptsAt(chosen: Chosen): AttemptView[] {
  const run = fanOutOf(chosen);
  return viewUnit(run, unitNamed(run, chosen.target.unit ?? ''), false).attempts.filter(({ commit }) => commit);
}

function changesOf({ repository }: Project, { commit = '' }: AttemptView): Promise<FileChange[]> {
  return changesBetween(repository, `${commit}^`, commit);
}

function sidesOf(project: Project, { path, before, after }: FileChange): [vscode.Uri, vscode.Uri] {
  return [revisionUri(project, path, { blob: before?.blob }), revisionUri(project, path, { blob: after?.blob })];
}

async function oneOf(question: string, names: readonly string[]): Promise<string | undefined> {
  return names.length > 1
    ? pickOne(
        question,
        names.map((name) => ({ label: name, value: name })),
      )
    : names[0];
}

function label(text: string): string {
  return plainText(printable(text));
}

function nothingChanged(): never {
  throw new Refusal('dispatch.no-changes', 'There are no changes to show.');
}
