// One short story for each kind of work, in repositories that are cloned and configured as people's are.
import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, readdirSync, readFileSync, renameSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { needSystemPackages } from '../../scripts/setup/system';
import { git } from '../../src/io/git/git';
import { currentBranch, isAwayFrom, requireRepository } from '../../src/io/git/repository';
import { cartRepository, CONTRACT, CONTRACT_TEXT, PLAN_FILE } from '../support/approved-run';
import { toolsIn } from '../support/inquiry';
import { openRepository, scratchFolder, writeFiles, type ScratchRepository } from '../support/repository';
import { standInTeam } from '../support/stand-in-team';

const worker = (name: string, command: string) =>
  `### Worker: ${name}\nTool: command\nCommand: ${command}\nVendor: ${name}\n`;
const FAN_OUT = '.teamlane/port.team.md';
const STRAYED = 'legacy/a.py';
const BACKLOG = '.teamlane/backlog.team.md';

const origin = cartRepository({
  'legacy/a.py': 'old\n',
  'legacy/b.py': 'old\n',
  [FAN_OUT]: `## Fan-out: Port\n\nEach: legacy/*.py\nBrief: Port {files}.\nUnit check: grep -q new {files}\nBranch: ported\nPilot: 0\n
${worker('w', 'echo new > {files}')}`,
  [BACKLOG]: `## Backlog: Night\n\nCheck: test -f legacy/a.py\n
${worker('ann', 'echo $TEAMLANE_ISSUE > $TEAMLANE_ISSUE.txt')}\n${worker('bob', "grep -q '^> +[AB]$' && echo 'Verdict: approve'")}
### Issue A: First\nFiles: A.txt\n\n### Issue B: Second\nFiles: B.txt\n`,
});
origin.write({ 'README.md': 'Shop, again\n' });
origin.commit();
origin.git('config', 'uploadpack.allowFilter', 'true');
const url = `file://${origin.root}`;

const hasReftable = spawnSync('git', ['init', '--ref-format=reftable', scratchFolder()]).status === 0;
if (!hasReftable) console.warn('Reftables are not tried: they need git 2.45 or newer.');
beforeAll(() => needSystemPackages('openssh-client'));

type Setup = (shop: ScratchRepository) => unknown;
const clone = (shop: ScratchRepository, ...options: string[]) => shop.git('clone', '-q', ...options, url, '.');
const configure = (shop: ScratchRepository, settings: string) => {
  for (const setting of settings.trim().split(/\s+/)) shop.git('config', '--global', ...setting.split('='));
};
const configured =
  (settings: string): Setup =>
  (shop) => (configure(shop, settings), clone(shop));

const SETUPS: Record<string, Setup> = {
  'SHA-256': (shop) => {
    shop.git('init', '-q', '-b', 'main', '--object-format=sha256');
    origin.git('checkout-index', '--all', `--prefix=${shop.root}/`);
    shop.commit();
  },
  'a shallow, partial and sparse clone': (shop) => {
    clone(shop, '--depth=1', '--filter=blob:none', '--sparse');
    shop.git('sparse-checkout', 'set', '--sparse-index', '.teamlane', 'src');
  },
  'a worktree inside a bare repository': (shop) => {
    configure(shop, 'safe.bareRepository=explicit worktree.useRelativePaths=true');
    const bare = dirname(shop.root);
    shop.git('clone', '-q', '--bare', url, `${bare}.git`);
    for (const name of readdirSync(`${bare}.git`)) renameSync(join(`${bare}.git`, name), join(bare, name));
    shop.git(`--git-dir=${bare}`, 'worktree', 'add', '-q', shop.root, 'main');
  },
  'settings for output': configured(`color.ui=always diff.noprefix=true diff.external=false diff.renames=copies
    status.showUntrackedFiles=no status.branch=true status.short=true column.ui=always grep.lineNumber=true
    core.abbrev=12 log.date=relative format.pretty=oneline diff.relative=true`),
  'settings for size': configured('feature.manyFiles=true core.fsmonitor=true'),
  'signed commits': (shop) => {
    const key = `${shop.env.HOME}/key`;
    execFileSync('ssh-keygen', ['-q', '-t', 'ed25519', '-N', '', '-f', key]);
    configured(`commit.gpgsign=true gpg.format=ssh user.signingKey=${key} log.showSignature=true`)(shop);
  },
  ...(hasReftable && { 'a reftable': (shop: ScratchRepository) => clone(shop, '--ref-format=reftable') }),
};

