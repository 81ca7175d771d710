import type { Problem } from '../../problem';
import { linesOf, rewrite } from '../edit/draft';
import { slipIn } from '../label';
import type { Fix } from './fixes';
import type { OpenPlan } from './open-plan';

/** Writes the field or section that an `unknown-field` problem suggests, and leaves the rest of its line alone. */
export function respellings(plan: OpenPlan, { line, message, meant }: Omit<Problem, 'severity'>): Fix[] {
  const written = plan.source.document.lines[line - 1];
  const slip = written && slipIn(written);
  // The problem may be older than the text, and its line may now hold something else.
  if (!meant || !slip || !message.toLowerCase().includes(`"${slip.word.toLowerCase()}`)) return [];

  const { span, lacksColon } = slip;
  const old = linesOf(plan)[line - 1] ?? '';
  const mended = old.slice(0, span.start) + (lacksColon ? `${meant}: ` : meant) + old.slice(span.end);
  const title = lacksColon ? `Write "${meant}:"` : `Change "${slip.word}" to "${meant}"`;
  return [{ title, text: rewrite(plan, new Map([[line, [mended]]])).text }];
}
