// Teammates in tmux panes outlive a lead that is killed. Only the model is scripted.
import { existsSync } from 'node:fs';
import { afterAll, beforeAll, expect, test } from 'vitest';
import type { Step } from '../support/model';
import { bash, PLAN, spawn, startTeam, type ShopTeam } from '../support/team';

const plan = PLAN.replace('blocked by Stream 1', 'none');

let team: ShopTeam;
let first: ReturnType<ShopTeam['team']>;

const stateOf = (name: string) => team.board().teams[0]?.members.find((each) => each.name === name)?.state;
const resting = (name: string) => team.until(`${name} to rest`, () => stateOf(name) === 'idle');

/** Wakes the first team's `web` through its own inbox. */
async function survivor(...steps: Step[]) {
  const web = team.agent('web');
  const before = web.calls.length;
  (team.model.scripts.web ??= []).push(...steps);
  await first.send('web', 'team-lead', 'Go on.');
  await team.until("web's calls", () => web.done());
  return web.calls.slice(before);
}

beforeAll(async () => {
  team = await startTeam({ mode: 'tmux', plan, scripts: { lead: [spawn('api'), spawn('web')] } });
  for (const name of ['api', 'web']) await resting(name);
  await team.act('api', team.write('src/api/list.js'));
  first = team.team();
  process.kill(first.config().leadProcess.pid, 'SIGKILL');
  await team.until('the interruption', () => team.board().run?.state === 'interrupted');
});
afterAll(() => team?.stop());

test('while the run is interrupted, a survivor keeps to its lane', async () => {
  const calls = await survivor(team.write('src/web/cart.js'), team.write('src/api/no.js'));
  expect(calls.map(({ isError }) => isError)).toEqual([false, true]);
});

test('once it is resumed, the lanes go to the new team, and a survivor writes nothing', async () => {
  team.model.scripts.lead.push(spawn('api'));
  team.tmux('respawn-pane', '-k', '-t', '%0', '-c', team.shop.root, 'env', 'teamlane', 'resume');
  await team.until('the new lead', () => team.board().run?.state === 'live');
  await team.heard('api', 'Already changed');
  await resting('api');
  const [written] = await team.act('api', team.write('src/api/price.js'));
  expect(written.isError).toBe(false);

  const late = await survivor(team.write('src/web/late.js'), bash('echo x > src/web/late.js'));
  expect(late.map(({ isError }) => isError)).toEqual([true, true]);
  expect(JSON.stringify(late[0])).toContain('resumed with a new team');
  expect(existsSync(team.shop.path('src/web/late.js'))).toBe(false);
  expect(team.teamlane('audit').status).toBe(0);
});

test('status lists the survivors, and a message for an owner does not go to them', () => {
  expect(team.teamlane('status').stdout).toMatch(
    / lead +(idle|working)[^]*Earlier team\n +lead +gone.*\n +api +idle.*\n +web +(idle|working)/,
  );
  team.teamlane('send', 'web', 'For the new one.');
  const told = team.board().teams.map(({ messages }) => messages.some(({ text }) => text === 'For the new one.'));
  expect(told).toEqual([true, false]);
});

test("what a survivor's script changes is a violation, and not its namesake's", async () => {
  await survivor(bash(`node -e "require('fs').appendFileSync(['src', 'web', 'index.js'].join('/'), 'x')"`));
  await team.heard('lead', 'web (of the earlier team)');
  expect(team.teamlane('audit')).toMatchObject({ status: 1, stdout: expect.stringContaining('src/web/index.js') });
  expect(team.teamlane('restore', 'src/web/index.js', '--yes').status).toBe(0);
});

test("both teams' work is committed", () => {
  team.teamlane('finish');
  const { commits } = team.teamlane('commit', '--yes', '--json').json();
  expect(commits.map(({ files }) => files)).toEqual([['src/api/list.js', 'src/api/price.js'], ['src/web/cart.js']]);
});

test('they are listed after the run too, until they exit', async () => {
  expect(team.board().teams.map(({ members }) => members[0].state === 'gone')).toEqual([false, true]);
  for (const { tmuxPaneId, backendType } of first.config().members)
    if (backendType === 'tmux') team.tmux('kill-pane', '-t', tmuxPaneId!);
  await team.until('the list to shrink', () => team.board().teams.length === 1);
});
