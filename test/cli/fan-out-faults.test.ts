import { chmodSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, onTestFinished, test } from 'vitest';
import { processId } from '../../src/io/processes';
import { approvedFanOut, legacyFiles, PLAN, scriptWorker } from '../support/fan-out';
import { scratchFolder, writeFiles } from '../support/repository';
import { eventually } from '../support/wait';

/** a and b are accepted, and the workers of c and d wait, each with a child, until there is a note named "go". */
async function halfway() {
  const repo = approvedFanOut({
    files: legacyFiles('abcde'),
    fields: { 'At once': 2 },
    script: `port; case $file in */[cd].py) test -f "$NOTES/go" && exit
      trap '' TERM; sleep 300 & echo $$ $! >> "$NOTES/pids"; wait;; esac`,
  });
  const running = repo.start();
  const pids = await eventually(() => {
    const found = repo.note('pids').trim().split(/\s+/).map(Number);
    expect(found).toHaveLength(4);
    return found;
  });
  const finish = () => {
    repo.writeNotes({ go: '' });
    expect(repo.teamlane('run', PLAN, '--json').json().accepted).toHaveLength(5);
    expect(
      repo
        .calls()
        .sort()
        .join('')
        .replace(/legacy\/|\.py/g, ''),
    ).toBe('abccdde');
    expect([repo.merged().length, repo.leftovers()]).toEqual([5, []]);
  };
  return { repo, ...running, finish, living: () => pids.filter(processId) };
}

test('Ctrl-C stops cleanly, with the accepted units on the branch', async () => {
  const { repo, child, ended, finish, living } = await halfway();
  process.kill(-child.pid, 'SIGINT');
  const { status, json } = await ended;
  expect([status, json().accepted, json().failed]).toEqual([1, ['legacy/a.py', 'legacy/b.py'], []]);
  expect([living(), repo.leftovers(), repo.merged()]).toEqual([[], [], ['legacy/a.py', 'legacy/b.py']]);
  finish();
});

test('there is one scheduler at a time, and another process can stop it', async () => {
  const { repo, child, ended, finish, living } = await halfway();
  expect(repo.teamlane('run', PLAN)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining(`process ${child.pid}`),
  });
  expect(
    repo
      .teamlane('units', '--json')
      .json()
      .units.map(({ status }) => status),
  ).toEqual(['accepted', 'accepted', 'working', 'working', 'waiting']);
  expect(repo.teamlane('stop').status).toBe(0);
  await ended;
  expect([living(), repo.leftovers()]).toEqual([[], []]);
  finish();
});

test("a killed scheduler's workers end with it, and its accepted units outlive garbage collection", async () => {
  const { repo, child, ended, finish, living } = await halfway();
  child.kill('SIGKILL');
  await ended;
  await eventually(() => expect(living()).toEqual([]));
  repo.git('gc', '-q', '--prune=now');
  finish();
});

test('killed over and over at any point, it loses no accepted unit and redoes none', async () => {
  const repo = approvedFanOut({ files: legacyFiles(Array(30).keys()), fields: { Check: '! grep -r old legacy' } });
  const acceptedAt = new Map<string, number>();
  let kills = 0;
  // The delay grows, so that the kills sweep from start-up to the last step on a machine of any speed.
  for (let delay = 40, finished = false; !finished; delay = delay * 1.07 + 3) {
    const { child, ended } = repo.start();
    finished = await Promise.race([ended.then(() => true), sleep(delay, false)]);
    if (!finished && child.exitCode === null) {
      // With its git processes, or alone.
      process.kill(++kills % 2 ? -child.pid : child.pid, 'SIGKILL');
    } else expect(await ended).toMatchObject({ status: 0 });
    await ended;
    const { accepted } = repo.teamlane('units', '--json').json();
    expect(accepted).toEqual(expect.arrayContaining([...acceptedAt.keys()]));
    for (const name of accepted) if (!acceptedAt.has(name)) acceptedAt.set(name, repo.calls().length);
  }
  expect(kills).toBeGreaterThan(2);
  expect([...acceptedAt].filter(([name, at]) => repo.calls().lastIndexOf(name) >= at)).toEqual([]);
  expect([acceptedAt.size, repo.merged().length, repo.leftovers()]).toEqual([30, 30, []]);
}, 180_000);

test('a kill while git holds the branch locked leaves no lock behind', async () => {
  const repo = approvedFanOut();
  const hook = '.git/hooks/reference-transaction';
  repo.write({
    [hook]: '#!/bin/sh\nif grep -q heads/ported && [ $1 = prepared ]; then touch "$NOTES/locked"; sleep 1; fi',
  });
  chmodSync(repo.path(hook), 0o755);
  const { child, ended } = repo.start();
  await eventually(() => repo.note('locked'));
  process.kill(-child.pid, 'SIGKILL');
  await ended;
  expect([repo.teamlane('run').status, repo.merged().length, repo.calls().length]).toEqual([0, 3, 3]);
  expect(existsSync(repo.path('.git/refs/heads/ported.lock'))).toBe(false);
});

