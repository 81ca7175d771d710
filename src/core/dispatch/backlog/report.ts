// What a worker's last message amounts to.
import { paragraphs } from '../../markdown';
import { findOverlaps } from '../../ownership/overlap';
import { BULLET } from '../../plan/label';
import { saysNone } from '../../plan/list-items';
import { readPathList, rulesOf } from '../../plan/path-list';
import type { Tree } from '../../plan/path-rules';
import { after, spanOf } from '../../plan/span';
import { describeRule } from '../../plan/summary';
import { listOf } from '../../words';
import { abridged, readAnswer, wordOf } from './answer';
import type { Outcome } from './events';
import type { Issue } from './model';

/** A last line that is a verdict and nothing else needs no label. */
const BARE_VERDICT = /^[*_]*(approved?|lgtm|changes requested|request changes|rejected)[*_.!]*$/i;

/** Any step may end in a question that only the person can answer. What led up to it follows it. */
export function readQuestion(message: string): Outcome | undefined {
  const {
    fields: { blocked },
    prose,
  } = readAnswer(message, ['blocked']);
  if (!blocked || saysNone(blocked) || /^(no|false)\W*$/i.test(blocked)) return undefined;
  // In the middle of a summary, the word may describe the work: "Blocked: requests without a token".
  const asks = blocked.includes('?') || message.trimEnd().endsWith(blocked.slice(blocked.lastIndexOf('\n') + 1));
  return asks ? { kind: 'blocked', text: paragraphs(abridged(blocked), prose) } : undefined;
}

/** Silence and doubt never approve. */
export function readReview(message: string): Outcome {
  const { fields, prose } = readAnswer(message, ['verdict']);
  fields.verdict ??= BARE_VERDICT.exec(message.trimEnd().split('\n').at(-1) ?? '')?.[1];
  const verdict = wordOf(fields.verdict);
  if (/^(changes|request|reject)/.test(verdict)) return { kind: 'reviewed', approved: false, text: abridged(message) };
  const plain = !/change|\b(not|if|once|unless|after|or)\b/i.test(fields.verdict?.split(/[.\n]/, 1)[0] ?? '');
  if (/^(approved?|lgtm)$/.test(verdict) && plain) return { kind: 'reviewed', approved: true, text: prose };
  return {
    kind: 'failed',
    text: abridged(`It ended with neither "Verdict: approve" nor "Verdict: changes".\n${message}`).trim(),
  };
}

export function readDiagnosis(message: string): Outcome {
  return message.trim() ? { kind: 'reported', text: abridged(message) } : { kind: 'failed', text: 'It said nothing.' };
}

export function readPlan(message: string, issue: Issue, tree: Tree): Outcome {
  const { fields, prose } = readAnswer(message, ['files']);
  const lines = abridged(fields.files ?? '').split('\n');
  const items = lines.map((text) => after(spanOf(text, issue.line), BULLET));
  const { patterns, problems } = readPathList(items, tree);
  const lane = rulesOf(patterns);
  if (problems[0]) return { kind: 'failed', text: problems[0].message };
  if (lane.length === 0) return { kind: 'failed', text: 'Its plan has no "Files:" line to set the lane.' };

  const approved = { ...issue, owner: 'approved' };
  const outside = lane.filter(
    (rule) =>
      issue.files.length > 0 && !findOverlaps([approved, { owner: 'planned', files: [rule], except: [] }], tree)[0],
  );
  if (outside.length > 0)
    return { kind: 'failed', text: `The person did not approve changes to ${listOf(outside.map(describeRule))}.` };
  return { kind: 'planned', lane, text: `${prose}\nLane: ${lane.map(describeRule).join(', ')}`.trim() };
}
