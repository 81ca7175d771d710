// The audit, restoring and committing, where a lane covers a submodule.
import { existsSync, rmSync, symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { auditAfterCall } from '../../src/actions/audit/after-call';
import { missingWork } from '../../src/actions/audit/missing-work';
import { planRestore } from '../../src/actions/audit/restore';
import { handOff } from '../../src/actions/run/hand-off';
import { moveBaseline } from '../../src/actions/steer/baseline';
import { pathOfFile } from '../../src/core/ownership/repo-path';
import { pathsChangedSince } from '../../src/io/git/checkpoint';
import { cartPlan, cartRepository, CONTRACT, ledRun, PLAN_FILE } from '../support/approved-run';
import { scratchRepository, type ScratchRepository } from '../support/repository';

const LIB = 'vendor/my café';
const [A, B, DEEP] = [`${LIB}/a.js`, `${LIB}/b.js`, `${LIB}/deep/d.js`];
const SETTINGS = ['protocol.file.allow=always', 'user.name=Test', 'user.email=test@example.com'].flatMap((each) => [
  '-c',
  each,
]);

/** `api-dev` owns a submodule that holds another. `before` is what the person does before approving. */
async function start(before?: (shop: ScratchRepository) => unknown) {
  const library = scratchRepository({ 'a.js': 'a\n', 'b.js': 'b\n', '.gitignore': '*.log\n' });
  library.git(...SETTINGS, 'submodule', 'add', '-q', scratchRepository({ 'd.js': 'd\n' }).root, 'deep');
  library.commit();
  const shop = cartRepository({ [PLAN_FILE]: cartPlan().replace('src/api/**', 'src/api/**, vendor/**') });
  shop.git(...SETTINGS, 'submodule', 'add', '-q', library.root, LIB);
  shop.git(...SETTINGS, 'submodule', 'update', '-q', '--init', '--recursive');
  shop.commit();
  before?.(shop);
  const run = await ledRun(shop);
  return {
    ...run,
    inLib: (...args: string[]) => shop.git('-C', LIB, ...SETTINGS, ...args),
    async found() {
      await auditAfterCall(run.store);
      return run.violations().map(({ path, by }) => `${path} by ${by}`);
    },
  };
}

test.each(['none', 'all'])(
  "a stray write is found, and the person's earlier one is not (ignore = %s)",
  async (ignore) => {
    const { shop, command, found, inLib } = await start((shop) => {
      shop.git('config', '-f', '.gitmodules', `submodule.${LIB}.ignore`, ignore);
      shop.write({ [A]: 'mine\n', [`${LIB}/notes.txt`]: 'mine\n' });
    });
    const state = () => [inLib('status', '--short'), inLib('rev-parse', 'HEAD'), shop.git('status', '--short')];
    const before = state();
    await command('ui-dev', { 'src/ui/cart.ts': 'x', [`${LIB}/build.log`]: 'x' }, `node x.js "${A}"`);
    expect(await found()).toEqual([]);

    await command('ui-dev', { [A]: 'stray\n', [DEEP]: 'stray\n', [`${LIB}/new.js`]: 'stray\n' });
    expect(await found()).toEqual([A, DEEP, `${LIB}/new.js`].map((path) => `${path} by ui-dev`));
    inLib('gc', '-q', '--prune=now');
    expect(shop.teamlane('restore', LIB, '--yes')).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(/-stray\n\+mine[^]*-stray\n\+d\n[^]*Restored 3 files/),
    });
    expect([A, DEEP, `${LIB}/notes.txt`, `${LIB}/build.log`].map(shop.read)).toEqual(['mine\n', 'd\n', 'mine\n', 'x']);
    expect(await found()).toEqual([]);
    shop.git('checkout', 'src/ui');
    expect(state()).toEqual(before);

    inLib('gc', '-q', '--prune=now');
    expect(shop.teamlane('restore', LIB, '--yes').status).toBe(0);
    expect([A, DEEP, `${LIB}/new.js`].map(shop.read)).toEqual(['stray\n', 'stray\n', 'stray\n']);
  },
);

