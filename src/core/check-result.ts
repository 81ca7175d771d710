/** What came of running an approved command. Only its exit status decides, never what it printed. */
export interface CheckResult {
  readonly outcome: 'passed' | 'failed' | 'timed-out' | 'cancelled';
  /** Absent when the command was ended by a signal or could not start. */
  readonly exitCode?: number;
  /** Standard output and error together. The middle of a long one is left out. */
  readonly output: string;
  readonly durationMs: number;
}

/** What a command printed, and how it ended unless it passed. It is never empty for one that failed. */
export function accountOf({ outcome, exitCode, output }: CheckResult): string {
  const printed = output.trimEnd();
  const ending = outcome === 'timed-out' ? 'timed out' : exitCode ? `exited with status ${exitCode}` : undefined;
  if (!ending) return printed;
  return printed ? `${printed}\nIt ${ending}.` : `It printed nothing and ${ending}.`;
}
