import { accountOf } from '../../core/check-result';
import { abridged } from '../../core/dispatch/backlog/answer';
import { stepBrief } from '../../core/dispatch/backlog/brief';
import type { Attempt } from '../../core/dispatch/attempt';
import type { Assignment, Outcome } from '../../core/dispatch/backlog/events';
import { laneOf } from '../../core/dispatch/backlog/lane';
import { checkOf } from '../../core/dispatch/backlog/model';
import { mayChangeNothing } from '../../core/dispatch/backlog/need';
import { readQuestion } from '../../core/dispatch/backlog/report';
import { beyond, lines } from '../../core/dispatch/text';
import type { Worker } from '../../core/dispatch/worker';
import { listOf } from '../../core/words';
import { runCheck } from '../../io/checks/run-check';
import { git, gitFields } from '../../io/git/git';
import { commitIdentity } from '../../io/git/merge';
import { attemptWork } from '../dispatch/gate';
import { baseMergeMessage, withBase } from './branch';
import { changeSoFar, READING_COMMANDS, type JobContext, type JobResult } from './job-context';

/** A build or a test. A commit in the lane is kept even when its check fails, so that the next step can mend it. */
export async function writingStep(context: JobContext, assignment: Assignment, worker: Worker): Promise<JobResult> {
  const attempt = await attemptAt(context, assignment, worker, context.head);
  const { commit, changed: paths, tokens } = attempt;
  const text = abridged(attempt.message);
  const rejected = rejection(attempt);
  if (rejected) return { outcome: rejected, tokens };
  if (commit) return { outcome: committed(context, attempt, commit, paths), tokens };
  const idle = `It changed nothing.\n${text}`.trim();
  return {
    outcome: mayChangeNothing(context.state, assignment.step)
      ? { kind: 'reported', text }
      : { kind: 'failed', text: idle },
    tokens,
  };
}

/** The worker starts from a merge that holds conflict markers. That commit never reaches the branch. */
export async function resolveStep(context: JobContext, assignment: Assignment, worker: Worker): Promise<JobResult> {
  const { run, state, head } = context;
  const { root } = run.repository;
  const { commit: marked, base, conflicts } = await withBase(run, state.issue.key, head);
  if (!conflicts) return { outcome: { kind: 'reported', text: 'The base no longer conflicts.' } };
  const attempt = await attemptAt(context, assignment, worker, marked, conflicts);
  const { commit = marked, tokens } = attempt;
  const rejected = rejection(attempt);
  if (rejected) return { outcome: rejected, tokens };

  const markers = ['-e', `<<<<<<< ${head}`, '-e', `>>>>>>> ${base}`];
  const found = await gitFields(root, ['grep', '-lzF', ...markers, commit, '--', ...conflicts], { accept: [1] });
  const left = found.map((name) => name.slice(commit.length + 1));
  if (left[0]) return { outcome: { kind: 'failed', text: `It left conflict markers in ${listOf(left)}.` }, tokens };
  const options = { input: baseMergeMessage(run, state.issue.key), env: await commitIdentity(root) };
  const merge = await git(root, ['commit-tree', `${commit}^{tree}`, '-p', head, '-p', base], options);
  return { outcome: committed(context, attempt, merge, [...new Set([...conflicts, ...attempt.changed])]), tokens };
}

/** Teamlane's own run of the checks, on the issue as it would be once merged. */
export async function checkStep({ run, state, head, env, workshop, lastChecks }: JobContext): Promise<JobResult> {
  const { key } = state.issue;
  const { commit, conflicts } = await withBase(run, key, head);
  if (conflicts) return { outcome: { kind: 'conflicted', paths: conflicts } };
  const command = checkOf(run.backlog.approval.plan, state.issue);
  if (!command) return { outcome: { kind: 'checked', head: commit, passed: true, text: 'The plan names none.' } };
  const { worktrees, signal } = workshop;
  const last = lastChecks.get(key);
  lastChecks.delete(key);
  const result =
    last?.commit === commit && last.command === command
      ? last.result
      : await worktrees.use(commit, { owner: key, signal }, ({ path }) =>
          runCheck({ command, cwd: path, env, signal }),
        );
  if (result.outcome === 'cancelled') return { outcome: { kind: 'interrupted' } };
  const passed = result.outcome === 'passed';
  return { outcome: { kind: 'checked', head: commit, passed, text: passed ? '' : abridged(accountOf(result)) } };
}

async function attemptAt(
  context: JobContext,
  assignment: Assignment,
  worker: Worker,
  commit: string,
  conflicts: readonly string[] = [],
): Promise<Attempt & { command?: string }> {
  const { run, state, env, workshop } = context;
  const { issue } = state;
  const inLane = laneOf(run.backlog, state);
  const command = checkOf(run.backlog.approval.plan, issue);
  const prompt = stepBrief(run.backlog, state, assignment, await changeSoFar(context));
  const { worktrees, signal } = workshop;
  return worktrees.use(commit, { owner: issue.key, signal }, async (worktree) => {
    const attempt = await attemptWork(worktree, {
      worker,
      prompt,
      env,
      signal,
      allow: READING_COMMANDS,
      owns: (path) => inLane(path) || conflicts.includes(path),
      check: command,
      commitMessage: `${issue.key}: ${issue.title}\n\nThe ${assignment.step} step, by ${worker.name}.`,
    });
    // Since the check passed here, the next step needs no new `Setup:`.
    if (attempt.check?.outcome === 'passed') worktree.preparedFor = attempt.commit;
    return { ...attempt, command };
  });
}

/** Undefined when the worker finished inside its lane, whether or not it changed anything or passed the check. */
function rejection({ outcome, reason = '', message, check, idle }: Attempt): Outcome | undefined {
  if (outcome === 'cancelled') return { kind: 'interrupted' };
  if (outcome === 'quota-spent') return { kind: 'quota', text: abridged(message) };
  const question = readQuestion(message);
  if (question || outcome === 'passed' || check || idle) return question;
  return { kind: 'failed', text: abridged(lines(reason, beyond(reason, message))) };
}

function committed(
  { state, lastChecks }: JobContext,
  { check, command, message }: Attempt & { command?: string },
  head: string,
  paths: readonly string[],
): Outcome {
  if (check) lastChecks.set(state.issue.key, { commit: head, command, result: check });
  return { kind: 'committed', head, paths, text: abridged(message) };
}
