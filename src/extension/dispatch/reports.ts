import type * as vscode from 'vscode';
import { readDispatch } from '../../actions/board/dispatches';
import type { Target } from '../../core/board/board';
import { linksOf } from '../../core/dispatch/rows/links';
import { reportOf, wrapped } from '../../core/dispatch/rows/report';
import type { App } from '../app';
import type { Project } from '../project';
import { serveLiveDocuments } from '../sidebar/live-documents';
import { dispatchOf, type Chosen } from './choose';
import { COMMANDS, REPORT_SCHEME } from './contribution';

const TIME = new Intl.DateTimeFormat(undefined, { dateStyle: 'short', timeStyle: 'short' });

/** Returns the command that opens a run's report, a unit's checks or an issue's thread, as text that keeps up. */
export function serveReports(app: App): (chosen: Chosen) => Promise<void> {
  const open = serveLiveDocuments(
    app,
    REPORT_SCHEME,
    ({ store }, target: Target) => {
      const dispatch = readDispatch(store, target.run);
      return dispatch && wrapped(reportOf(dispatch, target, (at) => TIME.format(at)));
    },
    { actionsOf: linksAt, extension: 'txt' },
  );
  return (chosen) => {
    const { run, unit, issue } = chosen.target;
    return open(chosen.project, { run, unit, issue }, issue ?? unit ?? dispatchOf(chosen).entry.title);
  };
}

function linksAt(project: Project, target: Target): vscode.Command[] {
  const { store } = project;
  const dispatch = readDispatch(store, target.run);
  return (dispatch ? linksOf(dispatch, target, store.desk.read()) : []).map((id) => ({
    title: COMMANDS[id].title,
    command: `teamlane.${id}`,
    arguments: [{ project, row: { target } }],
  }));
}
