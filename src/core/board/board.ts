// One picture of a work tree's teams, as plain JSON. The sidebar, the panel, `status` and the lead all draw from it.
import type { CheckResult } from '../check-result';
import type { RepoPath } from '../ownership/repo-path';
import type { RunEntry } from '../run/desk';
import type { HandOff, Request, Violation } from '../run/events';
import type { Phase } from '../run/phase';
import type { StreamState } from '../run/streams';
import type { Task } from '../team/tasks';
import type { Message } from '../team/team';

export interface Board {
  readonly run: RunView | null;
  readonly teams: readonly TeamView[];
  /** What blocks the team comes first. */
  readonly needsYou: readonly Need[];
  /** Reviews, debugging, fan-outs and backlogs that have not ended. */
  readonly otherRuns: readonly RunEntry[];
}

export interface RunView {
  readonly id: string;
  readonly title: string;
  readonly path: string;
  readonly branch?: string;
  readonly approvedAt: number;
  readonly state: Phase;
  /** Why writes are held, if they are. */
  readonly hold?: string;
  readonly guard: 'protected' | 'unprotected';
  /** Why it is unprotected. */
  readonly guardReason?: string;
  readonly streams: readonly StreamView[];
  /** Past and present, in the order of their colours. */
  readonly owners: readonly string[];
  readonly contracts: readonly {
    readonly path: RepoPath;
    readonly state: 'draft' | 'locked' | 'open';
    readonly editor?: string;
  }[];
  readonly check?: CheckView;
  /** The whole tree's last verification. A pass goes stale with any later change. */
  readonly verification?: 'passed' | 'stale' | 'failed';
  readonly tokens: number;
  readonly budget?: number;
  readonly needsYou: readonly Need[];
}

export interface StreamView {
  readonly name: string;
  readonly owner: string;
  readonly state: StreamState;
  readonly blockedBy: readonly string[];
  readonly tasks: readonly Task[];
  readonly check?: CheckView;
  readonly handOff?: HandOff;
  /** Why the person called it done. */
  readonly waived?: string;
  readonly tokens: number;
}

export interface CheckView {
  readonly command: string;
  readonly state: 'not-run' | 'running' | CheckResult['outcome'];
  readonly failures: number;
  readonly output?: string;
}

export interface TeamView {
  readonly key: string;
  readonly guarded: boolean;
  readonly leadsRun: boolean;
  /** The person lets it spawn writers with no plan. */
  readonly laneless?: boolean;
  /** The lead first. */
  readonly members: readonly MemberView[];
  /** Those that belong to no stream. */
  readonly tasks: readonly Task[];
  /** The person's, Teamlane's and the agents' own, oldest first. */
  readonly messages: readonly MessageView[];
}

export interface MemberView {
  readonly name: string;
  /** The owner whose lane it holds. */
  readonly owner?: string;
  /** `waiting` is a lead whose plan is with the person. `running` is all that is known of one without our plugin. */
  readonly state: 'working' | 'idle' | 'permission' | 'waiting' | 'blocked' | 'stopped' | 'gone' | 'running';
  /** The file or command it works on, what it wants permission for, or what blocks it. */
  readonly detail?: string;
  /** The file, when `detail` is one. */
  readonly file?: string;
  readonly readOnly: boolean;
  readonly role?: string;
  readonly model?: string;
  readonly pane?: string;
  readonly tokens: number;
  /** When the guard last heard from it. */
  readonly lastAt?: number;
}

export interface MessageView {
  readonly id: string;
  readonly at: number;
  /** 'person', 'teamlane', or an agent's name. */
  readonly from: string;
  readonly to: string;
  readonly text: string;
  /** Absent for the agents' own, which Claude Code carries. */
  readonly state?: Exclude<Message['state'], 'posted'>;
  readonly why?: string;
}

export type Need = {
  /** The same for as long as the need stands. */
  readonly id: string;
  readonly title: string;
  readonly detail: string;
  /** The team cannot go on without the person, so it is worth a notification. */
  readonly blocking: boolean;
} & (
  | { readonly kind: 'plan' | 'amendment'; readonly path: string }
  | { readonly kind: 'request'; readonly request: Request }
  | { readonly kind: 'violation'; readonly violation: Violation }
  | { readonly kind: 'permission' | 'stuck' | 'gone'; readonly team: string; readonly name: string }
  | { readonly kind: 'check' | 'idle'; readonly stream: string }
  | { readonly kind: 'no-plan' | 'unguarded'; readonly team: string }
  | { readonly kind: 'start' | 'interrupted' | 'budget' | 'finish' }
  | { readonly kind: 'run' | 'pilot' | 'pick' | 'in-review' | 'issue'; readonly plan: string; readonly target: Target }
);

/** A fan-out or backlog, or a part of one. */
export interface Target {
  /** The run's id. */
  readonly run: string;
  readonly unit?: string;
  /** Counted from 1. */
  readonly attempt?: number;
  /** An issue's key. */
  readonly issue?: string;
}
