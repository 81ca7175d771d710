import * as vscode from 'vscode';
import { readDispatch } from '../../actions/board/dispatches';
import { claimNotice } from '../../actions/board/notices';
import { clip } from '../../core/dispatch/text';
import { offersRetry } from '../../core/dispatch/rows/fan-out';
import { tally } from '../../core/dispatch/rows/fan-out-words';
import { newsOf } from '../../core/dispatch/rows/needs';
import { printable } from '../../core/words';
import { plainText, type App } from '../app';
import type { Project } from '../project';
import { setting } from '../settings';
import type { Chosen } from './choose';
import { COMMANDS } from './contribution';
import { retry } from './fan-out';

const MOST_CHARACTERS = 400;
const RETRY = COMMANDS.retryUnits.title;

/** Tells, once, what is not a need: a backlog's warnings, and the end of a fan-out, which takes it off the view. */
export function tellNews(app: App, showReport: (chosen: Chosen) => Promise<void>): void {
  const seen = new Set<string>();
  const shown = new WeakMap<Project, string[]>();

  const tell = (id: string, text: string, chosen: Chosen, { good = false, retriable = false } = {}): void => {
    if (seen.has(id)) return;
    seen.add(id);
    void app.attempt(async () => {
      if (!setting('notifications') || !claimNotice(chosen.project.store, id)) return;
      const show = good ? 'showInformationMessage' : 'showWarningMessage';
      const button = chosen.target.issue ? 'Show Thread' : 'Show Report';
      const buttons = retriable ? [button, RETRY] : [button];
      const answer = await vscode.window[show](plainText(printable(clip(text, MOST_CHARACTERS))), ...buttons);
      if (answer) await (answer === RETRY ? retry : showReport)(chosen);
    });
  };

  const look = (project: Project | undefined): void => {
    if (!project || !vscode.workspace.isTrusted) return;
    const open = project.facts?.dispatches ?? [];
    for (const dispatch of open) {
      for (const { id, issue, text } of 'backlog' in dispatch ? newsOf(dispatch, dispatch.backlog) : [])
        tell(id, text, { project, target: { run: dispatch.entry.id, issue } });
    }
    const ids = open.map(({ entry }) => entry.id);
    const gone = shown.get(project)?.filter((id) => !ids.includes(id)) ?? [];
    shown.set(project, ids);
    for (const run of gone) {
      const dispatch = readDispatch(project.store, run);
      if (!dispatch || !('fanOut' in dispatch) || dispatch.fanOut.ended !== 'finished') continue;
      const { plan, merged } = dispatch.fanOut;
      const broken = (merged?.check?.outcome ?? 'passed') !== 'passed';
      const text = `${plan.title} is on branch ${plan.branch}: ${tally(dispatch.fanOut)}.${broken ? " The plan's check fails." : ''}`;
      // Its scheduler is on its way out.
      const retriable = offersRetry(dispatch.fanOut, false);
      tell(`finished:${run}`, text, { project, target: { run } }, { good: !broken && !retriable, retriable });
    }
  };
  app.keep(app.projects.onDidChange(look));
  app.projects.all.forEach(look);
}
