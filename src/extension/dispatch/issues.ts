// What the person decides about an issue.
import * as vscode from 'vscode';
import { BacklogRun } from '../../actions/backlog/backlog-run';
import * as decisions from '../../actions/backlog/decisions';
import { branchOf } from '../../core/dispatch/backlog/model';
import { needsOfDispatch } from '../../core/dispatch/rows/needs';
import { clip } from '../../core/dispatch/text';
import { oneLine, printable, shortened } from '../../core/words';
import { plainText } from '../app';
import { confirm } from '../steer/dialogs';
import { dispatchOf, type Chosen } from './choose';
import { runPlan } from './run';

const DIALOG_CHARACTERS = 1200;
const QUESTION_CHARACTERS = 300;

export async function comment(chosen: Chosen): Promise<void> {
  const { run, key } = issueOf(chosen);
  const held = run.issue(key).hold !== undefined;
  const text = await ask(
    `Comment on ${key}`,
    held ? 'No worker reads it until you resume the issue' : 'Its workers read it from their next step on',
  );
  if (text) decisions.commentOnIssue(run, key, text);
}

export function stop(chosen: Chosen): void {
  const { run, key } = issueOf(chosen);
  decisions.stopIssue(run, key);
}

export async function take(chosen: Chosen): Promise<void> {
  const { run, key } = issueOf(chosen);
  const place = await decisions.takeIssue(run, key);
  const text = plainText(`Commit on ${branchOf(key)} in ${place}, then Resume.`);
  if (await vscode.window.showInformationMessage(text, 'Open in New Window'))
    await vscode.commands.executeCommand('vscode.openFolder', vscode.Uri.file(place), { forceNewWindow: true });
}

export async function resume(chosen: Chosen, prompt: string): Promise<void> {
  const { run, key } = issueOf(chosen);
  const { hold } = run.issue(key);
  const question =
    hold?.state === 'blocked' && plainText(printable(shortened(oneLine(hold.text), QUESTION_CHARACTERS)));
  const advice = await ask(`Give ${key} back to the workers`, question || prompt, question ? prompt : undefined);
  if (advice === undefined) return;
  await decisions.resumeIssue(run, key, advice);
  await offerToRun(chosen);
}

export async function merge(chosen: Chosen): Promise<void> {
  const { run, key } = issueOf(chosen);
  const { hold } = run.issue(key);
  const unreviewed = hold?.state !== 'in-review';
  const detail = unreviewed
    ? 'It has not passed its review and checks.'
    : printable(clip(hold.text, DIALOG_CHARACTERS));
  if (!(await confirm(`Merge ${key} into ${run.backlog.base}?`, detail, unreviewed ? 'Merge Unreviewed' : 'Merge')))
    return;
  // If the base has moved, the checks run again first, which may take minutes.
  const title = plainText(`${unreviewed ? 'Merging' : 'Checking and merging'} ${key}…`);
  await vscode.window.withProgress({ location: vscode.ProgressLocation.Notification, title }, () =>
    decisions.mergeIssue(run, key, { unreviewed }),
  );
  await offerToRun(chosen);
}

export async function close(chosen: Chosen, as: 'finished' | 'cancelled'): Promise<void> {
  const { run, key } = issueOf(chosen);
  const verb = as === 'finished' ? 'Finish' : 'Cancel';
  const kept = run.issue(key).head ? `, and ${branchOf(key)} stays` : '';
  if (!(await confirm(`${verb} ${key}?`, `It is closed for good. Nothing is merged${kept}.`, `${verb} Issue`))) return;
  decisions.closeIssue(run, key, as);
  await offerToRun(chosen);
}

/** A run spends tokens on every issue that is ready, so a decision about one does not start it unasked. */
async function offerToRun(chosen: Chosen): Promise<void> {
  if (!needsOfDispatch(dispatchOf(chosen)).some(({ kind }) => kind === 'run')) return;
  if (await vscode.window.showInformationMessage('Work is ready, and the backlog is not running.', 'Run Plan'))
    await runPlan(chosen);
}

function ask(title: string, prompt: string, placeHolder?: string): Thenable<string | undefined> {
  return vscode.window.showInputBox({ title: plainText(title), prompt, placeHolder, ignoreFocusOut: true });
}

function issueOf({ project, target }: Chosen): { run: BacklogRun; key: string } {
  return { run: new BacklogRun(project.repository, target.run), key: target.issue ?? '' };
}
