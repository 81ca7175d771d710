/** Something wrong with a plan or a role, as `check` and `roles` report it. */
export interface Problem {
  readonly code: string;
  readonly severity: 'error' | 'warning';
  readonly message: string;
  /** Counted from 1. */
  readonly line: number;
  /** A path that shows the problem, such as one that two lanes would both own. */
  readonly witness?: string;
  /** The field or section that a misspelt one was likely meant to be. */
  readonly meant?: string;
}

export function hasErrors(problems: readonly Problem[]): boolean {
  return problems.some(({ severity }) => severity === 'error');
}

export function error(code: string, line: number, message: string, witness?: string): Problem {
  return { code, severity: 'error', message, line, ...(witness !== undefined && { witness }) };
}

export function warning(code: string, line: number, message: string, witness?: string): Problem {
  return { ...error(code, line, message, witness), severity: 'warning' };
}

export function byLine(problems: readonly Problem[]): Problem[] {
  return problems.toSorted((one, other) => one.line - other.line);
}