describe.each(Object.entries(SETUPS))('%s', (_, setUp) => {
  function open() {
    const shop = openRepository(mkdtempSync(join(scratchFolder(), 'shop-')));
    shop.env.TMPDIR = scratchFolder('tmp');
    configure(shop, 'user.name=Test user.email=test@example.com');
    setUp(shop);
    const succeed = (...args: string[]) => {
      const result = shop.teamlane(...args);
      expect(result.status, result.stdout + result.stderr).toBe(0);
      expect(result.stderr).not.toMatch(/warning/i);
      return result;
    };
    const changed = (...range: string[]) => shop.git('diff-tree', '-r', '--name-only', ...range).split('\n');
    return { ...shop, succeed, changed };
  }

  test('a run is audited, restored and committed, and rests while its branch is left', async () => {
    const shop = open();
    shop.succeed('approve', PLAN_FILE, '--yes');
    expect(shop.succeed('who', 'src/api/cart.ts').stdout).toContain('api-dev');
    expect(shop.teamlane('can', 'ui-dev', 'src/api/cart.ts', '--plan', PLAN_FILE).status).toBe(1);
    shop.git('branch', 'docs/cart.md');
    expect(shop.teamlane('can', 'writer', '--shell', 'git checkout docs/cart.md', '--plan', PLAN_FILE).status).toBe(1);
    const team = standInTeam(shop.root, scratchFolder('claude'));
    const calls = team.store.activity(team.key);
    const work = { 'docs/cart.md': 'More\n', 'docs/new.md': 'New\n', 'src/api/new.ts': 'new\n' };
    for (const path of Object.keys(work)) calls.add('lead', { kind: 'write', call: 'work', path });
    shop.write(work);
    calls.add('lead', { kind: 'finished', call: 'work' });
    shop.write({ [CONTRACT]: 'junk\n', [STRAYED]: 'junk\n' });
    expect(shop.teamlane('audit')).toMatchObject({ status: 1, stdout: expect.stringContaining(CONTRACT) });
    expect(shop.succeed('restore', CONTRACT, '--yes').stdout).toContain(`+++ b/${CONTRACT}`);
    expect(shop.read(CONTRACT)).toBe(CONTRACT_TEXT);
    shop.succeed('restore', STRAYED, '--yes');
    expect(shop.read(STRAYED)).toBe('old\n');
    expect(shop.teamlane('audit').stdout).not.toMatch(/types|legacy/);
    expect(shop.succeed('status').stdout).toContain('Cart');

    shop.git('switch', '-q', 'main');
    expect(shop.teamlane('commit', '--yes').stderr).toContain('feature/cart');
    shop.git('switch', '-q', 'feature/cart');
    shop.succeed('finish');
    shop.git('update-ref', 'CHERRY_PICK_HEAD', 'HEAD');
    expect(shop.teamlane('commit', '--yes').stderr).toContain('A cherry-pick is in progress');
    shop.git('cherry-pick', '--quit');
    shop.succeed('commit', '--yes');
    expect(shop.changed('main', 'HEAD')).toEqual(Object.keys(work));
    expect(shop.git('status', '--porcelain', '-uall')).toBe('');
  });

  test('a fan-out and a backlog', () => {
    const shop = open();
    shop.succeed('approve', FAN_OUT, '--yes');
    shop.succeed('run', FAN_OUT);
    expect(shop.changed('main', 'ported')).toEqual(['legacy/a.py', 'legacy/b.py']);
    shop.succeed('approve', BACKLOG, '--yes');
    shop.succeed('run', BACKLOG);
    const start = shop.git('rev-parse', 'main');
    for (const key of 'AB') shop.succeed('backlog', 'merge', key);
    expect(shop.changed(start, 'main')).toEqual(['A.txt', 'B.txt']);
    expect(shop.git('status', '--porcelain', '-uall')).toBe('');
  });

  test('a review is of the whole branch, and its copy has every file', async () => {
    const shop = open();
    shop.git('switch', '-qc', 'topic');
    for (const file of ['src/a.ts', 'src/b.ts']) {
      shop.write({ [file]: 'new\n' });
      shop.commit();
    }
    vi.stubEnv('HOME', shop.env.HOME);
    onTestFinished(() => void vi.unstubAllEnvs());
    const orders = await toolsIn(shop.root)('lead', 'start_review');
    expect(readFileSync(/ is in (.+)/.exec(orders)[1], 'utf8')).toMatch(/\+\+\+ b\/src\/a.ts[^]*\+\+\+ b\/src\/b.ts/);
    expect(existsSync(`${/may differ: (.+)/.exec(orders)[1]}/legacy/a.py`)).toBe(true);
  });
});

test("where the HEAD file is a reftable's placeholder, git is asked, and again only when the tables change", () => {
  const shop = cartRepository();
  const gitDir = scratchFolder('git');
  const repository = { ...requireRepository(shop.root), gitDir };
  const update = (tables: string) => writeFiles(gitDir, { 'reftable/tables.list': tables });
  const seen = () => [currentBranch(repository), isAwayFrom(repository, 'main')];
  writeFiles(gitDir, { HEAD: 'ref: refs/heads/.invalid\n' });
  update('1');
  expect(seen()).toEqual(['main', false]);
  shop.git('switch', '-qc', 'topic');
  expect(seen()).toEqual(['main', false]);
  update('2');
  expect(seen()).toEqual(['topic', true]);
  shop.git('switch', '-q', '--detach');
  update('3');
  expect(seen()).toEqual([undefined, true]);
});

test('a missing folder is not taken for a missing git', async () => {
  const folder = scratchFolder();
  await expect(git(join(folder, 'gone'), ['status'])).rejects.toThrow('gone does not exist');
  await expect(git(folder, ['status'], { env: { PATH: folder } })).rejects.toThrow('Install git');
});
