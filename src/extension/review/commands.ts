import * as vscode from 'vscode';
import { savePlan } from '../../actions/authoring/save';
import { draftFixPlan } from '../../actions/review/fix-plan';
import { endInquiry, requireInquiry } from '../../actions/review/inquiries';
import { dismissFinding, sendToOwner } from '../../actions/review/triage';
import { Refusal } from '../../core/errors';
import { leadRequest } from '../../core/review/briefs';
import { placeText } from '../../core/review/findings';
import { isInquiry } from '../../core/review/is-inquiry';
import type { InquiryRow, Topic } from '../../core/review/rows';
import { plainText, type App } from '../app';
import { confirm } from '../steer/dialogs';
import { pickOne } from '../pick';
import type { Project } from '../project';
import type { Node } from '../sidebar/tree';
import { Marks } from './marks';
import { startLead } from './start';
import { showInquiries } from './view';

/** A row, or a finding's comment thread. */
export type Argument = Node | vscode.CommentThread;

type Subject = Topic & { readonly project: Project };

/** Brings up the view and the marks, and acts on what they show. */
export class InquiryCommands {
  private readonly marks: Marks;

  constructor(private readonly app: App) {
    this.marks = new Marks(app);
    showInquiries(app, (reviews) => this.marks.show(reviews));
  }

  async lead(argument: Argument): Promise<void> {
    const { project, run } = this.subjectOf(argument);
    await startLead(project, leadRequest(run));
  }

  async send(argument: Argument): Promise<void> {
    const { project, run, place } = this.subjectOf(argument);
    if (!place) return;
    const to = await sendToOwner(project.store, requireInquiry(project.store, 'review', run), placeText(place));
    vscode.window.setStatusBarMessage(`$(send) Finding sent to ${plainText(to)}`, 4000);
  }

  dismiss(argument: Argument, dismissed: boolean): void {
    const { project, run, place } = this.subjectOf(argument);
    if (place) dismissFinding(project.store, requireInquiry(project.store, 'review', run), placeText(place), dismissed);
  }

  async makeFixPlan(argument?: Argument): Promise<void> {
    const subject = argument ? this.subjectOf(argument) : await this.pick('Make a fix plan from');
    if (!subject) return;
    const { repository, store } = subject.project;
    const draft = await draftFixPlan(repository, requireInquiry(store, undefined, subject.run), subject.investigator);
    await vscode.commands.executeCommand('teamlane.reviewPlan', vscode.Uri.file(savePlan(repository, draft)));
  }

  async end(argument?: Argument): Promise<void> {
    const subject = argument ? this.subjectOf(argument) : await this.pick('End');
    if (!subject) return;
    const { project, run } = subject;
    const title = project.store.desk.read().runs.get(run)?.title ?? run;
    const detail = 'It takes no more reports, and leaves the editor. The teamlane command can still print its results.';
    if (await confirm(`End "${title}"?`, detail, 'End')) await endInquiry(project.store, run);
  }

  async open(argument: Argument): Promise<void> {
    const { project, run, place } = this.subjectOf(argument);
    if (!place) return;
    const { uri, range } = this.marks.reveal(run, place) ?? {
      uri: project.uriOf(place.file),
      range: new vscode.Range(place.line - 1, 0, place.line - 1, 0),
    };
    await vscode.window.showTextDocument(uri, { selection: range, preserveFocus: true });
  }

  private subjectOf(argument: Argument): Subject {
    const topic = 'row' in argument && (argument.row as InquiryRow).topic;
    const subject =
      'row' in argument ? topic && { ...topic, project: argument.project } : this.marks.subjectOf(argument);
    if (subject) return subject;
    throw new Refusal('review.no-finding', 'This finding is no longer open.');
  }

  private async pick(placeHolder: string): Promise<Subject | undefined> {
    const choices = this.app.projects.all.flatMap((project) =>
      project.board.otherRuns
        .filter(isInquiry)
        .map(({ id, kind, title }) => ({ label: title, description: kind, value: { project, run: id } })),
    );
    if (choices.length === 0) throw new Refusal('inquiry.none', 'No review or debugging is open.');
    return choices.length === 1 ? choices[0]?.value : pickOne(placeHolder, choices);
  }
}
