import { expect, test } from 'vitest';
import { writeFiles } from '../../support/repository';
import { eventually } from '../../support/wait';
import { approvedBacklog, PLAN } from './backlog';

const A = '### Issue A: First\nFiles: A.txt';

/** Issue A has passed its review, and the person has taken it. */
function taken(more = {}) {
  const shop = approvedBacklog({ issues: A, ...more });
  const place = `${shop.root}.worktrees/A`;
  shop.work();
  shop.backlog('take', 'A');
  const commitThere = () => {
    writeFiles(place, { 'A.txt': 'mine\n' });
    shop.git('-C', place, 'commit', '-qam', 'Mine');
  };
  return { ...shop, commitThere };
}

test("words that come with the person's own commit are built before the review", () => {
  const shop = taken();
  shop.commitThere();
  shop.backlog('resume', 'A', 'Add a line.');
  shop.work();
  expect(shop.steps()).toBe('ann:build bob:review ann:build bob:review');
  expect(shop.note('ann:build:A')).toMatch(/Do: Do what the person last asked.*Add a line\./s);
  expect(shop.git('show', 'agent/A:A.txt')).toBe('mine\nann');
});

test('words that call for no change are no failure of the author', () => {
  const shop = taken({ cases: 'ann:build:A:2) echo "Nothing is left to do.";;' });
  shop.commitThere();
  shop.backlog('resume', 'A', 'I mended the typo.');
  shop.work();
  expect([shop.steps(), shop.states().A]).toEqual(['ann:build bob:review ann:build bob:review', 'in-review']);
});

test('an issue that is given back unchanged is in review again, with no step', () => {
  const shop = taken();
  expect(shop.backlog('resume', 'A').stdout).toMatch(/^A: in-review/);
  shop.work();
  expect(shop.steps()).toBe('ann:build bob:review');
  expect(shop.backlog('merge', 'A').status).toBe(0);
});

test('its approval does not outlast a conflict that arose meanwhile', () => {
  const shop = taken();
  shop.write({ 'A.txt': 'theirs\n' });
  shop.commit();
  expect(shop.backlog('resume', 'A').stdout).toMatch(/^A: ready/);
});

test("a running backlog does not hand off the person's commit on the merits of the one before", async () => {
  const shop = taken({ issues: `${A}\n### Issue B: Second\nFiles: B.txt`, cases: 'ann:build:B:2) hang;;' });
  shop.commitThere();
  shop.backlog('resume', 'B', 'Again.');
  shop.start();
  await eventually(() => shop.hanging('B'));
  shop.backlog('resume', 'A');
  await eventually(() => expect(shop.states().A).toBe('in-review'));
  expect(shop.steps()).toBe('ann:build bob:review bob:review');
});

test('a check that prints nothing is known by its exit status, and a vendor by its name as written', () => {
  const shop = approvedBacklog({
    issues: A,
    settings: 'Check: test "$(wc -l < A.txt)" -gt 1 || exit 3',
    cases: 'ann:build:A:1) exit 75;;',
    workers: ['ann', 'bob', 'cyd'],
  });
  shop.write({ [PLAN]: shop.read(PLAN).replace('ann inc', 'Ann Inc') });
  expect(shop.teamlane('approve', PLAN, '--yes').stdout).toContain('Ann Inc');
  shop.work();
  expect(shop.backlog('show', 'A').stdout).toMatch(/Ann Inc rests.*printed nothing and exited with status 3/s);
  expect(shop.note('bob:build:A')).toContain('exited with status 3');
});

test('a comment on an issue in review is acted on when the issue is resumed', () => {
  const shop = approvedBacklog({ issues: A });
  shop.work();
  shop.backlog('comment', 'A', 'Add a line.');
  expect(shop.backlog('resume', 'A').status).toBe(0);
  shop.work();
  expect(shop.steps()).toBe('ann:build bob:review ann:build bob:review');
});

test("the answer to the author's question goes to the author", () => {
  const shop = approvedBacklog({ issues: A, cases: 'ann:build:A:2) echo "Blocked: To what?";;' });
  shop.work();
  for (const words of ['Rename it.', 'To total.']) {
    shop.backlog('resume', 'A', words);
    shop.work();
  }
  expect(shop.steps()).toBe('ann:build bob:review ann:build ann:build bob:review');
});
