import { namesQuota, type Worker, type WorkerOutcome } from '../../core/dispatch/worker';
import { count, firstLine } from '../../core/words';
import { BoundedOutput } from '../checks/bounded-output';
import { startTree, type Ending } from '../checks/process-tree';
import { AGENT_MARK } from '../claude/headless-mark';
import type { Driver, Job, WorkerRequest } from './driver';

const DEFAULT_TIMEOUT_MS = 30 * 60_000;
/** The shell's exit status. */
const NOT_FOUND = 127;

const DRIVERS: Record<Worker['tool'], () => Promise<Driver>> = {
  claude: async () => (await import('../claude/headless')).headlessClaude,
  acp: async () => (await import('./acp')).acpAgent,
  command: async () => (await import('./command')).plainCommand,
};

/** Runs a worker to its end. Whatever it does, the result is an outcome, and none of its processes is left. */
export async function runWorker(request: WorkerRequest): Promise<WorkerOutcome> {
  const { worker, cwd, signal } = request;
  const driver = await DRIVERS[worker.tool]();
  if (signal?.aborted) return CANCELLED;
  const job = jobOf(request);
  const timeoutMs = worker.timeoutMs ?? request.timeoutMs ?? DEFAULT_TIMEOUT_MS;
  const env = { ...request.env, ...AGENT_MARK, TEAMLANE_WORKER: worker.name };
  const tree = startTree({ ...driver.launch(job), cwd, env, timeoutMs, signal });
  const conversation = driver.converse(tree, job);

  const errors = new BoundedOutput();
  let printed = 0;
  const measure = ({ length }: Buffer): void => {
    if ((printed += length) <= driver.maxOutputBytes) return;
    tree.stdout.destroy();
    tree.cancel();
  };
  tree.stdout.on('data', measure);
  tree.stderr.on('data', measure).on('data', errors.add);
  if (worker.tool === 'command') tree.stdout.on('data', errors.add);

  const [said, ending] = await Promise.all([conversation, tree.ended]);
  if (signal?.aborted) return { ...CANCELLED, tokens: said?.tokens };
  if (printed > driver.maxOutputBytes) {
    return { outcome: 'failed', message: `It printed more than ${driver.maxOutputBytes / 2 ** 20} MB.` };
  }
  // A spend limit has no code of its own. Only the first line is the vendor's: the agent's own words may follow.
  if (said?.outcome === 'failed' && namesQuota(firstLine(said.message))) return { ...said, outcome: 'quota-spent' };
  if (said && said.outcome !== 'failed') return said;
  const failure = said ?? unanswered(ending, timeoutMs, errors.text);
  const isMissing = ending.by === 'exit' && ending.exitCode === NOT_FOUND;
  return job.started && !isMissing ? failure : { ...failure, unheard: true };
}

const CANCELLED: WorkerOutcome = { outcome: 'cancelled', message: 'It was stopped.' };

function jobOf(request: WorkerRequest): Job & { readonly started: boolean } {
  const job = {
    ...request,
    allow: [...request.worker.allow, ...(request.allow ?? [])],
    started: false,
    onStarted(): void {
      if (!job.started) request.onStarted?.();
      job.started = true;
    },
  };
  return job;
}

function unanswered(ending: Ending, timeoutMs: number, errors: string): WorkerOutcome {
  return ending.by === 'timed-out'
    ? { outcome: 'timed-out', message: `It did not finish within ${count(timeoutMs / 1000, 'second')}.` }
    : { outcome: 'failed', message: `${describe(ending)}\n${errors}`.trim() };
}

function describe(ending: Ending): string {
  if (ending.by === 'crash') return ending.reason;
  if (ending.by !== 'exit') return 'It closed its output without an answer.';
  if (ending.exitCode === NOT_FOUND) return 'Its command was not found. Install it, or correct "Command:".';
  return ending.exitCode === 0 ? 'It exited without an answer.' : `It exited with status ${ending.exitCode}.`;
}
