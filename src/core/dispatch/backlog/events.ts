import type { Approval } from '../../plan/kind';
import type { PathRule } from '../../plan/model';
import type { BacklogPlan } from './model';

/** What a worker can be given. `resolve` settles conflicts with the base. */
export type Step = 'plan' | 'build' | 'test' | 'review' | 'diagnose' | 'resolve';

export function writes(step: Job['step']): boolean {
  return step === 'build' || step === 'test' || step === 'resolve';
}

export interface Assignment {
  readonly step: Step;
  readonly worker: string;
  readonly task: string;
  readonly read: string;
  readonly doneWhen: string;
  readonly why: string;
  /** The coordinator's name. Absent when the rules chose. */
  readonly by?: string;
}

/** What fills a slot: a worker's step, a question to a coordinator, or Teamlane's own run of the checks. */
export type Job = Assignment | { readonly step: 'coordinate'; readonly worker: string } | { readonly step: 'check' };

export type Outcome =
  | { readonly kind: 'assigned'; readonly assignment: Assignment }
  | { readonly kind: 'planned'; readonly lane: readonly PathRule[]; readonly text: string }
  | { readonly kind: 'committed'; readonly head: string; readonly paths: readonly string[]; readonly text: string }
  | { readonly kind: 'reviewed'; readonly approved: boolean; readonly text: string }
  /** A diagnosis, or a writing step that found nothing to do. */
  | { readonly kind: 'reported'; readonly text: string }
  /** `head` has the base merged in. */
  | { readonly kind: 'checked'; readonly head: string; readonly passed: boolean; readonly text: string }
  | { readonly kind: 'conflicted'; readonly paths: readonly string[] }
  /** Only the person can go on: `text` says what they must decide. */
  | { readonly kind: 'blocked'; readonly text: string }
  | { readonly kind: 'failed'; readonly text: string }
  | { readonly kind: 'quota'; readonly text: string }
  /** Stopped from outside, through no fault of the worker. */
  | { readonly kind: 'interrupted' };

/** Why no step starts on an open issue until the person acts. */
export interface Hold {
  readonly state: 'in-review' | 'blocked' | 'paused' | 'failed' | 'taken';
  /** The hand-off report, or what the person must decide. */
  readonly text: string;
  readonly by: 'person' | 'rules';
}

export type Closing = 'merged' | 'finished' | 'cancelled';

export type IssueEvent = { readonly key: string } & (
  | { readonly type: 'started'; readonly job: Job }
  /** The coordinator has begun to answer. */
  | { readonly type: 'heard' }
  /** It has not, and its time is up. */
  | { readonly type: 'overdue' }
  | { readonly type: 'finished'; readonly outcome: Outcome; readonly tokens?: number }
  /** Where the issue's branch was found. */
  | { readonly type: 'seen'; readonly tip: string }
  /** The base moved, and no longer merges with an issue in review. */
  | { readonly type: 'conflicted'; readonly paths: readonly string[] }
  /** The base moved, and still merges with an issue in review, but the checks fail on the two together. */
  | { readonly type: 'outdated'; readonly text: string }
  /** A step is due and no worker can take it. */
  | { readonly type: 'unclaimed' }
  | { readonly type: 'held'; readonly hold: Hold }
  | { readonly type: 'commented'; readonly text: string }
  | { readonly type: 'resumed'; readonly text?: string }
  | { readonly type: 'closed'; readonly as: Closing }
);

export type BacklogEvent =
  /** The first begins the run. A later one is an amendment. */
  | { readonly type: 'approved'; readonly approval: Approval<BacklogPlan>; readonly base: string }
  /** The person ran the backlog again, which asks every vendor again. */
  | { readonly type: 'restarted' }
  | IssueEvent;

export function held(key: string, state: Hold['state'], text: string, by: Hold['by']): IssueEvent {
  return { type: 'held', key, hold: { state, text, by } };
}
