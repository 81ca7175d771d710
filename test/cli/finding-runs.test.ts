// Which run and which unit a command means, with several plans and from any folder.
import { expect, test } from 'vitest';
import { approvedFanOut, legacyFiles, PLAN } from '../support/fan-out';
import { eventually } from '../support/wait';
import { approvedBacklog, PLAN as BACKLOG } from './backlog/backlog';

const OTHER = '.teamlane/other.team.md';

function withOtherPlan(options, approved = true) {
  const repo = approvedFanOut(options);
  repo.write({ [OTHER]: repo.read(PLAN).replace('Branch: ported', 'Branch: other') });
  if (approved) repo.teamlane('approve', OTHER, '--yes');
  return repo;
}

test('"pick" means the plan whose unit waits for a choice, and asks when two do', () => {
  const repo = withOtherPlan({ files: legacyFiles('ab'), fields: { Attempts: 2 } });
  repo.teamlane('run', PLAN);
  expect(repo.teamlane('pick', 'legacy/a.py', '1')).toMatchObject({ status: 0, stderr: `Using ${PLAN}.\n` });
  repo.teamlane('run', OTHER);
  expect(repo.teamlane('pick', 'legacy/b.py', '1')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(`${OTHER} and ${PLAN}`),
  });
  expect(repo.teamlane('pick', 'legacy/a.py', '1')).toMatchObject({ status: 0, stderr: `Using ${OTHER}.\n` });
});

test('"run" and "units" pass over a plan that is not approved', () => {
  const repo = withOtherPlan({}, false);
  expect(repo.teamlane('run', '--json').json().accepted).toHaveLength(3);
  expect(repo.teamlane('units', '--json').json().phase).toBe('finished');
});

test('"--continue" means the plan whose pilot is done, and "--retry" the one with a failure', () => {
  const repo = withOtherPlan({ fields: { Pilot: 1 }, script: '[ "$file" = legacy/c.py ] || port' });
  expect(repo.teamlane('run').status).toBe(2);
  repo.teamlane('run', PLAN);
  expect(repo.teamlane('run', '--continue', '--json').json()).toMatchObject({ failed: ['legacy/c.py'] });
  expect(repo.teamlane('run', '--retry', '--json').json()).toMatchObject({ branch: 'ported' });
});

test('"stop" means the plan that is running, but ends none for good on a guess', async () => {
  const repo = withOtherPlan({ script: 'sleep 600' });
  expect(repo.teamlane('stop')).toMatchObject({ status: 1, stderr: expect.stringContaining('is running') });
  const { ended } = repo.start();
  await eventually(() => expect(repo.calls()).not.toEqual([]));
  expect(repo.teamlane('stop', '--abandon').status).toBe(2);
  expect(repo.teamlane('stop').status).toBe(0);
  expect((await ended).status).toBe(1);
});

test('a unit is named from the current folder or the root, and the advice can be typed where it is printed', () => {
  const repo = approvedFanOut({ files: legacyFiles(['a', 'legacy/a']), fields: { Attempts: 2 } });
  const there = (...args) => repo.run(args, { cwd: repo.path('legacy') });
  const advice = /To pick: +teamlane (.*)/.exec(there('run').stdout)![1]!;
  const named = (unit) => there('units', '--unit', unit, '--json').json().name;
  expect(['a.py', '../legacy/a.py', repo.path('legacy/a.py')].map(named)).toEqual(Array(3).fill('legacy/a.py'));
  expect(['legacy/a.py', 'legacy/legacy/a.py'].map(named)).toEqual(Array(2).fill('legacy/legacy/a.py'));
  expect(there(...advice.replace('NUMBER', '2').split(' ')).stdout).toContain('Picked attempt 2 for legacy/a.py.');
});

test('an issue of a backlog that has ended is found while another is open', () => {
  const shop = approvedBacklog({ issues: '### Issue A: First' });
  shop.backlog('end');
  shop.write({ [OTHER]: shop.read(BACKLOG).replace('Issue A', 'Issue B') });
  shop.teamlane('approve', OTHER, '--yes');
  expect(shop.backlog('show', 'A', '--json').json().state).toBe('cancelled');
});
