import { relative } from 'node:path';
import { savePlan } from '../../actions/authoring/save';
import { draftFixPlan } from '../../actions/review/fix-plan';
import { endInquiry, requireInquiry } from '../../actions/review/inquiries';
import { pathTidier } from '../../actions/review/paths';
import { dismissFinding } from '../../actions/review/triage';
import { debugBoard } from '../../core/review/debug-board';
import { boardMarkdown } from '../../core/review/markdown';
import { shellQuote } from '../../core/words';
import type { DismissOptions, FixOptions, InquiryOptions } from '../commands/review';
import { storeForPerson, storeHere } from '../here';
import { print, report } from '../output';

export function hypotheses(options: InquiryOptions): void {
  report(options, debugBoard(requireInquiry(storeHere(), 'debug', options.run)), boardMarkdown);
}

export function dismiss(typed: string, { run, undo }: DismissOptions): void {
  const store = storeForPerson('dismiss a finding');
  const place = pathTidier(store.repository.root)(typed);
  dismissFinding(store, requireInquiry(store, 'review', run), place, !undo);
  print(`The finding at ${place} is ${undo ? 'open again' : 'dismissed'}.`);
}

export async function fixPlan(options: FixOptions): Promise<void> {
  const store = storeHere();
  const inquiry = requireInquiry(store, options.investigator === undefined ? undefined : 'debug', options.run);
  const draft = await draftFixPlan(store.repository, inquiry, options.investigator);
  const path = relative(process.cwd(), savePlan(store.repository, draft));
  report(options, { path }, () => `Wrote ${path}. Read it, then: teamlane approve ${shellQuote(path)}`);
}

export async function close(run: string | undefined): Promise<void> {
  const { title } = await endInquiry(storeForPerson('end a review or debugging'), run);
  print(`Ended "${title}".`);
}
