import { existsSync } from 'node:fs';
import { expect, test } from 'vitest';
import { approvedBacklog, PLAN } from './backlog';

const A = '### Issue A: First\nFiles: A.txt';

test('from approval to merge: planned, built, reviewed, fixed and reviewed again', () => {
  const shop = approvedBacklog({
    settings: 'Check: test -f README.md\nSlots: 1',
    issues: `${A}\nPriority: low\nCheck: test -s A.txt\n\n### Issue B: Second\nPriority: urgent\n\n### Issue C: Third\nFiles: C.txt\nBlocked by: A`,
    cases: `bob:review:A:1) echo "A.txt:1 needs a second line."; echo "Verdict: changes";;
      bob:review:B:1) echo vandal > README.md; git commit -qam "Not mine to make"; echo "Verdict: approve";;`,
  });
  shop.write({ 'README.md': 'Uncommitted\n' });
  const start = shop.git('rev-parse', 'main');

  const { status, stdout, stderr } = shop.work();
  expect({ status, stderr }).toMatchObject({ status: 0, stderr: expect.stringContaining('A  bob: Asked for changes') });
  expect(stdout).toMatch(
    /Needs you\s+A: In review.*Written by ann: Wrote it.*Checks passed: test -s A.txt; test -f README.md.*Approved by bob/s,
  );
  expect(shop.note('log').split('\n')[0]).toBe('ann:plan:B');
  expect(shop.steps('A')).toBe('ann:build bob:review ann:build bob:review');
  expect(shop.note('ann:build:A')).toContain('A.txt:1 needs a second line.');
  expect(shop.note('bob:review:A')).toContain('> +ann\n> +ann');
  expect(shop.states()).toEqual({ A: 'in-review', B: 'in-review', C: 'waiting' });
  expect(shop.git('diff', '--name-only', 'main', 'agent/B')).toBe('B.txt');
  expect([shop.git('rev-parse', 'HEAD'), shop.git('status', '--short')]).toEqual([start, ' M README.md']);
  expect(shop.backlog('show', 'a').stdout).toMatch(/Gave the build step to ann\s+Do: .*Asked for changes.*In review/s);
  shop.expectNothingLeft();

  expect(shop.backlog('merge', 'A').stdout).toBe(`A: merged.\nWork is ready. Start it with: teamlane run ${PLAN}\n`);
  expect([shop.read('A.txt'), shop.read('README.md')]).toEqual(['ann\nann\n', 'Uncommitted\n']);
  shop.work();
  expect(shop.git('show', 'agent/C:A.txt')).toBe('ann\nann');
  shop.backlog('finish', 'B');
  shop.backlog('end');
  expect(shop.states()).toEqual({ A: 'merged', B: 'finished', C: 'cancelled' });
  expect(existsSync(shop.path('B.txt'))).toBe(false);
});

test('a coordinator chooses within the rules, by the principles, and its fallback follows an illegal choice', () => {
  const assign = (step: string, worker: string) =>
    `printf 'Step: ${step}\\nWorker: ${worker}\\nDo: Mind the cents.\\nRead: README.md\\nDone when: done\\nWhy: good at sums\\n'`;
  const shop = approvedBacklog({
    settings: 'Check: true\nCoordinator: ann\nFallback: bob',
    issues: A,
    first: 'Good at: sums',
    files: { '.teamlane/principles.md': 'Prefer bob.' },
    cases: `ann:coordinate:A:1) touch A.txt stray.txt; ${assign('build', 'bob')};;
      ann:coordinate:A:2) ${assign('review', 'bob')};;
      bob:coordinate:A:1) ${assign('review', 'ann')};;`,
  });
  expect(shop.work().status).toBe(0);
  expect(shop.steps()).toBe('ann:coordinate bob:build ann:coordinate bob:coordinate ann:review');
  expect(shop.note('ann:coordinate:A')).toMatch(/Prefer bob\..*good at sums/s);
  expect(shop.note('bob:build:A')).toContain('Do: Mind the cents.');
  expect(shop.backlog('show', 'A').stdout).toContain('It chose review by bob, which the rules do not allow.');
  expect(shop.git('ls-tree', '--name-only', 'agent/A')).not.toContain('stray');
});

