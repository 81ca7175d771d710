// The person's small decisions in a run.
import { waiveStream } from '../../actions/run/hand-off';
import { answerRequest, grantPath, release as releasePath } from '../../actions/run/requests';
import { finishRun, setBudget, setPaused, waiveLanes } from '../../actions/run/steer';
import { parseTokens } from '../../core/plan/settings';
import { PERSON } from '../../core/run/events';
import { openRequests, requireOpenRequest } from '../../core/run/requests';
import { count } from '../../core/words';
import { requireRepoPath } from '../../io/git/place';
import { storeForPerson, storeHere } from '../here';
import { paint, print, report, tell, type JsonOption } from '../output';

export function requests(options: JsonOption): void {
  const run = storeHere().activeRun();
  const open = run ? openRequests(run) : [];
  const lines = open.map(
    ({ id, by, kind, path, reason }) =>
      `${paint('bold', id)}  ${by} asks ${kind === 'file' ? 'for' : 'to change'} ${path}: ${reason}`,
  );
  report(options, { requests: open }, () => lines.join('\n') || 'No request is open.');
  if (open.length > 0 && !options.json) tell('Answer with "teamlane grant ID" or "teamlane refuse ID".');
}

export async function grant(subject: string, owner: string | undefined): Promise<void> {
  const store = storeForPerson('grant a file');
  const { path, by } =
    owner === undefined
      ? requireOpenRequest(store.requireRun(), subject)
      : { path: requireRepoPath(store.repository, subject, process.cwd()), by: owner };
  if (owner === undefined) await answerRequest(store, PERSON, subject, 'granted');
  else await grantPath(store, PERSON, path, owner, 'The person allowed it.');
  print(`Granted ${path} to ${by}.`);
}

export async function refuse(
  id: string,
  reason: string | undefined,
  { handOver = false }: { handOver?: boolean },
): Promise<void> {
  await answerRequest(storeForPerson('refuse a request'), PERSON, id, handOver ? 'handed' : 'refused', reason);
  print(handOver ? 'Its holder has been asked to make the change.' : `Refused request ${id}.`);
}

export async function release(text: string): Promise<void> {
  const store = storeForPerson('take back a file or lock a contract');
  const path = requireRepoPath(store.repository, text, process.cwd());
  print(
    (await releasePath(store, PERSON, path)) === 'locked'
      ? `${path} is locked at its present text.`
      : `${path} is back where the plan put it.`,
  );
}

export async function done(stream: string, reason: string): Promise<void> {
  print(`"${(await waiveStream(storeForPerson('mark a stream done'), stream, reason)).name}" is done.`);
}

export async function pause(): Promise<void> {
  await setPaused(storeForPerson('pause a run'), true);
  print('Paused. Go on with "teamlane resume".');
}

export async function budget(text: string): Promise<void> {
  const tokens = parseTokens(text) ?? 0;
  await setBudget(storeForPerson('set the budget'), tokens);
  print(`The budget is ${count(tokens, 'token')}.`);
}

export async function noLanes(): Promise<void> {
  await waiveLanes(storeForPerson('let a team work without lanes'));
  print('This conversation may now spawn writers without a plan. Their writes are not held to lanes.');
}

export async function finish(options: JsonOption & { abandon?: boolean }): Promise<void> {
  const outcome = options.abandon ? 'abandoned' : 'finished';
  const title = await finishRun(storeForPerson('end a run'), outcome);
  const next = options.abandon
    ? ''
    : '\nNext: "teamlane commit" offers a commit for each stream, and "teamlane report" prints the pull request\'s text.';
  report(
    options,
    { title, outcome },
    () => `"${title}" is ${outcome}. Nothing is enforced any more, and the files stay as they are.${next}`,
  );
}
