import { accountOf, type CheckResult } from '../check-result';
import type { RepoPath } from '../ownership/repo-path';
import type { Violation } from '../run/events';
import { listOf } from '../words';

export interface Verification {
  readonly ok: boolean;
  /** All streams were done, so the result was recorded, and failures became fix tasks. */
  readonly final: boolean;
  /** `stream` is null for the plan's check. */
  readonly checks: readonly ({ readonly stream: string | null; readonly command: string } & CheckResult)[];
  readonly violations: readonly Violation[];
  /** `stream` is null for a task of the lead's. */
  readonly fixes: readonly { readonly stream: string | null; readonly owner: string; readonly subject: string }[];
  /** Files that a failure names, and that got no task since the person may have changed them. */
  readonly leftToPerson: readonly RepoPath[];
  /** Files that changed while the checks ran, which makes a pass stale. */
  readonly changedMeanwhile: readonly RepoPath[];
}

const OUTPUT_SHOWN = 4000;

/** The same words for the person and the lead. */
export function describeVerification(verification: Verification): string {
  const { checks, violations, fixes, leftToPerson } = verification;
  return [
    ...checks.map((check) => {
      const { stream, command, outcome } = check;
      const heading = `${outcome}: ${command} (${stream ?? 'the plan'})`;
      return outcome === 'passed'
        ? heading
        : `${heading}\n${accountOf(check).slice(-OUTPUT_SHOWN).replace(/^/gm, '    ')}`;
    }),
    ...violations.map(({ path, by }) => `not allowed: the change to ${path}${by === null ? '' : `, by ${by}`}`),
    ...fixes.map(
      ({ stream, owner, subject }) =>
        `fix task for ${owner}${stream === null ? '' : `, reopening "${stream}"`}: ${subject}`,
    ),
    violations.length > 0 && 'The person settles such a change with "teamlane restore PATH" or "teamlane keep PATH".',
    leftToPerson.length > 0 &&
      `No task was made for ${listOf(leftToPerson)}, where the last change was not the team's. That is for the person.`,
    conclusionOf(verification),
  ]
    .filter(Boolean)
    .join('\n');
}

export function conclusionOf({ ok, final, checks, fixes, changedMeanwhile }: Verification): string {
  if (!ok && !final) return 'Not passing yet. Some streams are not done, so no fix tasks were made.';
  if (!ok)
    return `Verification failed.${fixes.length > 0 ? ` Fix tasks went to ${listOf([...new Set(fixes.map(({ owner }) => owner))])}.` : ''}`;
  const unchecked = checks.length === 0 ? ' The plan has no Check:, so only the audit ran.' : '';
  if (!final) return `Passing so far. Verify again when all streams are done.${unchecked}`;
  if (changedMeanwhile.length > 0) return `Passed, but ${listOf(changedMeanwhile)} changed meanwhile. Verify again.`;
  return `Verified.${unchecked}`;
}
