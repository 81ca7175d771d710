import * as vscode from 'vscode';
import { readDispatch } from '../../actions/board/dispatches';
import { readRecord } from '../../actions/history/record';
import { readReport } from '../../actions/history/report';
import { deleteRun, describeRun, listRuns, requireEntry, requireFeature } from '../../actions/history/runs';
import { isRetriable } from '../../core/dispatch/rows/links';
import { historyText } from '../../core/report/markdown';
import type { App } from '../app';
import { COMMANDS } from '../dispatch/contribution';
import { pickOne } from '../pick';
import type { Project } from '../project';
import { confirm, inform, showMarkdown } from './dialogs';

export async function showHistory(app: App): Promise<void> {
  const project = await app.projects.pick();
  if (!project) return;
  const { store } = project;
  const runs = listRuns(store);
  if (runs.length === 0) return inform('Nothing has been run in this repository yet.');
  const choices = runs.map((value) => ({ label: value.title, description: describeRun(value), value }));
  const run = await pickOne('Which run?', choices);
  if (!run) return;

  const showRecord = async (): Promise<void> =>
    showMarkdown(`${historyText(await readRecord(store, requireFeature(store, run.id)))}\n`);
  const showReport = async (): Promise<void> =>
    showMarkdown(`${(await readReport(store, requireEntry(store, run.id))).markdown}\n`);
  const remove = async (): Promise<void> => {
    const detail = 'Its records and checkpoints go for good. Files, commits and branches stay.';
    if (await confirm(`Delete the run "${run.title}"?`, detail, 'Delete')) await deleteRun(store, run.id);
  };
  const record = { label: 'Show Record', description: 'Plan, decisions, tasks, messages and cost', value: showRecord };
  const actions = [
    ...(run.kind === 'feature' ? [record] : []),
    ...(run.kind === 'fan-out' || run.kind === 'backlog' ? dispatchActions(project, run.id) : []),
    { label: 'Show Pull Request Text', value: showReport },
    ...(run.outcome === 'active' ? [] : [{ label: 'Delete…', value: remove }]),
  ];
  await (
    await pickOne(run.title, actions)
  )?.();
}

/** A fan-out or backlog leaves its view when it ends, so these are the way back to it. */
function dispatchActions(project: Project, run: string): { label: string; value: () => Promise<void> }[] {
  const dispatch = readDispatch(project.store, run);
  const retriable = dispatch && isRetriable(dispatch, project.store.desk.read());
  return (['showDispatchReport', ...(retriable ? (['retryUnits'] as const) : [])] as const).map((id) => ({
    label: COMMANDS[id].title,
    value: async () => vscode.commands.executeCommand(`teamlane.${id}`, { project, row: { target: { run } } }),
  }));
}
