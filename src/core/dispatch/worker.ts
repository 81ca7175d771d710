import { nameKey } from '../plan/span';

/** A coding agent and model, as a `### Worker:` section declares it. */
export interface Worker {
  readonly name: string;
  readonly tool: 'claude' | 'acp' | 'command';
  /** A line for the shell. For Claude Code, only the program. */
  readonly command: string;
  readonly model?: string;
  /** As the plan writes it. Workers of one vendor share a quota. */
  readonly vendor: string;
  readonly goodAt: string;
  /** Starts of the shell commands that the agent may run, such as `npm test`. */
  readonly allow: readonly string[];
  /** Workers share worktrees, so this is part of the plan's setup. */
  readonly setup?: string;
  readonly timeoutMs?: number;
  readonly line: number;
}

export const UNKNOWN_VENDOR = 'unknown';

/** How one run of a worker ended. `finished` is only the worker's own word: it says nothing of the work. */
export interface WorkerOutcome {
  readonly outcome: 'finished' | 'failed' | 'quota-spent' | 'timed-out' | 'cancelled';
  /** Its last message when it finished, and otherwise what went wrong. */
  readonly message: string;
  /** Input, cached and output together. Absent when the worker does not tell. */
  readonly tokens?: number;
  /** It failed before it could begin: its program is missing, or its model never answered. */
  readonly unheard?: true;
}

/** Whose quota a worker draws on. Nothing says that workers of no known vendor share one. */
export function quotaOf(worker: Worker): string {
  return nameKey(vendorOf(worker) ?? worker.name);
}

/** The vendor's name for showing, if it is known. */
export function vendorOf({ vendor }: Worker): string | undefined {
  return nameKey(vendor) === UNKNOWN_VENDOR ? undefined : vendor;
}

/** Whether a vendor's error says that a quota is spent. */
export function namesQuota(error: string): boolean {
  return /usage.?limit|rate.?limit|too many requests|RESOURCE_EXHAUSTED|quota/i.test(error);
}

/** Whether a shell command is one plain command that starts with an allowed one. */
export function isAllowed(command: string, allow: readonly string[]): boolean {
  const line = command.trim().replace(/ 2>&1$/, '');
  return !/[\n\r;&|<>`$()]/.test(line) && allow.some((start) => line === start || line.startsWith(`${start} `));
}