test('conflicts with the base become a step, and what it leaves is checked and reviewed again', () => {
  const shop = approvedBacklog({
    issues: '### Issue A: First\nFiles: README.md\n\n### Issue B: Second\nFiles: README.md',
    cases: `*:build:*) echo "$TEAMLANE_ISSUE" > README.md;;
      *:resolve:B:1) echo "All settled.";;
      *:resolve:B:2) grep -x '[AB]' README.md | sort > both; mv both README.md;;`,
  });
  shop.work();
  shop.backlog('merge', 'A');
  expect(shop.backlog('merge', 'B')).toMatchObject({ status: 1, stderr: expect.stringContaining('has not passed') });
  shop.work();
  expect(shop.steps('B')).toBe('ann:build bob:review ann:resolve ann:resolve bob:review');
  expect(shop.backlog('show', 'B').stdout).toContain('It left conflict markers in README.md.');
  shop.backlog('merge', 'B');
  expect(shop.read('README.md')).toBe('A\nB\n');
  expect(shop.git('log', '-p', '-m', 'main')).not.toContain('<<<<<<<');
});

test('a base that moves during the build or the review is merged in before the hand-off', () => {
  const moveBase = (file: string) => `(cd "$SHOP" && echo person > ${file} && git add ${file} && git commit -qm Mine)`;
  const shop = approvedBacklog({
    settings: 'Check: echo >> "$NOTES/checks"',
    issues: A,
    cases: `ann:build:A:1) ${moveBase('other.txt')}; echo ann > A.txt;;
      bob:review:A:1) test -f other.txt || exit; ${moveBase('A.txt')}; echo "Verdict: approve";;
      ann:resolve:*) echo both > A.txt;;`,
  });
  shop.env.SHOP = shop.root;
  shop.work();
  expect(shop.steps()).toBe('ann:build bob:review ann:resolve bob:review');
  expect(shop.view().notifications).toMatchObject([{ title: 'In review' }]);
  expect(shop.git('merge-base', 'main', 'agent/A')).toBe(shop.git('rev-parse', 'main'));
  // Once for each commit: the build, the clean merge and the resolution.
  expect(shop.note('checks')).toHaveLength(3);
});

test('an amendment adds an issue and keeps the work on the others, even once they are merged', () => {
  const shop = approvedBacklog({ issues: A });
  const add = (key: string) => {
    shop.write({ [PLAN]: `${shop.read(PLAN)}\n\n### Issue ${key}: More\nFiles: ${key}.txt\n` });
    expect(shop.teamlane('approve', PLAN, '--yes').status).toBe(0);
    shop.work();
  };
  shop.work();
  add('B');
  expect(shop.states()).toEqual({ A: 'in-review', B: 'in-review' });
  for (const key of ['A', 'B']) shop.backlog('merge', key);
  add('C');
  expect(shop.states()).toEqual({ A: 'merged', B: 'merged', C: 'in-review' });
  expect(shop.steps()).toBe('ann:build bob:review');
});

test('two issues that pass alone but not together: the second is not merged until it is mended', () => {
  const shop = approvedBacklog({
    settings: 'Check: ! cmp -s A.txt B.txt',
    issues: [...'ABC'].map((key) => `### Issue ${key}: Write\nFiles: ${key}.txt`).join('\n\n'),
  });
  shop.work();
  expect(shop.backlog('merge', 'A').status).toBe(0);
  const before = shop.git('rev-parse', 'main');
  expect(shop.backlog('merge', 'B')).toMatchObject({ status: 1, stderr: expect.stringContaining('fails its checks') });
  expect(shop.git('rev-parse', 'main')).toBe(before);
  expect(shop.backlog('merge', 'C').status).toBe(0);
  shop.work();
  expect(shop.steps('B')).toBe('ann:build bob:review ann:build bob:review');
  expect([shop.backlog('merge', 'B').status, shop.read('B.txt')]).toEqual([0, 'ann\nann\n']);
  shop.expectNothingLeft();
});

