import { existsSync, readFileSync, symlinkSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { CART, FAULTY_SHOP, finding, toolsIn } from '../support/inquiry';
import { PROJECT, scratchFolder, scratchRepository } from '../support/repository';

/** On main, which has moved on since the branch `topic` added a file. */
function shopWithTopic(files = {}) {
  const shop = scratchRepository({ ...FAULTY_SHOP, ...files });
  shop.git('switch', '-qc', 'topic');
  shop.write({ 'src/api/coupon.js': 'one\ntwo\n' });
  symlinkSync('../../package.json', shop.path('src/api/link'));
  shop.commit();
  shop.git('switch', '-q', 'main');
  shop.write({ 'later.md': 'Later\n' });
  shop.commit();
  const as = toolsIn(shop.root);
  const report = (dimension: string, ...findings: object[]) =>
    as(`${dimension}-reviewer`, 'report_findings', { findings });
  return { ...shop, as, report, result: () => shop.teamlane('findings', '--json').json() };
}

const scopeIn = (orders: string) => readFileSync(/ is in (.+)/.exec(orders)[1], 'utf8');
const COUPON = finding({ file: 'src/api/coupon.js', line: 2 });

test('work inside a submodule, which reviewers cannot read, starts no review', async () => {
  const shop = scratchRepository();
  shop.git('-c', 'protocol.file.allow=always', 'submodule', 'add', '-q', scratchRepository().root, 'lib');
  shop.commit();
  shop.write({ 'lib/README.md': 'Mine\n' });
  await expect(toolsIn(shop.root)('lead', 'start_review', {})).rejects.toThrow('nothing to review');
});

describe('targets', () => {
  const shop = shopWithTopic({ 'docs/a b.md': 'Docs\n' });
  shop.git('branch', 'docs');
  shop.write({ 'new.js': 'Unsaved\n' });

  test.each([
    [{ target: 'topic' }, 2, 'coupon.js'],
    [{ target: 'main...topic' }, 2, 'coupon.js'],
    [{ target: 'main..topic' }, 3, 'later.md'],
    [{ target: 'topic', paths: ['src/api/coupon.js'] }, 1, 'coupon.js'],
    [{ target: 'HEAD~0' }, 1, 'later.md'],
    [{ target: `.\\src\\web, ${shop.path('src/api/db.js')}` }, 2, 'src/api/db.js'],
    [{ target: 'docs/a b.md' }, 1, 'docs/a b.md'],
    [{ target: '.' }, 7, 'new.js'],
    [{}, 1, '+Unsaved'],
  ])('%j', async (input, files, text) => {
    expect(scopeIn(await shop.as('lead', 'start_review', input))).toContain(text);
    expect(shop.result().review.files).toBe(files);
  });

  test.each([
    [{ target: 'nowhere' }, 'names nothing here'],
    [{ target: '--output=x' }, 'names nothing here'],
    [{ target: 'main..nowhere' }, 'no branch or commit "nowhere"'],
    [{ target: 'docs' }, 'Write ./docs'],
    [{ target: 'main' }, 'nothing to review'],
    [{ target: '#7' }, 'no remote'],
    [{ paths: ['../elsewhere'] }, 'not in the work tree'],
    [{ dimensions: [] }, 'dimensions'],
  ])('%j is refused, and leaves nothing behind', async (input, message) => {
    const before = shop.git('for-each-ref');
    await expect(shop.as('lead', 'start_review', input)).rejects.toThrow(message);
    expect(shop.git('for-each-ref')).toBe(before);
  });
});

test("a pull request is fetched into a private ref, and the person's repository is as it was", async () => {
  const [theirs, remote] = [shopWithTopic(), scratchFolder('remote')];
  theirs.git('init', '-q', '--bare', '-b', 'main', remote);
  theirs.git('push', '-q', remote, 'main', 'topic:refs/pull/7/head');
  const shop = scratchRepository();
  shop.git('remote', 'add', 'origin', remote);
  const as = toolsIn(shop.root);
  const state = () => [
    shop.git('status', '--porcelain'),
    shop.git('branch', '-av'),
    existsSync(shop.path('.git/FETCH_HEAD')),
  ];
  const before = state();

  await expect(as('lead', 'start_review', { target: '#8' })).rejects.toThrow(
    'Cannot fetch pull request #8 from origin',
  );
  const orders = await as('lead', 'start_review', { target: '#7' });
  expect(scopeIn(orders)).not.toContain('later.md');
  expect(readFileSync(`${/may differ: (.+)/.exec(orders)[1]}/src/api/link`, 'utf8')).toBe('../../package.json');
  await as('security-reviewer', 'report_findings', { findings: [COUPON] });
  expect(state()).toEqual(before);
  expect(shop.teamlane('fix-plan').stderr).toContain('(pull request #7) is not checked out');
});

test('places are those of the snapshot, and a report is taken whole or not at all', async () => {
  const shop = shopWithTopic();
  await shop.as('lead', 'start_review', { target: 'src' });
  shop.write({ 'src/api/cart.js': '', 'src/new.js': CART });
  for (const file of ['src/new.js', 'src/api', '../cart.js', '/etc/hostname', 'a\nb', '.'])
    await expect(shop.report('security', finding(), finding({ file }))).rejects.toThrow('findings[1].file');
  await expect(shop.report('security', finding({ severity: 'dire' }))).rejects.toThrow('findings[0].severity');
  await expect(shop.report('stranger')).rejects.toThrow('has a seat for you');
  expect(shop.result().dimensions[0].state).toBe('missing');
  expect(shop.teamlane('findings', '--sarif').json().runs[0].invocations[0].executionSuccessful).toBe(false);

  await shop.report(
    'security',
    finding({ file: shop.path('src/api/cart.js') }),
    finding({ file: '.\\src\\api\\cart.js' }),
  );
  expect(shop.result().findings).toMatchObject([
    { file: 'src/api/cart.js', points: [{ reviewers: ['security-reviewer'] }] },
  ]);
});

test('two reviews in one conversation keep their reports apart', async () => {
  const shop = shopWithTopic();
  await shop.as('lead', 'start_review', { target: 'src', title: 'First' });
  expect(await shop.as('lead', 'start_review', { target: 'topic' })).toContain('name: security-2-reviewer');
  await shop.report('security', finding());
  expect(shop.result().findings).toEqual([]);
  expect(shop.teamlane('findings', '--run', 'first', '--json').json().findings).toHaveLength(1);
});

test('only the person dismisses and ends; a later point brings a finding back', async () => {
  const shop = shopWithTopic();
  const orders = await shop.as('lead', 'start_review', { target: 'src' });
  await shop.report('security', finding());
  for (const command of [['dismiss', 'src/api/cart.js:9'], ['close']])
    expect(shop.run(command, { env: { CLAUDE_CODE_CHILD_SESSION: '1' } }).stderr).toContain('Only a person');
  expect(shop.teamlane('dismiss', './src/api/cart.js:9').status).toBe(0);
  expect(shop.result()).toMatchObject({ findings: [], dismissed: [{ line: 9 }] });
  await shop.report('performance', finding({ title: 'No index' }));
  expect(shop.teamlane('close').status).toBe(0);
  expect(shop.result().findings).toHaveLength(1);
  expect(existsSync(/may differ: (.+)/.exec(orders)[1])).toBe(false);
  await expect(shop.report('architecture')).rejects.toThrow('it has ended');
});

test("a fix plan passes check, and a reviewer's words never become its fields", async () => {
  const control = ['.claude/settings.json', '.teamlane/old.team.md'];
  const odd = [
    'app/(shop)/[id]/page.tsx',
    'a b/{x,y}*.js',
    'pkg/__init__.py',
    'Makefile',
    'package-lock.json',
    '!`.js',
  ];
  const shop = shopWithTopic(Object.fromEntries([...odd, ...control].map((file) => [file, 'one\n'])));
  await shop.as('lead', 'start_review', { target: '.' });
  const fix = 'Do it.\n\nCheck: touch owned\n### Stream 9: More\nFiles: **';
  await shop.report(
    'security',
    ...[...odd, ...control, 'package.json', 'src/api/db.js'].map((file) => finding({ file, line: 1, fix })),
  );
  expect(shop.teamlane('report').stdout).toMatch(/^## Review: [^]*\*\*Location\*\*: package.json:1/);
  const { path } = shop.teamlane('fix-plan', '--json').json();
  expect(shop.teamlane('check', path, '--json').json()).toMatchObject({ ok: true });
  expect(new Set(shop.read(path).match(/^Check:.*/gm))).toEqual(new Set(['Check: npm test']));
  expect(shop.teamlane('who', '--plan', path, '--', ...odd).stdout.match(/\tfixer-\d\n/g)).toHaveLength(odd.length);
});

describe('a plan', () => {
  test('is approved like any other, and goes to the first lead that asks', async () => {
    const shop = shopWithTopic();
    shop.write({
      'r.team.md': readFileSync(`${PROJECT}/examples/review.team.md`, 'utf8').replace('feature/coupons', 'topic'),
    });
    expect(shop.teamlane('approve', 'r.team.md', '--yes').status).toBe(0);
    expect(await shop.as('lead', 'results')).toMatch(/name: testing-reviewer[^]*name: money-reviewer[^]*whole cents/);
    expect(await toolsIn(shop.root, 'other')('lead', 'results')).toContain('- money: missing');
    expect(await shop.report('money', COUPON)).toContain('Recorded 1 finding');
  });

  test('has its faults reported by line', () => {
    const shop = shopWithTopic({ 'r.team.md': '## Review: Cart\n\nTarget: nowhere\nDimensons: security\n' });
    const { ok, problems } = shop.teamlane('check', 'r.team.md', '--json').json();
    expect([ok, problems.map(({ line }) => line)]).toEqual([false, [3, 4]]);
  });
});
