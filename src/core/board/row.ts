import type { RepoPath } from '../ownership/repo-path';
import type { Task } from '../team/tasks';
import type { MemberView, Need, StreamView } from './board';

/** One line of the sidebar's tree. All its text is plain. */
export interface Row {
  /** Unique among its siblings, and the same from one board to the next. */
  readonly id: string;
  readonly label: string;
  readonly description?: string;
  readonly tooltip?: string;
  /** A codicon's name. */
  readonly icon?: string;
  /** A theme colour's id, for the icon. */
  readonly color?: string;
  /** What menus go by. */
  readonly context?: string;
  /** The command of a click, after "teamlane.". */
  readonly click?: string;
  readonly about?: About;
  readonly children?: readonly Row[];
  /** Until the person opens it. */
  readonly collapsed?: boolean;
}

export interface About {
  readonly need?: Need;
  readonly stream?: StreamView;
  readonly team?: string;
  readonly member?: MemberView;
  readonly task?: Task;
  readonly path?: RepoPath;
}

export const GOOD = 'testing.iconPassed';
export const WARNING = 'problemsWarningIcon.foreground';
export const BAD = 'problemsErrorIcon.foreground';

type Part = string | false | undefined;

/** The parts that are there, on one line. */
export const dotted = (...parts: Part[]): string => parts.filter(Boolean).join(' · ');

/** About how many characters of a label and its description the sidebar shows at its default width. */
const ROOM = 30;

/** A description that reads whole beside its label: `first`, and then as many of the rest as fit. The tooltip has all. */
export function fitted(label: string, first: Part, ...rest: Part[]): string {
  const longer = rest.map((_, at) => dotted(first, ...rest.slice(0, at + 1)));
  return longer.findLast((text) => label.length + text.length <= ROOM) ?? dotted(first);
}

/** The parts that are there, a line each. */
export const stacked = (...parts: Part[]): string => parts.filter(Boolean).join('\n');

/** "12.3k tokens", or nothing for none. */
export function tokensText(tokens: number, budget?: number): string | undefined {
  return budget !== undefined || tokens > 0 ? `${tokensAmount(tokens, budget)} tokens` : undefined;
}

export function tokensAmount(tokens: number, budget?: number): string {
  return budget === undefined ? compact(tokens) : `${compact(tokens)} of ${compact(budget)}`;
}

function compact(amount: number): string {
  const [unit, suffix] = amount >= 999_500 ? [1e6, 'M'] : amount >= 1000 ? [1e3, 'k'] : [1, ''];
  return `${Number((amount / unit).toFixed(amount < 100 * unit ? 1 : 0))}${suffix}`;
}
