import { existsSync } from 'node:fs';
import * as vscode from 'vscode';
import { marketplaceIn } from '../../io/claude/marketplace-folder';
import type { App } from '../app';
import type { Project } from '../project';
import type { Subject } from '../subject';
import { COMMANDS } from './contribution';

export function activateSteer(app: App): void {
  app.handle(COMMANDS, {
    pauseTeam: async (subject?: Subject) => (await import('./run')).setPaused(app, subject, true),
    resumeTeam: async (subject?: Subject) => (await import('./run')).setPaused(app, subject, false),
    setBudget: async (subject?: Subject) => (await import('./run')).setBudget(app, subject),
    markDone: async (subject?: Subject) => (await import('./streams')).markDone(app, subject),
    goOnWithoutLanes: async (subject?: Subject) => (await import('./team')).goOnWithoutLanes(app, subject),
    rebalance: async (subject?: Subject) => (await import('./team')).rebalance(app, subject),
    reassignStream: async (subject?: Subject) => (await import('./streams')).reassign(app, subject),
    shutdown: async (subject?: Subject) => (await import('./team')).shutdown(app, subject),
    resumeRun: async (subject?: Subject) => (await import('./resume')).resume(app, subject),
    finishRun: async (subject?: Subject) => (await import('./finish')).finish(app, subject),
    abandonRun: async (subject?: Subject) => (await import('./finish')).abandon(app, subject),
    showHistory: async () => (await import('./history')).showHistory(app),
    doctor: async () => (await import('./health')).doctor(app),
    installPlugin: async (subject?: Subject) => (await import('./health')).install(app, subject),
    uninstallPlugin: async () => (await import('./health')).uninstall(app),
  });

  // A plugin that the person has installed follows the extension's upgrades.
  const seen = new WeakSet<Project>();
  const updatePlugins = (): void => {
    for (const project of vscode.workspace.isTrusted ? app.projects.all.filter((each) => !seen.has(each)) : []) {
      seen.add(project);
      const { commonDir, gitDir } = project.repository;
      if ([commonDir, gitDir].map(marketplaceIn).some(existsSync))
        void app.attempt(async () => (await import('./health')).update(project));
    }
  };
  app.keep(app.projects.onDidChange(updatePlugins), vscode.workspace.onDidGrantWorkspaceTrust(updatePlugins));
}
