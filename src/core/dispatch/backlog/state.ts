import type { Approval } from '../../plan/kind';
import type { PathRule } from '../../plan/model';
import { nameKey } from '../../plan/span';
import type { Worker } from '../worker';
import type { Assignment, Closing, Hold, Job, Step } from './events';
import type { BacklogPlan, Issue } from './model';

/** What a backlog's events add up to. Only the ledger changes it. */
export interface Backlog {
  approval: Approval<BacklogPlan>;
  base: string;
  /** By key, in the plan's order. */
  readonly issues: Map<string, IssueState>;
  /** When each vendor whose quota was spent may be asked again. */
  readonly spentUntil: Map<string, number>;
}

export interface IssueState {
  issue: Issue;
  closed?: Closing;
  hold?: Hold;
  running?: Running;

  /** The latest accepted commit. It is recorded first, and the branch follows. */
  head?: string;
  /** Where the branch last was. */
  tip?: string;
  planned?: { readonly lane: readonly PathRule[]; readonly text: string };
  /** Every worker with a commit on the branch. */
  authors: Worker[];
  /** The person has a commit there too. */
  coauthored?: boolean;
  /** The worker that last built it, to whom findings go. */
  builder?: string;
  /** What the workers changed. */
  paths: string[];
  /** Absent until something is built. */
  work?: Work;
  tested: boolean;
  /** The person has told the workers to go on. */
  resumed?: boolean;
  /** The person spoke while it was with them, and no build step has acted on that yet. */
  asked?: boolean;

  /** The coordinator's choice, or a step to try again. */
  next?: Assignment;
  /** The coordinators that could not answer the present question. */
  silent: string[];
  /** Since each step last succeeded. */
  failures: Failure[];
  redCommits: number;
  /** When each step started. */
  runs: number[];
  unclaimedSince?: number;
  tokens: number;
  readonly thread: Entry[];
}

export interface Running {
  readonly job: Job;
  readonly worker?: Worker;
  readonly since: number;
  heard: boolean;
  /** It is to be stopped, and what it brings back is dropped. It keeps its slot until it has gone. */
  stopping?: 'overdue' | 'overtaken';
  /** The person spoke after it read the thread. */
  behind: boolean;
}

/** What is known of the latest change. A new commit starts afresh, so nothing is approved on an older one's merits. */
export interface Work {
  /** Absent when the person made it. */
  readonly by?: { readonly step: Step; readonly worker: string };
  readonly summary: string;
  conflicts?: readonly string[];
  check?: { readonly passed: boolean; readonly text: string };
  diagnosed?: boolean;
  review?: { readonly by: string; readonly approved: boolean; readonly text: string };
}

export interface Failure {
  readonly step: Step;
  readonly worker: string;
  readonly text: string;
}

/** One item of an issue's thread. */
export interface Entry {
  readonly at: number;
  /** A worker's name, `PERSON` or `TEAMLANE`. */
  readonly by: string;
  readonly title: string;
  readonly text: string;
  /** What went wrong, in one line. */
  readonly cause?: string;
  /** The person is to be told. */
  readonly notifies: boolean;
}

export const PERSON = 'you';
export const TEAMLANE = 'teamlane';

/** The open issues that this one waits for. */
export function openBlockers({ issues }: Backlog, { issue }: IssueState): string[] {
  return issue.waitsFor.filter((key) => !issues.get(key)?.closed);
}

/** Keys match in any letter case. */
export function issueIn({ issues }: Backlog, key: string): IssueState | undefined {
  return issues.get(key) ?? [...issues.values()].find(({ issue }) => nameKey(issue.key) === nameKey(key));
}
