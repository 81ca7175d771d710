import { basename, dirname, resolve } from 'node:path';
import PQueue from 'p-queue';
import * as vscode from 'vscode';
import { Sitting } from '../../actions/panel/sitting';
import { openInquiries } from '../../actions/review/inquiries';
import { needsLead } from '../../actions/review/lead';
import { messageOf, Refusal } from '../../core/errors';
import { joinComments } from '../../core/panel/comments';
import type { PlanPage, PlanRequest, PlanStep, PlanView, ShownPlan } from '../../core/panel/plan-view';
import { leadRequest } from '../../core/review/briefs';
import { isInquiry } from '../../core/review/is-inquiry';
import { FolderWatch } from '../../io/files/watch';
import { plainText, requireTrust, type App } from '../app';
import type { Project } from '../project';
import { Page } from './page';
import { SavedDrafts } from './saved-drafts';

/** The approval panel of one plan's file. Only a request from its page decides anything. */
export class PlanPanel {
  /** Below the repository's root, while `uri` may lead there through a link. */
  private readonly file: string;
  private readonly sitting: Sitting;
  private readonly comments: SavedDrafts;
  private readonly page: Page<PlanPage, PlanRequest>;
  private readonly watch = new FolderWatch(() => this.refresh());
  /** Reads and decisions take turns, so that an older picture never replaces a newer one. */
  private readonly turns = new PQueue({ concurrency: 1 });
  private shown: ShownPlan | undefined;
  private standing = '';
  private stale = false;
  private closed = false;

  constructor(
    app: App,
    private readonly project: Project,
    private readonly uri: vscode.Uri,
    private readonly panel: vscode.WebviewPanel,
  ) {
    this.file = resolve(project.repository.root, project.pathOf(uri) ?? uri.fsPath);
    this.sitting = new Sitting(project.store, this.file);
    this.comments = new SavedDrafts(app, this.file);
    this.page = new Page(app, panel.webview, {
      name: 'plan',
      title: 'Plan',
      subject: uri.fsPath,
      drafts: this.comments,
      handle: (request) => this.handle(request),
    });
    const listeners = [
      app.projects.onDidChange(() => this.boardChanged()),
      vscode.workspace.onDidGrantWorkspaceTrust(() => this.refresh()),
      vscode.workspace.onDidChangeTextDocument(() => this.bufferChanged()),
      vscode.workspace.onDidCloseTextDocument(() => this.bufferChanged()),
      vscode.workspace.onDidSaveTextDocument((document) => this.isOurs(document) && this.saved(document.getText())),
      panel.onDidChangeViewState(() => panel.active && this.refresh()),
    ];
    panel.onDidDispose(() => {
      this.closed = true;
      for (const each of [...listeners, this.watch, this.page]) each.dispose();
    });
    this.boardChanged();
  }

  /** Most changes of the board are teammates at work, which change nothing here. */
  private boardChanged(): void {
    const { run, needsYou, otherRuns } = this.project.board;
    const plans = needsYou.filter(({ kind }) => kind === 'plan' || kind === 'amendment');
    const ids = [...plans, ...otherRuns].map(({ id }) => id);
    const carriedOut = this.shown && [this.leaderless(this.shown), this.isRunning(this.shown), this.waits(this.shown)];
    const standing = JSON.stringify([run?.id, run?.state, ids, carriedOut]);
    if (standing !== this.standing) this.refresh();
    this.standing = standing;
  }

  private bufferChanged(): void {
    if (this.shown && this.shown.unsaved !== (this.unsaved !== undefined)) this.show(this.shown);
  }

  private saved(text: string): void {
    this.sitting.saw(text);
    this.refresh();
  }

  private refresh(): void {
    this.stale = true;
    void this.turns.add(async () => this.stale && (await this.load()));
  }

