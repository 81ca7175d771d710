// How people who type plain `claude` get the guard, under real Claude Code with a scripted model.
import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, readdirSync, readFileSync, rmSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { startEnvironment, startSession, type ClaudeEnvironment, type Session } from '../support/claude';
import { call } from '../support/model';
import { PROJECT, scratchFolder, scratchRepository, writeFiles, type ScratchRepository } from '../support/repository';
import { PLAN, PLAN_PATH, SHOP, spawn } from '../support/team';

const SETTINGS = '.claude/settings.local.json';
const GREETING = 'plugin/commands/hello.md';

/** A copy of the product, as an extension's folder is one. */
function copyOfProduct(greeting: string) {
  const folder = scratchFolder('extension');
  for (const part of ['dist', 'plugin']) cpSync(join(PROJECT, part), join(folder, part), { recursive: true });
  writeFiles(folder, { [GREETING]: greeting });
  return folder;
}

function runIn({ cwd, env }: ClaudeEnvironment, product: string, ...args: string[]) {
  return spawnSync(process.execPath, [join(product, 'dist/teamlane.js'), ...args], { cwd, env, encoding: 'utf8' });
}

describe('an installed plugin', () => {
  let shop: ScratchRepository;
  let session: Session;
  const teamlane = (product: string, ...args: string[]) => runIn(session, product, ...args);
  const restart = (...command: string[]) => {
    session.tmux('respawn-pane', '-k', '-t', '%0', '-c', shop.root, 'env', ...command);
    session.tmux('clear-history', '-t', '%0');
  };

  const runtimes = () => readdirSync(shop.path('.git/teamlane/runtime'));
  const age = () => runtimes().forEach((name) => utimesSync(shop.path(`.git/teamlane/runtime/${name}`), 0, 0));
  /** Ends Claude Code, and waits for all that it started. */
  const quit = async () => {
    restart('sleep', '300');
    const running = () => spawnSync('ps', ['-A', '-ww', '-o', 'args='], { encoding: 'utf8' }).stdout;
    await session.until('the guards to exit', () => !running().includes(shop.path('.git/teamlane/runtime')));
  };

  beforeAll(async () => {
    shop = scratchRepository({ ...SHOP, [PLAN_PATH]: PLAN });
    session = await startSession({ cwd: shop.root, command: ['sleep', '300'], mode: 'tmux' });
  });
  afterAll(() => session.stop());

  test('gives plain claude teams and the guard, even once the extension that installed it is deleted', async () => {
    const old = copyOfProduct('Greeting one.');
    expect(teamlane(old, 'plugin', 'install')).toMatchObject({ status: 0, stderr: '' });
    rmSync(old, { recursive: true });
    expect(shop.git('status', '--short')).toBe('');

    shop.teamlane('approve', '--yes');
    session.model.scripts.lead = [spawn('stranger'), spawn('web')];
    session.model.scripts.web = [call('Write', { file_path: shop.path('src/api/stolen.js'), content: '' })];
    restart('claude', '/teamlane:hello');
    await session.until('the write', () => session.agent('web').done());
    expect(session.agent('lead').shown()).toContain('Greeting one.');
    expect(session.agent('lead').calls[0].result).toContain('not in the approved plan');
    expect(session.agent('web').calls[0].result).toContain('belongs to api');
    expect(teamlane(PROJECT, 'doctor').stdout).toMatch(/ok +guard +It protects "Cart"[^]*web +Denied .*stolen\.js/);
    shop.teamlane('finish');
  });

  test('is replaced by a newer one, and its programs go once nothing runs from them', async () => {
    const [old] = runtimes().filter((name) => existsSync(shop.path(`.git/teamlane/runtime/${name}/${GREETING}`)));
    age();
    const newer = copyOfProduct('Greeting two.');
    expect(teamlane(newer, 'doctor').stdout).toContain('Installed from another copy');
    expect(teamlane(newer, 'plugin', 'install').status).toBe(0);
    expect(teamlane(newer, 'doctor').stdout).toContain('Installed for this project');
    expect(runtimes()).toHaveLength(2);
    expect(runtimes()).toContain(old);
    await quit();
    expect(teamlane(newer, 'plugin', 'install').status).toBe(0);
    expect(runtimes()).toHaveLength(1);
    session.model.scripts.lead.push(spawn('stranger'));
    restart('claude', '/teamlane:hello');
    await session.until('the spawn', () => session.agent('lead').done());
    expect(session.agent('lead').shown()).toContain('Greeting two.');
    expect(session.agent('lead').calls.at(-1)?.result).toContain('there is no approved plan');
  });

  test('gives way to the one that "teamlane start" loads, so the guard answers once', async () => {
    shop.teamlane('approve', '--yes');
    session.model.scripts.lead.push(spawn('api'));
    await quit();
    const [installed] = runtimes();
    cpSync(shop.path('.git/teamlane/runtime/' + installed), shop.path('.git/teamlane/runtime/0ld0ld0ld0ld'), {
      recursive: true,
    });
    age();
    restart('teamlane', 'start');
    await session.until('the spawn', () => session.agent('api').done());
    expect(runtimes()).toHaveLength(2);
    expect(runtimes()).toContain(installed);
    expect(session.agent('api').shown().split('# Your brief')).toHaveLength(2);
  });

  test('serves linked worktrees, whose personal settings Claude Code keeps in the main one', async () => {
    restart('sleep', '300');
    const cwd = scratchFolder('linked');
    shop.git('worktree', 'add', '-q', '-b', 'other', cwd);
    for (const command of ['uninstall', 'install'])
      expect(runIn({ ...session, cwd }, PROJECT, 'plugin', command).status).toBe(0);
    expect(existsSync(join(cwd, '.claude'))).toBe(false);
    session.model.scripts.lead.push(spawn('stranger'));
    session.tmux('respawn-pane', '-k', '-t', '%0', '-c', cwd, 'env', 'claude', 'Go.');
    await session.until('the spawn', () => session.agent('lead').done());
    expect(session.agent('lead').calls.at(-1)?.result).toContain('there is no approved plan');
  });

  test('leaves nothing behind, but for the programs of a guard that is running', async () => {
    const uninstall = () => teamlane(PROJECT, 'plugin', 'uninstall');
    expect(uninstall()).toMatchObject({ status: 0, stderr: '', stdout: expect.stringContaining('still be running') });
    expect(runtimes()).toHaveLength(1);
    await quit();
    expect(uninstall().stdout).not.toContain('still be running');
    expect(runtimes()).toEqual([]);
    expect(existsSync(shop.path('.claude'))).toBe(false);
    expect(shop.read('.git/info/exclude')).not.toContain('claude');
    const plugins = join(session.configDir, 'plugins');
    expect(
      readdirSync(plugins, { recursive: true }).filter((name) => /teamlane-[\da-f]{8}/.test(String(name))),
    ).toEqual([]);
    for (const file of ['installed_plugins.json', 'known_marketplaces.json'])
      expect(readFileSync(join(plugins, file), 'utf8')).not.toContain('teamlane');
    expect(existsSync(join(session.root, '.config/git/ignore'))).toBe(false);
  });
});

