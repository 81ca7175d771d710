import type { CheckResult } from '../check-result';

/** One worker's try at one piece of work, as the gate judged it. */
export interface Attempt {
  /** `quota-spent` and `cancelled` say nothing of the work, so they do not count as a try. */
  readonly outcome: 'passed' | 'failed' | 'quota-spent' | 'cancelled';
  /** Why it did not pass, in one sentence. */
  readonly reason?: string;
  /** It failed only in that the worker, having finished, had changed nothing. */
  readonly idle?: true;
  /** It failed before the worker could begin. */
  readonly unheard?: true;
  /** What the worker left, on top of the commit that it started from. Absent when it changed nothing. */
  readonly commit?: string;
  readonly changed: readonly string[];
  readonly check?: CheckResult;
  /** The worker's last message. */
  readonly message: string;
  readonly tokens?: number;
}
