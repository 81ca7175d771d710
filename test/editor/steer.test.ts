// Steering, finishing and guard health in real VS Code, with real Claude Code and a scripted model.
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { eventually, startEditor, type Editor } from '../support/editor';
import { scratchRepository } from '../support/repository';
import { PLAN, SHOP, spawn, startTeam, tool, type ShopTeam } from '../support/team';

const TASKS = ['list', 'price', 'ship'].map((name) => `- [ ] Write src/api/${name}.js\n`).join('');
const shop = scratchRepository(SHOP);
let team: ShopTeam;
let editor: Editor;

beforeAll(async () => {
  const library = scratchRepository({ 'a.js': '' });
  shop.git('-c', 'protocol.file.allow=always', 'submodule', 'add', '-q', library.root, 'src/api/lib');
  shop.commit();
  shop.write({ 'src/web/index.js': '// mine\n' });
  const plan = PLAN.replace('check.js\n', `check.js\n${TASKS}`).replace('blocked by Stream 1', 'none');
  team = await startTeam({ shop, plan, scripts: { lead: [spawn('api'), spawn('web')] } });
  const handOff = tool('hand_off', { summary: 'The cart page.', files: ['src/web/cart.js'], verified: 'Not run.' });
  [editor] = await Promise.all([
    startEditor({ folder: shop.root, env: team.env }),
    team.act('web', team.write('src/web/cart.js'), team.write('src/web/index.js'), handOff),
  ]);
  await team.act('api', team.write('src/api/list.js'), team.write('src/api/index.js'));
  await editor.command('Teamlane: Focus on Team View');
  await editor.treeRow('Team', 'Cart').waitFor();
});
afterAll(async () => {
  await editor?.stop();
  await team?.stop();
});

const owners = () => team.board().run?.streams.map(({ owner }) => owner);
const seeText = (text: string) => editor.page.locator('.view-line:visible', { hasText: text }).first().waitFor();
const seeNotice = (text: string) =>
  eventually(async () => expect((await editor.notifications()).join()).toContain(text));

test('Rebalance shows its moves, and makes them on a yes', async () => {
  await editor.command('Teamlane: Rebalance…');
  expect(await editor.dialogText()).toContain('with src/api/ship.js, from api to web');
  await editor.answerDialog('Rebalance');
  await eventually(() => expect(owners()).toEqual(['api', 'web', 'web']));
});

test('a stream is reassigned', async () => {
  await editor.command('Teamlane: Reassign Stream…');
  await editor.pick('Write src/api/ship.js');
  await editor.pick('api');
  await eventually(() => expect(owners()).toEqual(['api', 'web', 'api']));
});

test("the health check shows the guard's last answers", async () => {
  await editor.command('Teamlane: Check Guard Health');
  await editor.page.getByText('It protects "Cart"').waitFor();
  await eventually(async () => expect(await editor.choices()).toContain('hooks'));
  await editor.page.keyboard.press('Escape');
});

test('Shut Down Team goes through the lead, and shows who is left', async () => {
  await editor.command('Teamlane: Shut Down Team…');
  await editor.answerDialog('Shut Down');
  await seeNotice('Still running: api (no answer yet) and web');
  await team.heard('lead', 'send a shutdown_request');
});

test('Resume Run offers back missing work, and starts a new lead', async () => {
  process.kill(team.team()!.config()!.leadProcess.pid, 'SIGKILL');
  await team.until('the checkpoint', () => shop.git('for-each-ref', '--format=%(subject)').includes('Interrupted'));
  await editor.treeRow('Team', 'The run was interrupted').waitFor();
  rmSync(shop.path('src/api/list.js'));
  await editor.command('Teamlane: Resume Run');
  expect(await editor.dialogText()).toContain('src/api/list.js');
  await editor.answerDialog('Restore');
  await eventually(() => expect(team.board().run?.state).toBe('live'));
  expect(shop.read('src/api/list.js')).toBe('// changed\n');
});

test("Finish Run shows the diffs, commits each stream without the person's file, and offers the text", async () => {
  shop.write({ 'src/api/lib/a.js': '// inside\n' });
  await editor.command('Teamlane: Finish Run');
  await eventually(async () => expect(await editor.choices()).toContain('Commit and Finish'));
  await editor.pick('Web');
  await seeText('// mine');
  await editor.pick('Commit and Finish');
  await editor.page.getByText('These files hold changes of yours').waitFor();
  await editor.page.keyboard.press('Enter');
  await seeText('The cart page.');
  await editor.answerNotification('for you to commit there: src/api/lib/a.js', 'OK');
  expect(shop.git('log', '--format=%s', '--name-only', 'main..').split(/\n+/)).toEqual([
    ...['Cart: Web', 'src/web/cart.js'],
    ...['Cart: API', 'src/api/index.js', 'src/api/list.js'],
  ]);
  expect(team.board().run).toBeNull();
});

test('history shows the run, and deletes it', async () => {
  await editor.command('Teamlane: Show History…');
  await editor.pick('Cart');
  await editor.pick('Show Record');
  await eventually(async () => expect(await editor.tabTitles()).toContainEqual(expect.stringContaining('Untitled-2')));
  await editor.page.keyboard.press('Control+End');
  await seeText('Shared Files');
  await editor.command('Teamlane: Show History…');
  await editor.pick('Cart');
  await editor.pick('Delete…');
  await editor.answerDialog('Delete');
  await eventually(() => expect(team.teamlane('history', '--json').json().runs).toEqual([]));
});

test('the plugin is installed, follows an upgrade, and is uninstalled', async () => {
  await editor.command('Teamlane: Install Plugin for This Project…');
  await editor.answerDialog('Install');
  await seeNotice('The plugin is installed');
  const receipt = shop.path('.git/teamlane/marketplace/receipt.json');
  const current = readFileSync(receipt, 'utf8');
  writeFileSync(receipt, JSON.stringify({ runtime: 'that of an older extension' }));
  await editor.reload();
  await eventually(() => expect(readFileSync(receipt, 'utf8')).toBe(current));
  await editor.command('Teamlane: Uninstall Plugin from This Project');
  await seeNotice('is uninstalled');
  expect(existsSync(shop.path('.claude'))).toBe(false);
});
