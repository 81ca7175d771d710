// Our tools exist only in a Claude Code that we start, so each of these starts a lead.
import * as vscode from 'vscode';
import { startInquiry } from '../../actions/review/lead';
import { openReview } from '../../actions/review/open';
import { launchWith } from '../../actions/run/start';
import { BadInput } from '../../core/errors';
import { debugRequest, leadRequest } from '../../core/review/briefs';
import { CATEGORIES } from '../../core/review/inquiry';
import { DIMENSIONS, readDimensions, USUAL_DIMENSIONS, type Target } from '../../core/review/requests';
import type { App } from '../app';
import { launchOptions, pickLaunchable } from '../launch/options';
import { openLeadTerminal } from '../launch/terminal';
import { pickOne } from '../pick';
import type { Project } from '../project';

/** What was typed for a start that failed is offered again. */
const unstarted = { target: '', symptom: '' };

export async function startReview(app: App): Promise<void> {
  const project = await pickLaunchable(app);
  if (!project) return;
  const target = await vscode.window.showInputBox({
    title: 'Review',
    value: unstarted.target,
    prompt: 'What should be reviewed? Leave it empty for your uncommitted changes, or else the present branch.',
    placeHolder: 'Paths, a range like main...topic, a branch, or a pull request like #12',
    ignoreFocusOut: true,
  });
  if (target === undefined) return;
  unstarted.target = target;
  await review(project, { target });
  unstarted.target = '';
}

export async function reviewFiles({ projects }: App, uris: readonly vscode.Uri[]): Promise<void> {
  const [project, ...others] = new Set(uris.map((uri) => projects.locate(uri)?.project));
  if (!project || others.length > 0) throw new BadInput('review.no-target', 'Select files of one git repository.');
  await review(project, { paths: uris.flatMap((uri) => project.pathOf(uri) ?? []) });
}

export async function startDebug(app: App): Promise<void> {
  const project = await pickLaunchable(app);
  if (!project) return;
  const symptom = await vscode.window.showInputBox({
    title: 'Debug',
    value: unstarted.symptom,
    prompt: 'What goes wrong? The lead forms rival hypotheses, and a read-only investigator tests each.',
    placeHolder: 'The cart total is a cent too low with two coupons',
    ignoreFocusOut: true,
  });
  if (!symptom?.trim()) return;
  unstarted.symptom = symptom;
  const sizes = [3, 2, CATEGORIES.length].flatMap((hypotheses) =>
    [false, true].map((debate) => ({
      label: `${hypotheses} hypotheses${debate ? ', then a debate' : ''}`,
      value: { hypotheses, debate },
    })),
  );
  const size = await pickOne('How large a team?', sizes);
  if (!size) return;
  await startLead(project, debugRequest({ symptom, ...size }));
  unstarted.symptom = '';
}

export async function startLead(project: Project, prompt: string): Promise<void> {
  openLeadTerminal(project, await launchWith(project.store, prompt, launchOptions()), 'Lead of a read-only team');
}

/** The snapshot is pinned here, so a wrong target is refused before any tokens are spent. */
async function review(project: Project, target: Target): Promise<void> {
  const typed = await vscode.window.showInputBox({
    title: 'Review',
    value: USUAL_DIMENSIONS.join(', '),
    prompt: `One read-only reviewer for each of these dimensions: ${DIMENSIONS.join(', ')}, or your own.`,
    validateInput: (text) => readDimensions(text).fault,
    ignoreFocusOut: true,
  });
  if (typed === undefined) return;
  const { store } = project;
  const plan = { ...target, title: '', brief: '', dimensions: readDimensions(typed).dimensions };
  const id = await vscode.window.withProgress(
    { location: vscode.ProgressLocation.Window, title: 'Pinning the code to review' },
    () => startInquiry(store, (id) => openReview(store, id, plan)),
  );
  await startLead(project, leadRequest(id));
}
