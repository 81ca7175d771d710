import { baseName, parentOf } from '../ownership/repo-path';
import type { Need } from './board';
import { dotted, fitted, stacked, WARNING, type Row } from './row';

export function needRow(need: Need): Row {
  const { id, kind, title, detail, blocking } = need;
  const { icon, command, looksOnly, click } = stepFor(need);
  return {
    id,
    ...wordsOf(need),
    tooltip: stacked(title, detail),
    icon,
    color: blocking ? WARNING : undefined,
    context: `need.${kind}`,
    click: looksOnly ? command : click,
    about: { need, team: 'team' in need ? need.team : undefined },
  };
}

/** A row is cut at its end, so a file's name stays in the label and its folder follows. */
function wordsOf(need: Need): Pick<Row, 'label' | 'description'> {
  const { title, detail } = need;
  const path = need.kind === 'request' ? need.request.path : need.kind === 'violation' && need.violation.path;
  if (!path) return { label: title, description: fitted(title, undefined, detail) };
  const reason = need.kind === 'request' && detail;
  return { label: title.replace(path, () => baseName(path)), description: dotted(parentOf(path), reason) };
}

/** What the person would do first about a need. */
export interface Step {
  readonly icon: string;
  readonly title: string;
  /** After "teamlane.". */
  readonly command: string;
  /** It decides nothing, so a mere click on the row may run it. */
  readonly looksOnly?: boolean;
  /** What a click runs instead, where the command decides something. */
  readonly click?: string;
}

export function stepFor(need: Need): Step {
  if (need.kind !== 'request' || need.request.kind === 'file') return STEPS[need.kind];
  return { icon: 'lock', title: 'Show Change', command: 'showContractRequest', looksOnly: true };
}

const REVIEW = { title: 'Review', command: 'reviewPlan', looksOnly: true };
const REPORT = { command: 'showDispatchReport', looksOnly: true };
const TERMINAL = { title: 'Show Terminal', command: 'showTerminal', looksOnly: true };

const STEPS: Record<Need['kind'], Step> = {
  plan: { icon: 'checklist', ...REVIEW },
  amendment: { icon: 'diff', ...REVIEW },
  request: { icon: 'key', title: 'Answer…', command: 'answerRequest', looksOnly: true },
  violation: { icon: 'warning', title: 'Show Change', command: 'showViolation', looksOnly: true },
  permission: { icon: 'question', ...TERMINAL },
  stuck: { icon: 'clock', ...TERMINAL },
  gone: { icon: 'debug-disconnect', ...TERMINAL },
  check: { icon: 'beaker', title: 'Show Output', command: 'showCheck', looksOnly: true },
  idle: { icon: 'coffee', title: 'Mark Done…', command: 'markDone' },
  'no-plan': { icon: 'circle-slash', ...TERMINAL },
  unguarded: { icon: 'workspace-untrusted', title: 'Install Plugin', command: 'installPlugin' },
  start: { icon: 'rocket', title: 'Start Team', command: 'startTeam', click: 'reviewPlan' },
  interrupted: { icon: 'debug-disconnect', title: 'Resume Run', command: 'resumeRun' },
  budget: { icon: 'dashboard', title: 'Set Budget…', command: 'setBudget', looksOnly: true },
  run: { icon: 'play', title: 'Run Plan', command: 'runPlan', click: REPORT.command },
  pilot: { icon: 'beaker', title: 'Show Result', ...REPORT },
  pick: { icon: 'diff-multiple', title: 'Compare', command: 'compareAttempts', looksOnly: true },
  'in-review': { icon: 'git-pull-request', title: 'Show Hand-off', ...REPORT },
  issue: { icon: 'question', title: 'Show Thread', ...REPORT },
  finish: { icon: 'pass', title: 'Finish Run', command: 'finishRun', looksOnly: true },
};
