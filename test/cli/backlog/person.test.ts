import { existsSync, rmSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { processId } from '../../../src/io/processes';
import { pathWithout } from '../../support/path';
import { scratchFolder, scratchRepository, TEAMLANE, writeFiles } from '../../support/repository';
import { eventually } from '../../support/wait';
import { approvedBacklog, PLAN } from './backlog';

const A = '### Issue A: First\nFiles: A.txt';
const refusal = (words: string, status = 1) => ({ status, stderr: expect.stringContaining(words) });

test('stopping, taking and cancelling end the steps under way and drop their changes', async () => {
  const keys = ['A', 'B', 'C'];
  const shop = approvedBacklog({
    issues: keys.map((key) => `### Issue ${key}: Work\nFiles: ${key}.txt`).join('\n'),
    cases: 'ann:build:*:1) echo half > "$TEAMLANE_ISSUE.txt"; hang;;',
  });
  const run = shop.start();
  const workers = await eventually(() => keys.map((key) => shop.hanging(key)));
  expect(shop.backlog().stdout).toMatch(/A +working +normal +Work \(build by ann\)/);
  shop.backlog('stop', 'A');
  shop.backlog('take', 'B');
  shop.backlog('cancel', 'C');
  expect(await run.exited).toBe(0);
  expect(workers.filter((pid) => processId(pid))).toEqual([]);
  expect(shop.states()).toEqual({ A: 'paused', B: 'taken', C: 'cancelled' });

  const place = `${shop.root}.worktrees/B`;
  writeFiles(place, { 'B.txt': 'mine\n', 'beyond-the-lane.txt': 'mine\n' });
  expect(shop.backlog('resume', 'B')).toMatchObject(refusal('Commit or discard'));
  shop.git('-C', place, 'add', '-A');
  shop.git('-C', place, 'commit', '-qm', 'Mine');
  shop.backlog('give-back', 'B');
  shop.backlog('resume', 'A', 'Use', '$(whole) words.');
  shop.work();
  expect(shop.note('ann:build:A')).toContain('Use $(whole) words.');
  expect([shop.git('show', 'agent/A:A.txt'), shop.git('show', 'agent/B:B.txt')]).toEqual(['ann', 'mine']);
  expect(shop.steps('B')).toBe('ann:build ann:review');
});

test("the worktree of a taken issue is the person's to keep, use again or delete", () => {
  const shop = approvedBacklog({ issues: A, files: { '.gitignore': '.env' } });
  const place = `${shop.root}.worktrees/A`;
  const take = () => {
    expect(shop.backlog('take', 'a')).toMatchObject({ status: 0, stdout: expect.stringContaining(place) });
    expect(shop.git('-C', place, 'branch', '--show-current')).toBe('agent/A');
  };
  take();
  writeFiles(place, { '.env': 'mine' });
  shop.backlog('resume', 'A');
  shop.work();
  take();
  expect(['.env', 'A.txt'].map((file) => existsSync(`${place}/${file}`))).toEqual([true, true]);
  rmSync(place, { recursive: true });
  take();
  rmSync(place, { recursive: true });
  expect(shop.backlog('resume', 'A').status).toBe(0);

  shop.git('switch', '-q', 'agent/A');
  expect(shop.backlog('take', 'A').stdout).toContain(`in ${shop.root},`);
  expect(shop.backlog('resume', 'A')).toMatchObject(refusal('leave that branch'));
});

test("the hand-off names the person's commit beside the worker's", () => {
  const shop = approvedBacklog({ issues: A });
  const place = `${shop.root}.worktrees/A`;
  shop.work();
  shop.backlog('take', 'A');
  shop.git('-C', place, 'commit', '--allow-empty', '-qm', 'Mine');
  shop.backlog('resume', 'A');
  expect(shop.work().stdout).toContain('Written by ann and you');
});

test('a taken issue can be given back from its own worktree', () => {
  const shop = approvedBacklog({ issues: `${A}\n### Issue B: Second\nBlocked by: A` });
  expect(shop.work().stdout).toContain('Second (waits for A)');
  shop.backlog('take', 'A');
  const there = (...args) => shop.run(['backlog', ...args], { cwd: `${shop.root}.worktrees/A` });
  expect(there('merge', 'A')).toMatchObject(refusal('is taken. Resume it first'));
  expect(there('resume', 'A', 'Add a line.').stdout).toContain(`Start it in ${shop.root} with`);
  expect(shop.states().A).toBe('ready');
});

test("a worker's question blocks the issue until it is answered, and work in review can be sent back", () => {
  const shop = approvedBacklog({ issues: A, cases: `ann:build:A:1) printf 'Blocked: Euros\\033[2J or dollars?\\n';;` });
  expect(shop.work()).toMatchObject({ status: 1, stdout: expect.stringMatching(/A: Blocked\s+Euros or dollars\?/) });
  shop.backlog('resume', 'A', 'Euros.');
  shop.work();
  expect(shop.backlog('comment', 'A', 'Nearly.').stdout).toContain('until you resume');
  shop.backlog('resume', 'A', 'Add a line.');
  shop.work();
  expect(shop.steps()).toBe('ann:build ann:build bob:review ann:build bob:review');
  expect(shop.note('ann:build:A')).toMatch(/Euros\..*Nearly\..*Add a line\./s);
});

test("a merge never overwrites the person's files, and takes only what was reviewed", () => {
  const shop = approvedBacklog({ issues: A });
  shop.work();
  shop.write({ 'A.txt': 'precious\n' });
  expect(shop.backlog('merge', 'A')).toMatchObject(refusal('Nothing was merged'));
  expect([shop.read('A.txt'), shop.states()]).toEqual(['precious\n', { A: 'in-review' }]);

  shop.git('switch', '-qf', 'agent/A');
  shop.commit('After the review');
  expect(shop.backlog('merge', 'A')).toMatchObject(refusal('has not passed'));
  expect(shop.backlog('merge', 'A', '--unreviewed', '--json').json()).toMatchObject({ state: 'merged' });
  expect(shop.git('log', '--format=%s', 'main')).toMatch(/^Merge A: First\n.*After the review/s);
  expect(shop.git('branch', '--show-current')).toBe('agent/A');
});

test('a branch that is checked out, or was there before, is not moved unasked', () => {
  const shop = approvedBacklog({
    issues: `${A}\n### Issue B: Second\nFiles: B.txt`,
    cases: 'ann:build:A:1) git -C "$SHOP" switch -q agent/A; touch A.txt;;',
  });
  shop.env.SHOP = shop.root;
  shop.git('switch', '-qc', 'agent/B');
  shop.commit('Older work');
  shop.git('switch', '-q', 'main');
  shop.work();
  expect(shop.states()).toEqual({ A: 'taken', B: 'blocked' });
  expect([shop.git('status', '--short'), shop.git('rev-parse', 'HEAD')]).toEqual(['', shop.git('rev-parse', 'main')]);

  shop.git('switch', '-q', 'main');
  for (const key of ['A', 'B']) shop.backlog('resume', key);
  shop.work();
  expect(shop.steps('A')).toBe('ann:build bob:review');
  expect(shop.git('log', '--format=%s', 'main..agent/B')).toBe('B: Second\nOlder work');
});

test('agents and workers may look, but only a person decides', () => {
  const shop = approvedBacklog({ issues: A, cases: `ann:build:A:1) cd "$SHOP"; node "$TEAMLANE" backlog cancel A;;` });
  Object.assign(shop.env, { SHOP: shop.root, TEAMLANE });
  shop.work();
  const asAgent = (...args: string[]) =>
    shop.run(['backlog', ...args], { env: { CLAUDE_CODE_CHILD_SESSION: '1' } }).status;
  expect([asAgent('show', 'A'), asAgent('merge', 'A'), asAgent('comment', 'A', 'Hi')]).toEqual([0, 1, 1]);
  expect(shop.states()).toEqual({ A: 'in-review' });
});

test('mistakes get a message that names the cause', () => {
  expect(scratchRepository().teamlane('backlog')).toMatchObject(refusal('No backlog'));
  const shop = approvedBacklog({ issues: A });
  expect(shop.backlog('show', 'Z')).toMatchObject(refusal('There is no issue Z', 2));
  expect(shop.backlog('merge', 'A')).toMatchObject(refusal('Nothing has been built'));
  expect(shop.backlog('mrege', 'A').status).toBe(2);
  shop.write({ 'other.team.md': shop.read(PLAN) });
  shop.teamlane('approve', 'other.team.md', '--yes');
  expect(shop.backlog('stop', 'A')).toMatchObject(refusal('--plan', 2));
  expect(shop.backlog('stop', 'A', '--plan', 'other.team.md').status).toBe(0);
  shop.write({ 'third.team.md': shop.read(PLAN).replace('Check:', 'Base: trunk\nCheck:') });
  expect(shop.teamlane('check', 'third.team.md', '--json').json().problems).toMatchObject([
    { code: 'no-base', line: 3 },
  ]);
});

test('a git that is too old is named before any worker is paid for', () => {
  const shop = approvedBacklog({ issues: A });
  // Real git, but for the version that it gives.
  const bin = scratchFolder('bin');
  const script = '#!/bin/sh\n[ "$1" = --version ] && exec echo git version 2.34.1\nPATH=${PATH#*:} exec git "$@"\n';
  writeFileSync(`${bin}/git`, script, { mode: 0o755 });
  const env = { PATH: `${bin}:${shop.env.PATH}` };
  const words = expect.stringContaining('Backlogs need git 2.38 or newer, and this is 2.34.1.');
  expect(shop.run(['check', PLAN], { env })).toMatchObject({ status: 1, stdout: words });
  expect(shop.run(['doctor'], { env: { PATH: `${bin}:${pathWithout(['claude'])}` } }).stdout).toEqual(words);
});

test('the list says how to start work that is ready, and only then', () => {
  const shop = approvedBacklog({ issues: A });
  expect(shop.backlog().stdout).toContain(`Work is ready. Start it with: teamlane run ${PLAN}`);
  shop.work();
  expect(shop.backlog().stdout).not.toContain('Work is ready');
});