test.each([
  ['adds to the branch', 'echo tested > A.test', 'A.test\nA.txt'],
  ['finds nothing to add', 'echo "Covered already."', 'A.txt'],
])('a red commit is diagnosed and mended, and then a test step %s', (_, testing, files) => {
  const assign = (step: string, worker: string) =>
    `printf 'Step: ${step}\\nWorker: ${worker}\\nDo: it\\nRead: all\\nDone when: done\\nWhy: able\\n'`;
  const turns = ['build ann', 'diagnose bob', 'test ann'].map((turn) => turn.split(' '));
  const shop = approvedBacklog({
    settings: 'Check: grep -q right A.txt\nCoordinator: bob',
    issues: '### Issue A: First\nFiles: A.txt, A.test',
    cases: `${turns.map(([step, worker], at) => `bob:coordinate:A:${at + 1}) ${assign(step, worker)};;`).join('\n')}
      bob:diagnose:*) echo vandal > A.txt; echo "The word is wrong.";;
      ann:build:A:2) echo right >> A.txt;;
      ann:test:*) ${testing};;`,
  });
  expect(shop.work().status).toBe(0);
  expect(shop.steps().replaceAll('bob:coordinate ', '')).toBe('ann:build bob:diagnose ann:build ann:test bob:review');
  expect(shop.note('ann:build:A')).toContain('The word is wrong.');
  expect(shop.git('show', 'agent/A:A.txt')).toBe('ann\nright');
  expect(shop.git('diff', '--name-only', 'main', 'agent/A')).toBe(files);
});

test('an issue keeps one worktree, set up once, and nobody else works there', () => {
  const shop = approvedBacklog({
    issues: ['A', 'B'].map((key) => `### Issue ${key}: Work\nFiles: ${key}.txt`).join('\n'),
    settings: 'Check: true\nSlots: 1\nSetup: mkdir -p deps; echo setup >> deps/log',
    cases: `*:review:*:1) grep -q build deps/log || echo "Verdict: changes";;
      *:build:*) echo "build $TEAMLANE_ISSUE" >> deps/log; cp deps/log "$TEAMLANE_ISSUE.txt";;`,
  });
  shop.work();
  expect(shop.steps('B')).toBe('ann:build bob:review ann:build bob:review');
  expect(shop.git('show', 'agent/B:B.txt')).toBe('setup\nbuild B\nbuild B');
  shop.expectNothingLeft();
});

test('what needs the person says enough to decide on', () => {
  const shop = approvedBacklog({
    issues: ['A', 'B', 'C', 'D'].map((key) => `### Issue ${key}: Work\nFiles: ${key}.txt, A.txt`).join('\n'),
    settings: 'Check: ! cat C.txt',
    cases: `bob:review:A:1) echo "Verdict: changes";;
      ann:build:A:2) echo more >> A.txt; echo "Added more.";;
      ann:build:B:1) echo "No key."; exit 9;;
      ann:build:B:2) echo "Prices come in two currencies."; echo "Blocked: Which?";;
      ann:build:D:1) echo other > A.txt;;`,
  });
  const { stdout, stderr } = shop.work();
  expect(stderr).toContain('The build step failed. The worker failed. It exited with status 9.');
  expect(stdout).toMatch(/Wrote it\.\s+Then: Added more\./);
  expect(stdout).toMatch(/B: Blocked\s+Which\?\s+Prices come in two currencies\./);
  expect(stdout).toMatch(/C: Blocked.*The check:\s+ann/s);
  expect(shop.backlog('merge', 'A').stdout).toContain('A: merged.\nD: ready (conflicts with main).');
  expect(shop.backlog('D')).toMatchObject({ status: 2, stderr: expect.stringContaining('backlog show KEY') });
});
