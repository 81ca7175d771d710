import * as vscode from 'vscode';
import type { App } from '../app';
import type { Project } from '../project';
import { chooseTeamsProject } from '../sidebar/choose';
import type { Subject } from '../subject';
import { COMMANDS } from './contribution';
import { launchOptions, pickLaunchable } from './options';
import { openLeadTerminal, showLeadTerminal } from './terminal';

export function activateLaunch(app: App): void {
  const { projects } = app;
  app.handle(COMMANDS, {
    async newTeam() {
      const project = await pickLaunchable(app);
      if (project) await newTeam(project);
    },
    async startTeam(subject?: Subject) {
      const project = subject?.project ?? (await projects.pick(({ board }) => board.run?.state === 'approved'));
      if (project) await start(project, { plan: project.uriOf(project.store.requireRun().path).fsPath });
    },
    async showTerminal(subject?: Subject) {
      const project = await chooseTeamsProject(app, subject);
      if (project) await showLeadTerminal(project, subject?.team);
    },
  });
}

/** A goal whose launch failed is offered again, so that it need not be typed twice. */
let unstartedGoal = '';

async function newTeam(project: Project): Promise<void> {
  const goal = await vscode.window.showInputBox({
    title: 'New Team',
    value: unstartedGoal,
    prompt: 'Describe the goal. The lead proposes a plan, and no teammate writes until you approve it.',
    placeHolder: 'Let customers sign in with OAuth2',
    ignoreFocusOut: true,
  });
  if (goal === undefined) return;
  unstartedGoal = goal;
  await start(project, { goal });
  unstartedGoal = '';
}

async function start(project: Project, wish: { plan?: string; goal?: string }): Promise<void> {
  const { launchLead } = await import('../../actions/run/start');
  const launch = await vscode.window.withProgress({ location: { viewId: 'teamlane.team' } }, () =>
    launchLead(project.store, wish, launchOptions()),
  );
  openLeadTerminal(project, launch);
}
