import { requireFeature } from '../../actions/history/runs';
import { makeCommits, readWork } from '../../actions/steer/work';
import { Refusal } from '../../core/errors';
import { commitsFor, leftInSubmodules, personsFiles, sizeOf, type Commit } from '../../core/steer/work';
import { count, listOf } from '../../core/words';
import { requireRepoPath } from '../../io/git/place';
import type { AskOptions } from '../commands/steer';
import { confirm } from '../confirm';
import { storeForPerson } from '../here';
import { answer, paint, print, report, tell } from '../output';

export async function commit(options: AskOptions & { include?: string[] }): Promise<void> {
  const store = storeForPerson("commit a run's work");
  const work = await readWork(store, requireFeature(store));
  const parts = work.parts.filter(({ done }) => done || work.run.ended);
  const unfinished = work.parts.filter((part) => !parts.includes(part)).map(({ name }) => name);
  const persons = personsFiles(parts);
  const allowed = (options.include ?? []).map((path) => requireRepoPath(store.repository, path, process.cwd()));
  const stray = allowed.find((path) => !parts.some(({ files }) => files.some((file) => file.path === path)));
  if (stray !== undefined)
    throw new Refusal('commit.unknown-file', `${stray} is not among the run's finished changes.`);
  const commits = commitsFor(parts, allowed);
  const { inSubmodules } = work;
  const leftOut = persons.filter((path) => !allowed.includes(path));

  const preview = [
    ...commits.map(describeCommit),
    unfinished.length > 0 && `Not done, so not committed: ${listOf(unfinished)}.`,
    leftOut.length > 0 && `Left out, as they hold changes of yours (--include adds them): ${listOf(leftOut, 30)}.`,
    inSubmodules.length > 0 && leftInSubmodules(inSubmodules),
  ];
  (options.json ? tell : print)(preview.filter(Boolean).join('\n\n'));
  const agreed = commits.length > 0 && (options.yes || (await confirm(`Make ${count(commits.length, 'commit')}?`)));
  const ids = agreed ? await makeCommits(store, work, commits) : [];
  const made = commits
    .slice(0, ids.length)
    .map(({ part, files }, index) => ({ id: ids[index], stream: part, files: files.map(({ path }) => path) }));
  report(
    options,
    { commits: made, leftOut, unfinished, inSubmodules },
    () => made.map(({ id, stream }) => `Committed ${stream} as ${id}.`).join('\n') || 'Nothing was committed.',
  );
  answer(agreed || commits.length === 0);
}

function describeCommit({ message, files }: Commit): string {
  const lines = files.map(({ path, before, after }) => `  ${before ? (after ? 'M' : 'D') : 'A'} ${path}`);
  return [`${paint('bold', message.split('\n', 1)[0] ?? '')} (${sizeOf(files)})`, ...lines].join('\n');
}