test("restoring a stray deletion leaves the owner's work beside it", async () => {
  const { shop, command, write, found } = await start();
  await write('api-dev', B, 'work\n');
  expect(await found()).toEqual([]);
  await command('ui-dev', () => rmSync(shop.path(A)), `node x.js "${A}"`);
  expect(await found()).toEqual([`${A} by ui-dev`]);
  expect(shop.teamlane('restore', 'API', '--yes').status).toBe(0);
  expect([A, B].map(shop.read)).toEqual(['a\n', 'work\n']);
});

test("a change's texts can be read from the outer repository, as the editor's diffs do", async () => {
  const { shop, store, command } = await start();
  await command('ui-dev', { [DEEP]: 'stray\n' });
  const [{ before, after }] = (await planRestore(store, { path: pathOfFile(DEEP) })).changes;
  expect([before, after].map((version) => shop.git('cat-file', 'blob', version!.blob))).toEqual(['stray', 'd']);
});

test('a stray commit is found, and git takes it back as the refusal says', async () => {
  const { shop, command, found, inLib } = await start();
  const head = inLib('rev-parse', '--short=12', 'HEAD');
  const commit = () => (shop.write({ [A]: 'stray\n' }), inLib('commit', '-qam', 'Stray'));
  await command('ui-dev', commit, `node x.js "${LIB}"`);
  expect(await found()).toEqual([`${LIB} by ui-dev`, `${A} by ui-dev`]);
  expect(shop.teamlane('restore', LIB, '--yes')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining(`git -C '${shop.path(LIB)}' checkout ${head}`),
  });
  inLib('checkout', '-q', head);
  expect(await found()).toEqual([]);
});

test('nothing is written into one that is no longer checked out', async () => {
  const { shop, command, found } = await start();
  await command('ui-dev', { [A]: 'stray\n' });
  await found();
  shop.git('submodule', 'deinit', '-q', '--force', LIB);
  expect(shop.teamlane('restore', A, '--yes').stderr).toContain('is not checked out');
  expect(existsSync(shop.path(A))).toBe(false);
});

test('a contract inside comes back at its locked bytes, which git would not have stored', async () => {
  const { shop, command } = await start((shop) => {
    shop.git('-C', LIB, 'config', 'core.autocrlf', 'true');
    shop.write({ [A]: 'a\r\n', [PLAN_FILE]: shop.read(PLAN_FILE).replace(CONTRACT, `\`${A}\``) });
  });
  await command('api-dev', { [A]: 'stray\n' });
  expect(shop.teamlane('restore', A, '--yes')).toMatchObject({ status: 0 });
  expect(shop.read(A)).toBe('a\r\n');
});

test('one on a branch with no commit is looked into, and a linked worktree inside this one is not', async () => {
  const { command, found } = await start((shop) => {
    shop.git('-C', LIB, 'checkout', '-q', '--orphan', 'new');
    shop.git('worktree', 'add', '-q', '--detach', 'trees/other');
  });
  await command('ui-dev', { [A]: 'x', 'trees/other/README.md': 'x', 'README.md': 'x' });
  expect(await found()).toEqual(['README.md by ui-dev', `${A} by ui-dev`]);
});

test('work inside counts for a hand-off, a resumed run and a stale pass', async () => {
  const { shop, store, write, found, inLib } = await start((shop) => shop.write({ [A]: 'mine\n' }));
  await write('api-dev', B, 'work\n');
  await found();
  inLib('checkout', 'b.js');
  expect((await missingWork(store))?.changes).toMatchObject([{ path: B }]);
  await write('api-dev', B, 'work\n');
  // The new baseline is made, but this process still stands in for the lead.
  await expect(moveBaseline(store, store.requireRun())).rejects.toMatchObject({ code: 'run.active' });
  const baseline = shop.git('for-each-ref', '--format=%(objectname)', 'refs/teamlane/*/baselines/*');
  expect(shop.git('diff', baseline, store.requireRun().baseline.checkpoint)).toBe('');
  expect(await handOff(store, 'api-dev', undefined, { summary: 'Done.' })).toMatchObject({ files: [B] });

  for (const stream of ['UI', 'Docs']) shop.teamlane('done', stream, '--reason', 'Not needed.');
  shop.teamlane('verify');
  const verification = () => shop.teamlane('status', '--json').json().run.verification;
  expect(verification()).toBe('passed');
  shop.write({ [DEEP]: 'later\n' });
  expect(verification()).toBe('stale');
});

