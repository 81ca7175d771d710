import { Refusal } from '../../core/errors';
import { leadRequest } from '../../core/review/briefs';
import { leadBrief } from '../../core/run/brief';
import { phaseOf } from '../../core/run/phase';
import type { Run } from '../../core/run/state';
import { clearOldRuntimes } from '../../io/claude/install';
import { leadArguments, requireClaude, type DisplayMode } from '../../io/claude/launch';
import { installRuntime } from '../../io/claude/plugin';
import { requireHead } from '../../io/git/branch';
import { newId } from '../../io/journal/journal';
import type { Store } from '../../io/journal/store';
import { findPlan } from '../plans/find-plan';
import { openInquiries } from '../review/inquiries';
import { surroundingsOf } from './surroundings';

export interface LaunchOptions {
  /** Claude Code's name on PATH, or its path. */
  readonly claude?: string;
  readonly mode?: DisplayMode;
  /** For teammates whose stream names none. */
  readonly model?: string;
  /** Passed on to Claude Code. */
  readonly args?: readonly string[];
}

/** A program to run in a terminal. `env` is added to the terminal's own. */
export interface Launch {
  readonly file: string;
  readonly args: readonly string[];
  readonly cwd: string;
  readonly env: Readonly<Record<string, string>>;
}

/**
 * How to start a lead: for the approved run, review or debugging that has none, or else for a plan still to be approved, a goal, or
 * whatever the person will type.
 */
export async function launchLead(
  store: Store,
  wish: { plan?: string; goal?: string },
  options: LaunchOptions = {},
): Promise<Launch> {
  const run = store.activeRun();
  const path = wish.plan === undefined ? undefined : findPlan(store.repository, wish.plan).path;
  const phase = run && phaseOf(run, surroundingsOf(store.repository, run));
  const goal = wish.goal?.trim() ? `The goal: ${wish.goal.trim()}` : undefined;
  if (run && phase === 'approved' && (path ?? run.path) === run.path) {
    return launchWith(store, [leadBrief(run), goal].filter(Boolean).join('\n\n'), options, run);
  }
  if (run && path === run.path) {
    const advice =
      phase === 'interrupted'
        ? 'was interrupted. Go on with "teamlane resume"'
        : 'already has a lead. Go to its terminal';
    throw new Refusal('run.active', `The run "${run.plan.title}" ${advice}, or end it with "teamlane finish".`);
  }
  const entries = store.desk.read().runs;
  const inquiry = openInquiries(store).findLast(
    (each) => each.team === undefined && (path ?? entries.get(each.id)?.path) === entries.get(each.id)?.path,
  );
  if (inquiry && !goal) return launchWith(store, leadRequest(inquiry.id), options);
  const task =
    path === undefined
      ? goal &&
        "Lead a team. Look at the code, split the work into streams, and submit the split with Teamlane's propose_plan tool."
      : `Lead a team. Submit the plan in ${path}, by its path, with Teamlane's propose_plan tool, and carry it out once it is approved.`;
  return launchWith(store, task && [task, goal].filter(Boolean).join('\n\n'), options);
}

/** Starts Claude Code with our plugin. Given a run, that Claude Code becomes its lead. */
export async function launchWith(
  store: Store,
  prompt: string | undefined,
  options: LaunchOptions,
  run?: Run,
): Promise<Launch> {
  const { root: cwd, stateDir } = store.repository;
  const [{ file }] = await Promise.all([requireClaude(options.claude), requireHead(store.repository)]);
  const args = leadArguments({
    plugin: installRuntime(stateDir),
    cwd,
    prompt,
    mode: options.mode,
    args: options.args ?? [],
  });
  await clearOldRuntimes(store.repository);
  const ticket = newId();
  if (run) store.runJournal(run.id).record({ type: 'lead-expected', ticket });
  return { file, args, cwd, env: { TEAMLANE_TICKET: ticket, TEAMLANE_MODEL: options.model ?? '' } };
}
