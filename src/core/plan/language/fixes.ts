import { Refusal } from '../../errors';
import { hasWildcard } from '../../ownership/glob';
import { createOwnership } from '../../ownership/lookup';
import type { RepoPath } from '../../ownership/repo-path';
import type { Problem } from '../../problem';
import { foundStreams } from '../edit/draft';
import { editPlan, type PlanEdit } from '../edit/edit-plan';
import { patternsInside, patternTarget } from '../edit/target';
import type { WrittenPattern } from '../path-list';
import { matches, type OpenPlan } from './open-plan';
import { respellings } from './respell';

export interface Fix {
  readonly title: string;
  /** The plan's text once it is fixed. */
  readonly text: string;
}

type Idea = readonly [title: string, edit: PlanEdit];

/** Ways to settle a problem, the likeliest first. */
export function fixesFor(plan: OpenPlan, problem: Omit<Problem, 'severity'>): Fix[] {
  const { code, witness } = problem;
  if (code === 'unknown-field') return respellings(plan, problem);
  if (witness === undefined) return [];
  const ideas = code === 'overlap' ? forOverlap(plan, witness) : forFile(plan, code, witness);
  return [...new Map(ideas)].flatMap(([title, edit]) => {
    try {
      const text = editPlan(plan.text, edit, plan.tree);
      return text === plan.text ? [] : { title, text };
    } catch (error) {
      if (error instanceof Refusal) return [];
      throw error;
    }
  });
}

function forOverlap(plan: OpenPlan, witness: string): Idea[] {
  const sides = foundStreams(plan).flatMap(({ stream, source }) => {
    const pattern = source.files.find((each) => matches(plan, each, witness));
    return pattern && !source.except.some((each) => matches(plan, each, witness)) ? { ...stream, pattern } : [];
  });
  const one = sides[0];
  const other = sides.find(({ owner }) => owner !== one?.owner);
  if (!one || !other) return [];

  const isInside = (inner: WrittenPattern, outer: WrittenPattern): boolean =>
    patternsInside(patternTarget(outer.span.text, plan.tree), [inner]).length > 0;
  const [narrow, wide] = isInside(one.pattern, other.pattern) ? [one, other] : [other, one];
  const isNested = isInside(narrow.pattern, wide.pattern);
  const carve = (from: typeof one, { span }: WrittenPattern, removes: boolean): Idea => [
    removes ? `Remove ${span.text} from ${from.name}` : `Carve ${span.text} out of ${from.name} with Except`,
    { kind: 'carve-out', pattern: span.text, stream: from.name },
  ];
  const common = isNested ? narrow.pattern.span.text : witness;
  const isOneFile = isNested
    ? narrow.pattern.rules.every(({ pattern, subtree }) => !subtree && !hasWildcard(pattern))
    : plan.tree.kindOf(witness as RepoPath) === 'file';
  return [
    carve(wide, narrow.pattern, isInside(wide.pattern, narrow.pattern)),
    carve(narrow, isNested ? narrow.pattern : wide.pattern, isNested),
    ...(isNested || isOneFile ? [sharing(common)] : []),
    ...(isOneFile ? [contract(common)] : []),
  ];
}

function forFile(plan: OpenPlan, code: string, path: string): Idea[] {
  const claim = createOwnership(plan.plan).claimOf(path as RepoPath);
  const author = claim.kind === 'lane' ? claim.streams[0]?.name : undefined;
  if (code === 'cross-lane-import' || code === 'missing-dependency') return [contract(path, author), sharing(path)];
  return code === 'shared-file' || code === 'unplaced-path' ? [sharing(path), contract(path, author)] : [];
}

function sharing(pattern: string): Idea {
  return [`Move ${pattern} to Shared Files`, { kind: 'share', pattern }];
}

function contract(path: string, author?: string): Idea {
  return [`Make ${path} a contract${author ? `, written by ${author}` : ''}`, { kind: 'contract', path, author }];
}
