// Makes a new plan file, from the repository or from text that the person already has.
import * as vscode from 'vscode';
import { draftFromRepository } from '../../actions/authoring/draft';
import { savePlan } from '../../actions/authoring/save';
import { Refusal } from '../../core/errors';
import type { Split } from '../../core/plan/draft/pieces';
import { importPlan as importText, unreadNotice, type ImportedPlan } from '../../core/plan/import/import-plan';
import { LIMITS } from '../../core/plan/limits';
import { count } from '../../core/words';
import { readText } from '../../io/files/text';
import type { App } from '../app';
import { inform } from '../steer/dialogs';
import { pickOne } from '../pick';
import type { Project } from '../project';

export async function newPlan(app: App): Promise<void> {
  const project = await app.projects.pick();
  if (!project) return;
  const goal = await vscode.window.showInputBox({
    title: 'Draft Plan',
    prompt: 'Describe the goal. The lanes are drafted from the files here, with no model.',
    ignoreFocusOut: true,
  });
  if (goal === undefined) return;
  const by = await pickOne<Split>('How should the work be split?', [
    { label: 'By module', description: 'a feature with its tests', value: 'module' },
    { label: 'By directory', description: 'the largest folders', value: 'directory' },
    { label: 'By layer', description: 'interface, server, data, tests', value: 'layer' },
  ]);
  const sizes = [3, 2, 4, 5].map((value) => ({ label: count(value, 'teammate'), value }));
  const size = by && (await pickOne('How large a team?', sizes));
  if (!by || !size) return;
  const draft = await draftFromRepository(project.repository, { goal, by, size });
  await open(project, draft);
  if (draft.streams.length >= size) return;
  inform(`By ${by}, this repository splits into only ${count(draft.streams.length, 'stream')}.`);
}

/** From the Explorer's menu it is given the file. Otherwise it asks where the text is. */
export async function importPlan(app: App, file?: unknown): Promise<void> {
  const read = file instanceof vscode.Uri ? () => readText(file.fsPath, LIMITS.planBytes) : await pickSource();
  const text = await read?.();
  if (text !== undefined) await importFrom(app, text);
}

export async function importSelection(app: App): Promise<void> {
  const editor = vscode.window.activeTextEditor;
  if (editor) await importFrom(app, editor.document.getText(editor.selection), editor.selection.start.line);
}

type Reader = () => string | PromiseLike<string | undefined>;

function pickSource(): Promise<Reader | undefined> {
  const document = vscode.window.activeTextEditor?.document;
  const name = document && vscode.workspace.asRelativePath(document.uri);
  const browse = async (): Promise<string | undefined> => {
    const [file] = (await vscode.window.showOpenDialog({ openLabel: 'Import' })) ?? [];
    return file && readText(file.fsPath, LIMITS.planBytes);
  };
  return pickOne<Reader>('Import an ownership table, list, folder tree or spawn prompt from', [
    { label: 'The clipboard', value: () => vscode.env.clipboard.readText() },
    ...(document ? [{ label: 'This file', description: name, value: () => document.getText() }] : []),
    { label: 'Another file…', value: browse },
  ]);
}

async function importFrom(app: App, text: string, linesBefore = 0): Promise<void> {
  const imported = importText(text);
  if (!imported.ok) {
    const advice = 'For free prose, use /teamlane:import in Claude Code.';
    throw new Refusal('import.nothing', `Nothing in that text gives paths to a teammate. ${advice}`);
  }
  const project = await app.projects.pick();
  if (!project) return;
  await open(project, imported);
  if (imported.unplaced.length > 0) void offerUnplaced(app, imported, linesBefore);
  if (imported.unread.length > 0) inform(unreadNotice(imported.unread.map((line) => line + linesBefore)));
}

async function offerUnplaced({ log }: App, { unplaced }: ImportedPlan, linesBefore: number): Promise<void> {
  for (const { line, reason, text } of unplaced) log.warn(`Line ${line + linesBefore}: not placed, ${reason}: ${text}`);
  const message = `${count(unplaced.length, 'line')} could not be placed in the plan.`;
  if (await vscode.window.showWarningMessage(message, 'Show Lines')) log.show();
}

async function open(project: Project, plan: { title: string; plan: string }): Promise<void> {
  const file = vscode.Uri.file(savePlan(project.repository, plan));
  await vscode.window.showTextDocument(project.uriOf(project.pathOf(file) ?? file.fsPath), { preview: false });
}