test("a resumed run does not count the person's work as the team's, where the team has committed beside it", async () => {
  const { shop, store, command, inLib } = await start((shop) => shop.write({ [B]: 'mine\n' }));
  await command('api-dev', () => (shop.write({ [A]: 'work\n' }), inLib('commit', '-qm', 'Work', 'a.js')));
  await expect(moveBaseline(store, store.requireRun())).rejects.toMatchObject({ code: 'run.active' });
  const baseline = shop.git('for-each-ref', '--format=%(objectname)', 'refs/teamlane/*/baselines/*');
  expect(await pathsChangedSince(store.repository, baseline)).toEqual([LIB, A]);
});

test('a stray "git mv" is found at both its ends', async () => {
  const { shop, command, found } = await start();
  await command('ui-dev', () => shop.git('mv', LIB, 'vendor/moved'), `git mv "${LIB}" vendor/moved`);
  expect(await found()).toContain('vendor/moved by ui-dev');
});

test("an audit from a git hook looks inside, though git's variables name the outer repository", async () => {
  const { shop, command } = await start();
  await command('ui-dev', { [A]: 'stray\n' }, `node x.js "${A}"`);
  const env = { GIT_DIR: shop.path('.git'), GIT_INDEX_FILE: shop.path('.git/index') };
  expect(shop.run(['audit'], { env })).toMatchObject({ status: 1, stdout: expect.stringContaining(A) });
});

test('one with another kind of hash does not stop the audit of the rest', async () => {
  const { command, found } = await start((shop) => {
    shop.git('init', '-q', '--object-format=sha256', 'other');
    shop.git('-C', 'other', ...SETTINGS, 'commit', '-q', '--allow-empty', '-m', 'Start');
    // Some versions of git add it so, with its commit cut short.
    const commit = shop.git('-C', 'other', 'rev-parse', 'HEAD').slice(0, 40);
    shop.git('update-index', '--add', '--cacheinfo', `160000,${commit},other`);
  });
  await command('ui-dev', { 'README.md': 'x' });
  expect(await found()).toEqual(['README.md by ui-dev']);
});

test.each(['none', 'all'])(
  "a commit takes the submodule's own commit, and names what is left inside (ignore = %s)",
  async (ignore) => {
    const { shop, command, write, found, inLib } = await start((shop) => {
      shop.git('config', '-f', '.gitmodules', `submodule.${LIB}.ignore`, ignore);
      shop.commit();
    });
    await command('api-dev', () => (shop.write({ [A]: 'work\n' }), inLib('commit', '-qam', 'Work')));
    await write('api-dev', B, 'more\n');
    expect(await found()).toEqual([]);
    shop.teamlane('finish');
    expect(shop.teamlane('commit', '--yes').stdout).toContain(`for you to commit there: ${B}.`);
    expect(shop.git('rev-parse', `HEAD:${LIB}`)).toBe(inLib('rev-parse', 'HEAD'));
    expect(inLib('status', '--short')).toBe(' M b.js');
  },
);

test.each([
  [
    '*.js\n*.tmp\n',
    { [A]: 1, [DEEP]: 1, [`${LIB}/x.tmp`]: 1, [`${LIB}/x.log`]: 0, [`${LIB}/deep/x.log`]: 1, 'x.tmp': 0 },
  ],
  ['vendor/\n', { [A]: 1, [DEEP]: 1, 'vendor/other/a.js': 0 }],
])('outer ignore rules %j open no lane inside', async (rules, statuses) => {
  const { shop } = await start((shop) => shop.write({ '.gitignore': rules }));
  const seen = Object.keys(statuses).map((path) => [path, shop.teamlane('can', 'ui-dev', path).status]);
  expect(Object.fromEntries(seen)).toEqual(statuses);
});

test('a link that poses as a submodule and leads back out is not followed', async () => {
  const { shop } = await start((shop) => {
    shop.git('-C', LIB, 'config', '--file=.gitmodules', 'submodule.up.path', 'up');
    symlinkSync(shop.root, shop.path(`${LIB}/up`), 'junction');
  });
  expect(shop.teamlane('can', 'api-dev', A).status).toBe(0);
});
