// Other conversations, permission prompts, failing checks and Claude Code's own files, with a scripted model.
import { cpSync, existsSync, mkdirSync, readdirSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, onTestFinished, test } from 'vitest';
import { startSession } from '../support/claude';
import { call } from '../support/model';
import { PROJECT, scratchFolder, scratchRepository } from '../support/repository';
import { bash, PLAN, SHOP, spawn, startTeam, tool, type TeamOptions } from '../support/team';

async function started(options: TeamOptions) {
  const team = await startTeam(options);
  onTestFinished(team.stop);
  await team.until("the lead's turn", () => team.agent('lead').done());
  return team;
}

test('another Claude Code in the tree is asked once a lane, and cannot take the run', async () => {
  const { shop, write, ...team } = await started({ scripts: { lead: [spawn('web')] } });
  const runtime = shop.path('.git/teamlane/runtime');
  const other = await startSession({
    cwd: shop.root,
    teams: true,
    args: ['Go.', '--plugin-dir', join(runtime, readdirSync(runtime)[0], 'plugin')],
    scripts: { lead: [write('notes.md'), write('src/web/one.js'), write('src/web/two.js'), spawn('api')] },
  });
  onTestFinished(other.stop);
  // The oldest Claude Code asks without showing the hook's reason.
  const question = process.env.TEAMLANE_CLAUDE === 'oldest' ? 'Do you want to create one.js?' : 'anyway?';
  await other.until('the question', () => other.screen().includes(question));
  expect(['notes.md', 'src/web/one.js'].map((path) => existsSync(shop.path(path)))).toEqual([true, false]);
  await other.until('the answer', () => (other.press('Enter'), existsSync(shop.path('src/web/one.js'))));
  await other.until('the rest', () => other.agent('lead').done());
  expect(other.agent('lead').calls.map(({ isError }) => isError)).toEqual([false, false, false, true]);
  expect(team.board().run?.state).toBe('live');
});

test('ways to start an agent that skip the spawn are covered', async () => {
  const team = await started({ scripts: { lead: [spawn('web')] } });
  await team.heard('lead', 'idle_notification');
  const workflow = call('Workflow', {
    script: "export const meta = { name: 'w', description: 'd', phases: [] }; await agent('Write.')",
  });
  const [refused] = await team.act('lead', workflow, call('TaskStop', { task_id: 'web' }));
  expect(refused.result).toContain('cannot be held to lanes');
  team.teamlane('pause');
  const [restart] = await team.act('lead', call('SendMessage', { to: 'web', summary: 'Again', message: 'Again.' }));
  expect(restart.result).toContain('Spawns are held');
});

test.each(['in-process', 'tmux'] as const)('a permission prompt needs the person, with %s teammates', async (mode) => {
  const settings = { permissions: { defaultMode: 'acceptEdits' } };
  const team = await started({
    mode,
    settings,
    scripts: { lead: [spawn('web')], web: [bash('node src/web/index.js')] },
  });
  const prompts = () => team.board().needsYou.filter(({ kind }) => kind === 'permission');
  await team.until('the need', () => prompts().length > 0);
  expect(prompts()).toMatchObject([{ name: 'web', blocking: true }]);
  await team.until('the answer', () => (team.press('Enter'), team.agent('web').done()));
  expect(prompts()).toEqual([]);
});

test('the person can let a conversation go on without lanes', async () => {
  const team = await started({ plan: null, scripts: { lead: [spawn('api')] } });
  expect(team.board().needsYou.map(({ kind }) => kind)).toEqual(['no-plan']);
  team.teamlane('no-lanes');
  await team.act('lead', spawn('api'));
  expect((await team.act('api', team.write('anywhere.js')))[0].isError).toBe(false);
});

test('a team without our plugin is shown as unguarded, and can be messaged past a stale lock', async () => {
  const team = await started({
    plan: null,
    teams: true,
    command: ['claude', 'Go.'],
    scripts: { lead: [spawn('api')] },
  });
  await team.heard('lead', 'idle_notification');
  expect(team.board()).toMatchObject({ teams: [{ guarded: false }], needsYou: [{ kind: 'unguarded' }] });
  expect(
    scratchRepository()
      .run(['status', '--json'], { env: { CLAUDE_CONFIG_DIR: team.configDir } })
      .json().teams,
  ).toEqual([]);
  const lock = `${team.team()?.inboxFile('api')}.lock`;
  mkdirSync(lock, { recursive: true });
  utimesSync(lock, 1, 1);
  expect(team.teamlane('send', 'api', 'Hello there.').status).toBe(0);
  await team.heard('api', 'Hello there.');
  await team.until('its state', () => team.board().teams[0].messages[0].state === 'delivered');
});

test('the guard works on after the files that started it are gone', async () => {
  const extension = scratchFolder('extension');
  for (const folder of ['dist', 'plugin']) cpSync(join(PROJECT, folder), join(extension, folder), { recursive: true });
  const team = await started({ mode: 'tmux', command: ['node', join(extension, 'dist/teamlane.js'), 'start'] });
  rmSync(extension, { recursive: true });
  await team.act('lead', spawn('web'));
  const calls = await team.act('web', team.write('src/web/a.js'), team.write('src/api/a.js'), tool('team_status'));
  expect(calls.map(({ isError }) => isError)).toEqual([false, true, false]);
});

