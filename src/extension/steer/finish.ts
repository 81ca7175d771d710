import * as vscode from 'vscode';
import { readRecord } from '../../actions/history/record';
import { finishRun } from '../../actions/run/steer';
import { makeCommits, readWork, type Work } from '../../actions/steer/work';
import { dotted } from '../../core/board/row';
import type { RepoPath } from '../../core/ownership/repo-path';
import { pullRequestText } from '../../core/report/markdown';
import { commitsFor, leftInSubmodules, personsFiles, sizeOf, type Part } from '../../core/steer/work';
import { count, listOf } from '../../core/words';
import { plainText, type App } from '../app';
import type { Project } from '../project';
import { showDiffs } from '../recovery/changes';
import { chooseRun } from '../sidebar/choose';
import type { Subject } from '../subject';
import { confirm, inform, showMarkdown, whileBusy } from './dialogs';

type Ending = 'commit' | 'finish' | 'abandon';

/** Shows the work, and ends the run as the person chooses. If a commit fails the run goes on, so the team can fix it. */
export async function finish(app: App, subject?: Subject): Promise<void> {
  const { project, run: view } = (await chooseRun(app, subject)) ?? {};
  if (!project || !view) return;
  const { store } = project;
  const work = await whileBusy(() => readWork(store, store.requireRun()));
  const open = view.streams.filter(({ state }) => state !== 'done').map(({ name }) => name);
  const standing =
    open.length > 0
      ? `Not done: ${listOf(open)}.`
      : `All streams are done, ${view.verification === 'passed' ? 'and' : 'but not'} verified.`;
  const ending = await chooseEnding(project, work, standing);
  if (ending === undefined) return;
  if (ending === 'abandon') return abandon(app, { project });

  const allowed = ending === 'commit' ? await allowPersonsFiles(personsFiles(work.parts)) : [];
  if (!allowed) return;
  const commits = ending === 'commit' ? commitsFor(work.parts, allowed) : [];
  await whileBusy(() => makeCommits(store, work, commits));
  const record = await readRecord(store, work.run);
  await finishRun(store, 'finished');
  await showMarkdown(`${pullRequestText(record)}\n`);
  const made = commits.length > 0 ? `, in ${count(commits.length, 'commit')}` : '';
  inform(`"${view.title}" is finished${made}. Here is the text for its pull request.`);
  if (work.inSubmodules.length > 0) inform(leftInSubmodules(work.inSubmodules));
}

/** Needs no board, so that even a run whose journal is damaged can be ended. */
export async function abandon(app: App, subject?: Subject): Promise<void> {
  const project = subject?.project ?? (await app.projects.pick(({ board }) => board.run !== null));
  const detail = 'Its lanes stop applying. The files stay as they are, and nothing is committed.';
  if (project && (await confirm('Abandon the run?', detail, 'Abandon'))) await finishRun(project.store, 'abandoned');
}

async function chooseEnding(project: Project, { run, parts }: Work, standing: string): Promise<Ending | undefined> {
  const commits = commitsFor(parts, personsFiles(parts)).length;
  const items: (vscode.QuickPickItem & { ending?: Ending; part?: Part })[] = [
    { label: 'Changes', kind: vscode.QuickPickItemKind.Separator },
    ...parts.map((part) => ({
      label: plainText(part.name),
      iconPath: new vscode.ThemeIcon('diff-multiple'),
      description: plainText(dotted(part.owner, sizeOf(part.files), !part.done && 'not done')),
      part,
    })),
    { label: 'End the run', kind: vscode.QuickPickItemKind.Separator },
    ...(commits > 0 ? [choice('commit', 'git-commit', 'Commit and Finish', 'One commit for each stream')] : []),
    choice('finish', 'check', commits > 0 ? 'Finish Without Committing' : 'Finish', 'The files stay as they are'),
    choice('abandon', 'discard', 'Abandon…', 'Record it as given up'),
  ];
  const everything = parts.flatMap(({ files }) => files);
  if (everything.length > 0) await showDiffs(project, run.plan.title, everything, 'after');
  for (;;) {
    const picked = await vscode.window.showQuickPick(items, {
      title: plainText(`Finish "${run.plan.title}"`),
      placeHolder: `${standing} Pick a stream to see its diff.`,
      ignoreFocusOut: true,
    });
    if (!picked?.part) return picked?.ending;
    await showDiffs(project, picked.part.name, picked.part.files, 'after');
  }
}

function choice(
  ending: Ending,
  icon: string,
  label: string,
  description: string,
): vscode.QuickPickItem & { ending: Ending } {
  return { ending, label, description, iconPath: new vscode.ThemeIcon(icon) };
}

/** Undefined when the person backs out. */
async function allowPersonsFiles(paths: readonly RepoPath[]): Promise<RepoPath[] | undefined> {
  if (paths.length === 0) return [];
  const picked = await vscode.window.showQuickPick(
    paths.map((path) => ({ label: plainText(path), path })),
    {
      title: 'These files hold changes of yours',
      placeHolder: 'Tick those to commit too. The others stay uncommitted.',
      canPickMany: true,
      ignoreFocusOut: true,
    },
  );
  return picked?.map(({ path }) => path);
}