test("each worktree of a bare repository has an installation of its own, and keeps it when another's goes", async () => {
  const [bare, one, other] = ['bare', 'one', 'other'].map((name) => scratchFolder(name));
  const shop = scratchRepository(SHOP);
  shop.git('clone', '-q', '--bare', '.', bare);
  for (const cwd of [one, other]) shop.git('-C', bare, 'worktree', 'add', '-q', '--detach', cwd);
  writeFiles(one, { [SETTINGS]: '{"model":"opus"}' });
  const session = await startSession({ cwd: other, command: ['sleep', '300'], mode: 'tmux' });
  onTestFinished(() => session.stop());
  const plugin = (cwd: string, command: string) => runIn({ ...session, cwd }, PROJECT, 'plugin', command);

  for (const cwd of [one, other]) expect(plugin(cwd, 'install')).toMatchObject({ status: 0, stderr: '' });
  expect(plugin(one, 'uninstall').stdout).toBe('Uninstalled. Your other settings are as they were.\n');
  expect(shop.git('-C', other, 'status', '--short')).toBe('');
  session.model.scripts.lead = [spawn('stranger')];
  session.tmux('respawn-pane', '-k', '-t', '%0', '-c', other, 'env', 'claude', 'Go.');
  await session.until('the spawn', () => session.agent('lead').done());
  expect(session.agent('lead').calls[0].result).toContain('there is no approved plan');
  plugin(other, 'uninstall');
  expect([readFileSync(join(one, SETTINGS), 'utf8'), existsSync(join(other, SETTINGS))]).toEqual([
    '{"model":"opus"}',
    false,
  ]);
});

describe("the person's settings", () => {
  let shop: ScratchRepository;
  let environment: ClaudeEnvironment;
  const teamlane = (...args: string[]) => runIn(environment, PROJECT, ...args);
  const own = '{"env":{"MINE":"1","CLAUDE_CODE_EXPERIMENTAL_AGENT_TEAMS":"0"},\r\n\t"model":"opus"}';

  beforeAll(async () => {
    shop = scratchRepository(SHOP);
    environment = await startEnvironment({ cwd: shop.root, settings: { disableAllHooks: true } });
  });
  afterAll(() => environment.stop());

  test('come back byte for byte', () => {
    shop.write({ [SETTINGS]: own });
    expect(teamlane('plugin', 'install').status).toBe(0);
    expect(JSON.parse(shop.read(SETTINGS)).env).toMatchObject({ MINE: '1', CLAUDE_CODE_EXPERIMENTAL_AGENT_TEAMS: '1' });
    teamlane('plugin', 'uninstall');
    expect(shop.read(SETTINGS)).toBe(own);
  });

  test('keep what was added meanwhile', () => {
    teamlane('plugin', 'install');
    shop.write({ [SETTINGS]: JSON.stringify({ ...JSON.parse(shop.read(SETTINGS)), theme: 'dark' }) });
    teamlane('plugin', 'uninstall');
    expect(JSON.parse(shop.read(SETTINGS))).toEqual({ ...JSON.parse(own), theme: 'dark' });
  });

  test('are checked at each level, and the nearest wins', () => {
    expect(teamlane('doctor')).toMatchObject({
      status: 1,
      stdout: expect.stringMatching(/error +hooks +disableAllHooks in .*settings\.json/),
    });
    shop.write({ [SETTINGS]: '\uFEFF{"disableAllHooks":false,"permissions":{"defaultMode":"bypassPermissions"}}' });
    expect(teamlane('doctor')).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(/warning +permissions .*Every teammate inherits/),
    });
  });

  test('are left alone when they are broken or committed', () => {
    shop.write({ [SETTINGS]: '{"model": ' });
    expect(teamlane('plugin', 'install')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('not valid JSON'),
    });
    shop.git('add', '-f', SETTINGS);
    expect(teamlane('plugin', 'install')).toMatchObject({ status: 1, stderr: expect.stringContaining('is committed') });
    expect(shop.read(SETTINGS)).toBe('{"model": ');
  });
});
