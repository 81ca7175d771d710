import { chmodSync, existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { processId } from '../../../src/io/processes';
import { writeFiles } from '../../support/repository';
import { eventually } from '../../support/wait';
import { approvedBacklog, PLAN } from './backlog';

const issues = (...keys: string[]) => keys.map((key) => `### Issue ${key}: Work\nFiles: ${key}.txt`).join('\n\n');

test('a worker that hangs, crashes, floods or strays fails its step, then the next worker, then it is Blocked', () => {
  const shop = approvedBacklog({
    issues: issues('A'),
    first: 'Timeout: 5s',
    cases: `ann:build:A:1) hang;; ann:build:A:2) kill -9 $$;; bob:build:A:1) yes;; bob:build:A:2) touch A.txt B.txt;;`,
  });
  const { status, stdout } = shop.work();
  expect(status).toBe(1);
  expect(shop.steps()).toBe('ann:build ann:build bob:build bob:build');
  expect(stdout).toMatch(
    /A: Blocked\s+The build step failed 4 times, with ann and bob.*outside its lane: B.txt.*with ann: .*status 137.*resume it/s,
  );
  expect(shop.git('rev-parse', 'agent/A')).toBe(shop.git('rev-parse', 'main'));
  expect(processId(shop.hanging())).toBeUndefined();
  shop.expectNothingLeft();
});

test('nobody is believed: not an idle author, not one whose check fails, not a reviewer without a verdict', () => {
  const shop = approvedBacklog({
    settings: 'Check: echo "wanted: right"; ! grep -q wrong *.txt',
    workers: ['ann', 'bob', 'cy'],
    issues: issues('A', 'B'),
    cases: `ann:build:A:1) echo "All done, and the tests pass.";;
      bob:review:A:*) echo "Looks good!";;
      bob:build:B:2) echo right > B.txt;;
      *:build:B:*) echo wrong >> B.txt; echo "The tests pass.";;`,
  });
  shop.work();
  expect(shop.steps('A')).toBe('ann:build ann:build bob:review bob:review cy:review');
  expect(shop.steps('B')).toBe('ann:build ann:build bob:build bob:build cy:review');
  expect(shop.note('bob:build:B')).toContain('> wanted: right');
  const told = shop.view().notifications.filter(({ key }) => key === 'B');
  expect(told.map(({ title }) => title)).toEqual(['3 red commits in a row', 'In review']);
});

test('a spent quota switches vendor at once, and with none left the run waits', async () => {
  const shop = approvedBacklog({ issues: issues('A'), cases: 'ann:build:*) touch A.txt; exit 75;;' });
  const run = shop.start();
  await eventually(() => expect(shop.view().issues).toMatchObject([{ state: 'waiting', detail: 'for quota' }]));
  expect(shop.steps()).toBe('ann:build bob:build');
  process.kill(-run.pid, 'SIGINT');
  await run.exited;
  expect(shop.work().status).toBe(0);
  expect(shop.steps()).toBe('ann:build bob:build ann:review');
});

test.each([
  ['Ctrl-C', 'SIGINT'],
  ['kill -9', 'SIGKILL'],
] as const)('after %s no worker is left, and the next run repeats only the step under way', async (_, signal) => {
  const shop = approvedBacklog({ issues: issues('A'), cases: 'bob:review:A:1) hang;;' });
  const run = shop.start();
  const worker = await eventually(() => shop.hanging());
  expect(shop.work()).toMatchObject({ status: 1, stderr: expect.stringContaining('is being run') });
  process.kill(-run.pid, signal);
  await run.exited;
  await eventually(() => expect(processId(worker)).toBeUndefined());
  if (signal === 'SIGINT') shop.expectNothingLeft();
  expect(shop.states()).toEqual({ A: 'ready' });

  expect(shop.work().status).toBe(0);
  expect(shop.steps()).toBe('ann:build bob:review bob:review');
  shop.expectNothingLeft();
});

test('killed again and again at any point, it loses and repeats no accepted commit', async () => {
  const keys = ['A', 'B', 'C', 'D', 'E', 'F'];
  const shop = approvedBacklog({ issues: issues(...keys) });
  for (let round = 0; round < 12; round++) {
    const logged = shop.note('log');
    const run = shop.start();
    let over = false;
    void run.exited.then(() => (over = true));
    while (!over && shop.note('log') === logged) await sleep(5);
    await sleep((round * 37) % 120);
    if (!over) process.kill(run.pid, 'SIGKILL');
    await run.exited;
  }
  expect(shop.work().status).toBe(0);
  const { issues: ended } = shop.view();
  expect(ended.flatMap(({ thread }) => thread).some(({ title }) => title.includes('interrupted'))).toBe(true);
  for (const { key, state, thread } of ended) {
    expect([state, shop.git('show', `agent/${key}:${key}.txt`)]).toEqual(['in-review', 'ann']);
    expect(thread.filter(({ title }) => /^(Committed|Moved)/.test(title))).toHaveLength(1);
  }
  shop.expectNothingLeft();
});

test('a commit that was recorded but never reached its branch is put there, not made again', () => {
  const lock = '"$(git rev-parse --git-common-dir)/refs/heads/agent/A.lock"';
  const shop = approvedBacklog({ issues: issues('A'), cases: `ann:build:A:1) touch ${lock} A.txt;;` });
  expect(shop.work()).toMatchObject({ status: 2, stderr: expect.stringContaining('A.lock') });
  rmSync(shop.path('.git/refs/heads/agent/A.lock'));
  expect(shop.work().status).toBe(0);
  expect(shop.steps()).toBe('ann:build bob:review');
  expect(shop.git('diff', '--name-only', 'main', 'agent/A')).toBe('A.txt');
});

test('a setup that fails on the base stops the run, and one that an issue broke holds only that issue', () => {
  const broken = approvedBacklog({ settings: 'Check: true\nSetup: echo no network; false', issues: issues('A') });
  expect(broken.work()).toMatchObject({ status: 1, stderr: expect.stringContaining('no network') });
  expect(broken.states()).toEqual({ A: 'ready' });

  const shop = approvedBacklog({ settings: 'Check: true\nSetup: test ! -f A.txt', issues: issues('A', 'B') });
  shop.work();
  expect(shop.states()).toEqual({ A: 'blocked', B: 'in-review' });
});

test('a worker that commits on the branch itself does not get around the gate', () => {
  const shop = approvedBacklog({
    issues: issues('A'),
    cases: 'ann:build:A:1) git switch -q agent/A; touch stray.txt; git add .; git commit -qm Mine;;',
  });
  expect(shop.work()).toMatchObject({ status: 1, stdout: expect.stringContaining('while ann was at work') });
  expect(shop.steps()).toBe('ann:build');
});

test('a coordinator that has not started when the clock is two minutes on is ended and replaced', async () => {
  const shop = approvedBacklog({
    settings: `Check: true\nCoordinator: mute\nFallback: ann
### Worker: mute\nTool: acp\nCommand: echo $$ > "$NOTES/A.pid"; exec sleep 600\nVendor: ann inc`,
    issues: issues('A'),
    cases: '*) exit 75;;',
  });
  const skip = (minutes: number) => writeFiles(shop.notes, { minutes: String(minutes) });
  skip(0);
  writeFiles(shop.notes, {
    'clock.cjs': `const real = Date.now;
      Date.now = () => real() + 60_000 * require('fs').readFileSync(__dirname + '/minutes', 'utf8');`,
  });
  shop.env.NODE_OPTIONS = `--require ${JSON.stringify(join(shop.notes, 'clock.cjs'))}`;
  const run = shop.start();
  const coordinator = await eventually(() => shop.hanging());
  skip(2);
  await eventually(() => expect(shop.states()).toEqual({ A: 'waiting' }));
  expect([processId(coordinator), shop.steps()]).toEqual([undefined, 'ann:coordinate bob:build']);
  process.kill(-run.pid, 'SIGINT');
  await run.exited;
});

test('a stray file is rejected whatever its name says', () => {
  const shop = approvedBacklog({
    issues: '### Issue A: First\nFiles: A.txt',
    cases: 'ann:build:A:1) touch A.txt "changed nothing";;',
  });
  shop.work();
  expect(shop.backlog('show', 'A').stdout).toContain('outside its lane: changed nothing');
  expect(shop.git('diff', '--name-only', 'main', 'agent/A')).toBe('A.txt');
});

test('workers of no known vendor do not share a quota', () => {
  const shop = approvedBacklog({ issues: '### Issue A: First\nFiles: A.txt', cases: 'ann:*) exit 75;;' });
  shop.write({ [PLAN]: shop.read(PLAN).replace(/Vendor: .*/g, '') });
  shop.teamlane('approve', PLAN, '--yes');
  shop.work();
  expect(shop.steps()).toBe('ann:build bob:build');
});

test("a kill while git holds an issue's branch locked leaves no lock behind", async () => {
  const shop = approvedBacklog({ issues: '### Issue A: First\nFiles: A.txt' });
  const hook = '.git/hooks/reference-transaction';
  shop.write({
    [hook]: '#!/bin/sh\nif grep -q heads/agent && [ $1 = prepared ]; then touch "$NOTES/locked"; sleep 1; fi',
  });
  chmodSync(shop.path(hook), 0o755);
  const { pid, exited } = shop.start();
  await eventually(() => shop.note('locked'));
  process.kill(-pid, 'SIGKILL');
  await exited;
  await eventually(() => expect(existsSync(shop.path('.git/refs/heads/agent/A.lock'))).toBe(false));
  expect([shop.work().status, shop.states()]).toEqual([0, { A: 'in-review' }]);
});