  private async load(): Promise<void> {
    this.stale = false;
    if (this.closed) return;
    try {
      requireTrust(); // even reading runs git, which a repository's own settings can steer
      this.watch.follow([{ folder: dirname(this.file), only: basename(this.file) }]);
      this.show(await this.sitting.load());
    } catch (error) {
      this.shown = undefined;
      this.page.show({ trouble: messageOf(error), remedy: vscode.workspace.isTrusted ? 'open' : 'trust' });
    }
  }

  private show(plan: Omit<ShownPlan, 'unsaved'>): void {
    if (this.closed) return;
    const running = this.isRunning(plan);
    const startable = (plan.startable && !running && !this.waits(plan)) || this.leaderless(plan) !== undefined;
    this.shown = { ...plan, startable, running, unsaved: this.unsaved !== undefined };
    this.panel.title = plainText(`Plan: ${plan.title || basename(this.file)}`);
    this.page.show({ plan: this.shown });
  }

  private handle(request: PlanRequest): unknown {
    const { project, uri } = this;
    const { executeCommand } = vscode.commands;
    switch (request.kind) {
      case 'trust':
        return executeCommand('workbench.trust.manage');
      case 'open': {
        const start = new vscode.Position((request.line ?? 1) - 1, 0);
        const showing = vscode.window.visibleTextEditors.find(({ document }) => this.isOurs(document));
        const viewColumn = showing?.viewColumn ?? vscode.ViewColumn.Beside;
        return vscode.window.showTextDocument(uri, { viewColumn, selection: new vscode.Range(start, start) });
      }
      case 'save':
        return this.unsaved?.save();
      case 'timeline':
        return executeCommand('teamlane.showTimeline', { project });
      case 'start':
        return this.start();
      default:
        requireTrust();
        return this.turns.add(() => this.take(request).finally(() => this.load()));
    }
  }

  private async start(): Promise<unknown> {
    const { project, shown } = this;
    if (shown?.feature) return vscode.commands.executeCommand('teamlane.startTeam', { project });
    if (!shown || !isInquiry(shown))
      return vscode.commands.executeCommand('teamlane.runPlan', vscode.Uri.file(this.file));
    requireTrust();
    const id = this.leaderless(shown);
    return id && (await import('../review/start')).startLead(project, leadRequest(id));
  }

  private isRunning({ path }: PlanView): boolean {
    return this.project.facts?.dispatches?.some(({ entry, scheduler }) => scheduler && entry.path === path) ?? false;
  }

  /** A fan-out that running again would not move on. */
  private waits({ path }: PlanView): boolean {
    return this.project.board.needsYou.some(
      (need) => (need.kind === 'pilot' || need.kind === 'pick') && need.plan === path,
    );
  }

  /** The id of the review or debugging that this text opened, while no lead has it in hand. */
  private leaderless({ digest, path }: PlanView): string | undefined {
    const { store } = this.project;
    const { runs } = store.desk.read();
    const isThis = (id: string): boolean => runs.get(id)?.path === path && runs.get(id)?.digest === digest;
    return openInquiries(store).find((each) => isThis(each.id) && needsLead(store, each))?.id;
  }

  private async take(step: PlanStep): Promise<void> {
    const { sitting, comments } = this;
    if (step.kind === 'acknowledge') return sitting.acknowledge(step.digest);
    if (step.kind === 'decline') {
      await sitting.decline(step.outcome, joinComments(comments.all));
      return comments.replace({});
    }
    if (this.unsaved) throw new Refusal('plan.unsaved', 'The file has unsaved edits. Save or revert them first.');
    if (step.kind === 'edit') return sitting.edit(step.digest, step.edit);
    if (step.kind !== 'approve') return sitting[step.kind](step.digest);
    if (await sitting.approve(step.digest, step.displace, joinComments(comments.all))) comments.replace({});
  }

  private get unsaved(): vscode.TextDocument | undefined {
    return vscode.workspace.textDocuments.find((document) => document.isDirty && this.isOurs(document));
  }

  private isOurs({ uri }: vscode.TextDocument): boolean {
    return uri.toString() === this.uri.toString();
  }
}