describe('done means verified', () => {
  const plan = PLAN.replace(/- `src\/types\/cart.ts`.*\n/, '');
  const handOff = tool('hand_off', {
    summary: 'All good.',
    files: ['src/api/ghost.js'],
    verified: 'Every test passes.',
  });

  test('three failures go to the person, who can waive the check; a defect reopens the stream', async () => {
    const team = await started({ plan, scripts: { lead: [spawn('api'), spawn('web')] } });
    const states = () => team.board().run?.streams.map(({ state }) => state);
    const complete = call('TaskUpdate', { taskId: team.board().run?.streams[0].tasks[0].id, status: 'completed' });
    const calls = await team.act('api', handOff, complete, handOff);
    expect(calls.map(({ result }) => result?.includes('Cannot find module'))).toEqual([true, true, true]);
    expect(team.board().run?.streams[0]).toMatchObject({
      handOff: { unchanged: ['src/api/ghost.js'] },
      tasks: [{ status: 'in_progress' }],
    });
    expect([states(), team.board().needsYou[0].kind]).toEqual([['working', 'blocked'], 'check']);

    team.teamlane('done', 'api', '--reason', 'The check is wrong.');
    expect(states()).toEqual(['done', 'working']);
    await team.act('web', tool('report_defect', { stream: 'API', defect: 'The cart is missing.' }));
    await team.heard('api', 'The cart is missing.');
    expect(team.board().run?.streams[0].tasks.at(-1)).toMatchObject({
      subject: 'Fix: The cart is missing.',
      status: 'pending',
    });
    expect((await team.act('api', team.write('src/api/cart.js'), handOff)).map(({ isError }) => isError)).toEqual([
      false,
      false,
    ]);
    await team.heard('web', 'Claimed but unchanged: src/api/ghost.js');
  });

  test("a failure in another's half-done work is retried and not counted, and checks run one at a time", async () => {
    // Each check fails if it meets the other, and the first fails once in the other's file.
    const check = `const fs = require('fs');
      fs.mkdirSync('dist/running');
      setTimeout(() => {
        fs.rmdirSync('dist/running');
        if (process.argv[2] && !fs.existsSync('dist/tried')) fs.writeFileSync('dist/tried', ''), console.log('src/web/index.js:1 broken'), process.exit(1);
      }, 700);`;
    const shop = scratchRepository({ ...SHOP, 'check.js': check, 'dist/keep': '' });
    const lanes = { api: 'node check.js flaky', db: 'node check.js', web: 'true' };
    const streams = Object.entries(lanes).map(
      ([name, command]) => `### Stream: ${name}\nOwner: ${name}\nFiles: src/${name}/**\nCheck: ${command}\n`,
    );
    const team = await started({
      shop,
      plan: `## Three\n\n${streams.join('\n')}`,
      scripts: { lead: Object.keys(lanes).map((name) => spawn(name)) },
    });
    const results = await Promise.all(['api', 'db'].map((name) => team.act(name, handOff)));
    expect(results.flat().map(({ isError }) => isError)).toEqual([false, false]);
    expect(existsSync(shop.path('dist/tried'))).toBe(true);
    writeFileSync(join(team.team()!.tasksDir, '99.json'), '{"id": "9');
    expect(team.board().run?.streams.map(({ state, check }) => [state, check?.failures])).toEqual([
      ['done', 0],
      ['done', 0],
      ['working', 0],
    ]);
  });
});

test.each(['in-process', 'tmux'] as const)(
  'a teammate whose turn the person cut short can be messaged, with %s teammates',
  async (mode) => {
    const settings = { permissions: { defaultMode: 'acceptEdits', allow: mode === 'tmux' ? ['Bash'] : [] } };
    const team = await started({
      mode,
      settings,
      scripts: { lead: [spawn('web')], web: [bash('node -e "setTimeout(() => {}, 60000)"')] },
    });
    const web = () => team.board().teams[0].members.find(({ name }) => name === 'web');
    // Esc stops a teammate in its own pane, and declines the prompt of one in the lead's.
    await team.until('the command', () => (mode === 'tmux' ? web()?.detail : team.screen().includes('proceed')));
    await sleep(1000);
    team.tmux('send-keys', '-t', web()?.pane ?? '%0', 'Escape');
    await team.until('its rest', () => web()?.state === 'blocked');
    team.teamlane('send', 'web', 'Do it another way.');
    await team.heard('web', 'Do it another way.');
    expect(team.board().needsYou).toEqual([]);
  },
);

test("a file tool's write is checkpointed while its turn goes on", async () => {
  const team = await started({ scripts: { lead: [spawn('web')] } });
  const checkpointed = () =>
    team.shop
      .git('for-each-ref', '--format=%(refname)', 'refs/teamlane/*/checkpoints/*')
      .split('\n')
      .some((ref) => team.shop.git('ls-tree', ref, 'src/web/kept.js') !== '');
  await team.heard('lead', 'idle_notification');
  await sleep(1500); // past the audit that follows the end of a turn
  await team.act(
    'web',
    team.write('src/web/kept.js'),
    async () => void (await team.until('the checkpoint', checkpointed)),
  );
  expect(checkpointed()).toBe(true);
});

test('an owner may have a name that Claude Code cannot spawn', async () => {
  const team = await started({ plan: PLAN.replace('Owner: web', 'Owner: 前端') });
  const name = /exactly these names: api and (\w+)/.exec(team.agent('lead').shown())![1];
  await team.act('lead', spawn(name));
  const calls = await team.act(name, team.write('src/web/a.js'), team.write('src/api/a.js'));
  expect(calls.map(({ isError }) => isError)).toEqual([false, true]);
  team.teamlane('send', '前端', 'By your own name.');
  await team.heard(name, 'By your own name.');
});
