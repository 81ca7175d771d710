// TEAMLANE_BENCH_REPOSITORY names a real repository of JavaScript or TypeScript, to measure as well as the generated one.
import { spawnSync } from 'node:child_process';
import { resolve } from 'node:path';
import { scratchFolder, scratchRepository, type ScratchRepository } from '../test/support/repository';
import { CHECK, expectPorted, listOf, PORT, runFanOut, settleDisk, WIDTH } from './fan-out/run';
import { compare, largeRepository, time, type Row } from './harness';

const UNITS = 200;

/** What people write today: a worktree for each unit, and one merge after another. Git fails now and then when two add or remove at once. */
const SHELL_LOOP = `set -e
git worktree add -q -b ported "$TREES/result"
cat -n units.txt | xargs -P ${WIDTH} -n 2 sh -ec '
  tree=$TREES/$0
  until git worktree add -q -B "unit-$0" "$tree" main; do :; done
  (cd "$tree"; sleep 1; ${PORT}; ${CHECK}; git commit -qam "Port $1")
  flock "$TREES/lock" git -C "$TREES/result" merge -q --no-edit "unit-$0"
  git worktree remove "$tree" || true'`;

export default async function* fanOut(): AsyncIterable<Row> {
  yield* race('10,000 generated files', () => largeRepository(10_000, undefined, listOf(UNITS)));
  const real = process.env.TEAMLANE_BENCH_REPOSITORY;
  if (real) yield* race('a real repository', () => copyOf(resolve(real)));
}

async function* race(where: string, make: () => ScratchRepository): AsyncIterable<Row> {
  const ours = await runFanOut(make(), UNITS, `sleep 1; ${PORT}`);
  const repository = make();
  const env = { ...repository.env, TREES: scratchFolder('trees') };
  settleDisk();
  const baseline = await time(() => spawnSync('sh', ['-c', SHELL_LOOP], { cwd: repository.root, env }));
  expectPorted(repository, UNITS);
  const [seconds, ideal] = [ours.ms / 1000, UNITS / WIDTH];
  const against = { baseline: baseline / 1000, unit: 's', timesBetter: 3 };
  const what = `Fan-out of ${UNITS} one-second units in ${where}, ${WIDTH} at once, against a shell loop`;
  yield compare({ what, ours: seconds, ...against });
  yield compare({
    what: '…with the deletion that goes on after it exits',
    ours: seconds + ours.deletingMs / 1000,
    ...against,
  });
  yield {
    what: "…without that, against the workers' time alone",
    ours: `${seconds.toFixed(1)} s`,
    baseline: `${ideal} s`,
    ratio: `${Math.round((100 * ideal) / seconds)}% of the ideal`,
    target: 'reported',
    met: true,
  };
}

function copyOf(source: string): ScratchRepository {
  const repository = scratchRepository();
  repository.git('fetch', '-q', '--depth=1', source, 'HEAD');
  repository.git('reset', '-q', '--hard', 'FETCH_HEAD');
  const unported = repository.git('grep', '-L', 'ported', '--', '*.js', '*.ts').split('\n');
  // The loop splits its list at white space.
  const plain = unported.filter((path) => /^[\w./-]+$/.test(path));
  const units = plain.filter((_, index) => index % Math.floor(plain.length / UNITS) === 0).slice(0, UNITS);
  repository.write({ 'units.txt': `${units.join('\n')}\n` });
  repository.commit();
  return repository;
}