describe('a git that outlives its killed scheduler', () => {
  /** The first git whose arguments and input match `pattern` is held until the next such git, and goes before it. */
  async function killedDuring(pattern: string) {
    const bin = scratchFolder('bin');
    writeFiles(bin, {
      git: `#!/bin/sh
        PATH=\${PATH#*:}; after() { until [ -e "$NOTES/$1" ]; do sleep 0.05; done; }
        case $* in *update-ref*--stdin) input=$(cat);; esac
        real() { if [ -n "$input" ]; then echo "$input" | git "$@"; else git "$@"; fi; }
        case "$* $input" in ${pattern})
          if mkdir "$NOTES/held" 2>/dev/null; then
            touch "$NOTES/holding"; after next; real "$@" >/dev/null 2>&1; touch "$NOTES/done"; exit
          fi
          touch "$NOTES/next"; after done;;
        esac
        real "$@"`,
    });
    chmodSync(join(bin, 'git'), 0o755);
    const repo = approvedFanOut({ env: { PATH: `${bin}:${process.env.PATH}` } });
    onTestFinished(() => repo.writeNotes({ next: '' }));
    const { child, ended } = repo.start();
    await eventually(() => repo.note('holding'));
    child.kill('SIGKILL');
    await ended;
    return repo;
  }

  test.each([
    ['adds a worktree', 'worktree?add*'],
    ['moves the branch', '*create?refs/heads/ported*'],
  ])('and %s during the next run does no harm', async (_, pattern) => {
    const repo = await killedDuring(pattern);
    expect([repo.teamlane('run').status, repo.merged().length, repo.leftovers()]).toEqual([0, 3, []]);
  });
});

test('a check that fails in silence is known by its exit status, to the person and to the next try', () => {
  const repo = approvedFanOut({
    files: legacyFiles('ab'),
    fields: { 'Unit check': 'test {name} = b || exit 3', Check: 'exit 4' },
    script: 'echo "$brief" > "$NOTES/$TEAMLANE_NAME"; port',
  });
  const silent = (status) => `It printed nothing and exited with status ${status}.`;
  const { stdout } = repo.teamlane('run');
  for (const text of [stdout, repo.note('a'), repo.teamlane('units', '--unit', 'legacy/a.py').stdout])
    expect(text).toContain(silent(3));
  expect(stdout).toContain(silent(4));
});

test("the report shows what others' retries hide, and says each thing once", () => {
  const repo = approvedFanOut({
    files: legacyFiles('abcdef'),
    fields: { 'At once': 1 },
    workers: ['spent', 'out', 'good'].map(scriptWorker).join(''),
    script: `case $TEAMLANE_WORKER in spent) echo "Back at noon."; exit 75;; out) exit 9;; esac
      port; echo "Noticed: setup.py is stale"; echo "Noticed: nothing."`,
  });
  const { stdout } = repo.teamlane('run');
  expect(stdout).toContain('All 3 tries by out failed. Last: The worker failed. It exited with status 9.');
  expect(stdout).toContain('spent ran out of quota. Back at noon.');
  expect(stdout.match(/stale|nothing/g)).toEqual(['stale']);
  expect(repo.teamlane('units', '--unit', 'legacy/a.py').stdout).toContain('The first try, by out: The worker failed.');
});

test("a worker's error is shown once", () => {
  const { stdout } = approvedFanOut({ files: legacyFiles('a'), script: 'echo "No key."; exit 9' }).teamlane('run');
  expect(stdout).toContain('legacy/a.py: The worker failed. It exited with status 9.\n    No key.\n');
});

test('a finished run says how to read a failure, and that there is nothing to abandon', () => {
  const repo = approvedFanOut({ files: legacyFiles('a'), script: 'exit 9' });
  expect(repo.teamlane('run').stdout).toContain(`in full: teamlane units ${PLAN} --unit legacy/a.py\n`);
  expect(repo.teamlane('stop', '--abandon').stdout).toBe('It had already ended.\n');
});

test('setup never runs on top of its own result', () => {
  const repo = approvedFanOut({ fields: { Setup: 'mkdir deps', Check: 'grep -q old legacy/b.py', 'At once': 1 } });
  expect(repo.teamlane('run', '--json').json()).toMatchObject({
    failed: ['legacy/b.py'],
    check: { outcome: 'passed' },
  });
});

test('a worker that deletes what setup made fails no other unit', () => {
  const repo = approvedFanOut({
    fields: { Setup: 'mkdir deps; touch deps/x', 'Unit check': 'test -f deps/x', 'At once': 1 },
    script: 'port; case $file in */a.py) rm -r deps;; esac',
  });
  expect(repo.teamlane('run', '--json').json().failed).toEqual(['legacy/a.py']);
});
