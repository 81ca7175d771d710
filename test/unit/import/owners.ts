import { expect } from 'vitest';
import { createOwnership, ownersOf } from '../../../src/core/ownership/lookup';
import type { RepoPath } from '../../../src/core/ownership/repo-path';
import { readDocument } from '../../../src/core/plan/document';
import { importPlan } from '../../../src/core/plan/import/import-plan';
import { parseFeaturePlan } from '../../../src/core/plan/parse';

/** Imports a text and reads the result back as any plan is read. */
export function imported(text: string) {
  const { plan, ...rest } = importPlan(text);
  const parsed = parseFeaturePlan(readDocument(plan));
  const { claimOf } = createOwnership(parsed.plan);
  const who = (path: string) => ownersOf(claimOf(path as RepoPath)).join(' ');
  return { ...parsed, ...rest, text: plan, who };
}

/** `owners` gives paths as `who` should: the owners' names, or nothing. */
export function expectOwners(text: string, owners: Record<string, string>) {
  const { who } = imported(text);
  expect(Object.fromEntries(Object.keys(owners).map((path) => [path, who(path)]))).toEqual(owners);
}
