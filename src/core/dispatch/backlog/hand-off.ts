import { count, listOf } from '../../words';
import { labelled, lines } from '../text';
import { branchOf, checksOf } from './model';
import { PERSON, type Backlog, type IssueState } from './state';

/** What the person reads before merging. */
export function handOffReport({ approval, base }: Backlog, state: IssueState): string {
  const { issue, head, authors, coauthored, paths, work } = state;
  const checks = checksOf(approval.plan, issue);
  const written = listOf([...authors.map(({ name }) => name), ...(coauthored || authors.length === 0 ? [PERSON] : [])]);
  return lines(
    `${branchOf(issue.key)} at ${head?.slice(0, 10)} is ready to merge into ${base}.`,
    labelled(`Written by ${written}`, work?.summary || 'no summary was given.'),
    paths.length > 0 &&
      `${coauthored ? 'The workers changed' : 'Changed'} ${count(paths.length, 'file')}: ${listOf(paths)}`,
    checks.length > 0 ? `Checks passed: ${checks.join('; ')}` : 'No check ran: the plan names none.',
    labelled(`Approved by ${work?.review?.by}`, work?.review?.text || 'no remarks.'),
  );
}
