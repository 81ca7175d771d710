import { join, resolve } from 'node:path';
import * as vscode from 'vscode';
import { BacklogRun } from '../../actions/backlog/backlog-run';
import { endBacklog } from '../../actions/backlog/decisions';
import { stopScheduler } from '../../actions/dispatch/claim';
import { runToCarryOut } from '../../actions/dispatch/find-run';
import { abandonFanOut } from '../../actions/fan-out/decisions';
import { FanOutRun } from '../../actions/fan-out/journal';
import { findPlan } from '../../actions/plans/find-plan';
import { Refusal } from '../../core/errors';
import type { ProcessId } from '../../core/process-id';
import { printable } from '../../core/words';
import type { Repository } from '../../io/git/repository';
import { isAlive, processId } from '../../io/processes';
import { posixShell } from '../../io/shell/posix-shell';
import { plainText } from '../app';
import { confirm, inform } from '../steer/dialogs';
import { dispatchOf, type Chosen } from './choose';
import { VIEW } from './contribution';

/** Keeps the report on screen, after Ctrl-C too. Without input the command asks nothing, which is left to the editor. */
const SCRIPT = `trap : INT; "$@" </dev/null; printf '\\nThe Teamlane sidebar offers the next steps too. Press Enter to close.'; read -r _`;

/** By plan file. */
const terminals = new Map<string, vscode.Terminal>();
const shells: (ProcessId | undefined)[] = [];

/**
 * The scheduler is the command itself, in a terminal that ends with the window. No shell reads its arguments. `decide`
 * is called once it is sure to start.
 */
export async function runPlan(chosen: Chosen, decide?: () => void): Promise<void> {
  const { entry, scheduler } = dispatchOf(chosen);
  const file = resolve(chosen.project.repository.root, entry.path);
  const earlier = terminals.get(file);
  if (scheduler)
    return earlier && !earlier.exitStatus ? earlier.show(true) : inform(`${entry.title} is already running.`);
  if (!(await acceptsApprovedText(chosen.project.repository, file))) return;
  decide?.();
  earlier?.dispose();
  const terminal = vscode.window.createTerminal({
    name: plainText(printable(entry.title)),
    iconPath: new vscode.ThemeIcon('layers'),
    cwd: chosen.project.repository.root,
    env: { ELECTRON_RUN_AS_NODE: '1' },
    shellPath: posixShell(),
    shellArgs: ['-c', SCRIPT, 'sh', process.execPath, join(__dirname, 'teamlane.js'), 'run', '--', entry.path],
    isTransient: true,
  });
  terminals.set(file, terminal);
  void terminal.processId.then((pid) => pid && shells.push(processId(pid)));
  terminal.show(true);
}

/** A remote window that reloads forgets its terminals without ending them, which would leave workers running unseen. */
export function hangUp(): void {
  for (const shell of shells) if (shell && isAlive(shell)) process.kill(shell.pid);
}

/** Someone who has edited the plan may believe that their edit is about to run. */
async function acceptsApprovedText(repository: Repository, file: string): Promise<boolean> {
  const plan = findPlan(repository, file);
  const detail = 'The approved text stays in force until you approve the edit.';
  return (
    !runToCarryOut(repository, plan).edited ||
    confirm(`${plan.path} has changed since it was approved.`, detail, 'Run Approved Text')
  );
}

export function stopPlan(chosen: Chosen): void {
  if (stopScheduler(chosen.project.repository, chosen.target.run)) return;
  throw new Refusal('dispatch.idle', `${dispatchOf(chosen).entry.title} is not running.`);
}

export async function endPlan(chosen: Chosen): Promise<void> {
  const dispatch = dispatchOf(chosen);
  const { id, title } = dispatch.entry;
  const { repository } = chosen.project;
  const detail =
    'fanOut' in dispatch
      ? `The units accepted so far stay on ${dispatch.fanOut.plan.branch}, without the plan's check having run.`
      : 'Every open issue is cancelled. Their branches stay.';
  if (!(await confirm(`End ${title} for good?`, detail, 'End'))) return;
  if ('backlog' in dispatch) return endBacklog(new BacklogRun(repository, id));
  await vscode.window.withProgress({ location: { viewId: VIEW } }, () => abandonFanOut(new FanOutRun(repository, id)));
}
