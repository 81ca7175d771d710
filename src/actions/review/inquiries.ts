// Finding, listing and ending the reviews and debuggings of a work tree.
import { join } from 'node:path';
import { BadInput, Refusal } from '../../core/errors';
import type { Copy } from '../../core/review/briefs';
import { INQUIRY_LEDGER, type Inquiry, type InquiryEvent } from '../../core/review/inquiry';
import { isInquiry } from '../../core/review/is-inquiry';
import type { RunEntry } from '../../core/run/desk';
import { discardFolder } from '../../io/files/deletion';
import type { Journal } from '../../io/journal/journal';
import type { Store } from '../../io/journal/store';
import { isAlive } from '../../io/processes';
import { endRun } from '../desk';
import { requireEntry } from '../history/runs';

type Kind = Inquiry['kind'];
export type OfKind<Wanted extends Kind> = Extract<Inquiry, { kind: Wanted }>;

const NONE = {
  review: 'Nothing has been reviewed in this work tree. Start with /teamlane:review, or Teamlane: Review….',
  debug: 'Nothing has been debugged in this work tree. Start with /teamlane:debug, or Teamlane: Debug….',
  any: 'There is no review or debugging in this work tree.',
};

/** The one that `reference` names, or else the latest that is open, or else the latest. */
export function requireInquiry<Wanted extends Kind>(store: Store, kind?: Wanted, reference?: string): OfKind<Wanted> {
  const fitting = inquiryEntries(store).filter((each) => each.kind === (kind ?? each.kind));
  const entry =
    reference === undefined
      ? (fitting.findLast(({ ended }) => !ended) ?? fitting.at(-1))
      : requireEntry(store, reference);
  if (!entry) throw new Refusal('inquiry.none', NONE[kind ?? 'any']);
  if (!fitting.includes(entry))
    throw new Refusal('run.other-kind', `"${entry.title}" is a ${entry.kind}, not a ${kind ?? 'review or debugging'}.`);
  return readInquiry(store, entry.id) as OfKind<Wanted>;
}

/** Oldest first. */
function inquiryEntries(store: Store): RunEntry[] {
  return [...store.desk.read().runs.values()].filter(isInquiry);
}

export function openInquiries(store: Store): Inquiry[] {
  return inquiryEntries(store).flatMap(({ id, ended }) => (ended ? [] : (journalOf(store, id).read().inquiry ?? [])));
}

export function readInquiry(store: Store, id: string): Inquiry {
  const journal = journalOf(store, id);
  const { inquiry } = journal.read();
  if (inquiry) return inquiry;
  throw new BadInput('inquiry.no-journal', `${journal.file} is missing. End the run with "teamlane close ${id}".`);
}

export function journalOf(store: Store, id: string): Journal<{ inquiry?: Inquiry }, InquiryEvent> {
  return store.journal(join(store.runFolder(id), 'journal.jsonl'), INQUIRY_LEDGER);
}

/** In Teamlane's state, where the guard lets no agent write and no test runner looks. */
export function copyOf(store: Store, id: string): Copy {
  const folder = join(store.runFolder(id), 'snapshot');
  return { tree: join(folder, 'tree'), scope: join(folder, 'scope.txt') };
}

export function hasLivingLead(store: Store, { team }: Inquiry): boolean {
  const lead = team === undefined ? undefined : store.desk.read().teams.get(team);
  return lead !== undefined && isAlive(lead);
}

/** Its results stay readable. It reads no journal, so a damaged one can be ended too. */
export async function endInquiry(store: Store, reference?: string): Promise<RunEntry> {
  const entries = inquiryEntries(store);
  const entry = reference === undefined ? entries.findLast(({ ended }) => !ended) : requireEntry(store, reference);
  if (!entry || entry.ended || !entries.includes(entry))
    throw new Refusal('inquiry.none', 'There is no such review or debugging open in this work tree.');
  endRun(store.repository, entry.id);
  await discardFolder(join(store.runFolder(entry.id), 'snapshot'));
  return entry;
}
