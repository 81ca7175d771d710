// One real team, started from the editor and steered from its sidebar. Only the model is scripted.
import { existsSync } from 'node:fs';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { startEnvironment, type ClaudeEnvironment } from '../support/claude';
import { eventually, startEditor, type Editor } from '../support/editor';
import { call, type Scripts, type Step } from '../support/model';
import { scratchRepository } from '../support/repository';
import { PLAN, SHOP, spawn, tool } from '../support/team';

const GOAL = 'Build a cart; $(touch pwned) "quoted"';
const shop = scratchRepository(SHOP);
const scripts: Scripts = { lead: [spawn('api')], api: [], web: [] };
let claude: ClaudeEnvironment;
let editor: Editor;

beforeAll(async () => {
  claude = await startEnvironment({ cwd: shop.root, scripts });
  editor = await startEditor({ folder: shop.root, env: claude.env });
});
afterAll(async () => {
  await editor?.stop();
  claude?.stop();
});

const teamlane = (...args: string[]) => shop.run(args, { env: { CLAUDE_CONFIG_DIR: claude.configDir } });
const write = (path: string) => call('Write', { file_path: shop.path(path), content: '// changed\n' });
const rows = async () => (await editor.treeRows('Team')).map(({ label, description }) => `${label} | ${description}`);
const seeRow = (pattern: RegExp) =>
  eventually(async () => expect(await rows()).toContainEqual(expect.stringMatching(pattern)));
const seeStatus = (pattern: RegExp) => eventually(hasStatus(pattern));
const heard = (name: string, text: string) => eventually(() => expect(claude.agent(name).shown()).toContain(text));

const hasStatus = (pattern: RegExp) => async () =>
  expect(await editor.statusBar()).toContainEqual(expect.stringMatching(pattern));
const asks = (text: string) => () =>
  editor.page.locator('.quick-input-widget', { hasText: text }).waitFor({ timeout: 1000 });
const shows = (text: RegExp) => () =>
  editor.page.locator('.view-line', { hasText: text }).first().waitFor({ timeout: 1000 });
const settle = (label: string, action: string) =>
  editor.inlineAction('Team', label, action, async () => expect(await editor.treeRow('Team', label).count()).toBe(0));

/** Wakes an agent with a message from its row. */
async function tell(name: string, text: string, ...steps: Step[]) {
  await eventually(() => expect(claude.agent(name).done()).toBe(true));
  scripts[name]?.push(...steps);
  await editor.inlineAction('Team', name, 'Send Message…', asks(`Message to ${name}`));
  await editor.answer(text, 'An idle one wakes');
  await heard(name, text);
}

test('New Team starts a lead with the goal as it was typed, and touches no settings', async () => {
  await editor.command('Teamlane: Focus on Team View');
  await editor.page.getByRole('button', { name: 'New Team…' }).last().waitFor();
  await editor.command('Teamlane: New Team…');
  await editor.answer(GOAL, 'Describe the goal');
  await heard('lead', GOAL);
  await seeRow(/^api was not spawned: there is no plan/);
  expect(shop.git('status', '--porcelain', '--ignored')).toBe('');
  expect(existsSync(shop.path('pwned'))).toBe(false);
});

test('the tree follows the run, and the status bar says protected once the guard has answered', async () => {
  scripts.api?.push(write('src/api/new.js'), write('src/web/index.js'));
  await tell('lead', 'Propose it.', tool('propose_plan', { plan: PLAN }), spawn('api'), spawn('web'));
  await seeRow(/^Review the plan: Cart/);
  await seeRow(/^lead \| waiting for your approval/);
  expect(await editor.statusBar()).not.toContainEqual(expect.stringMatching(/^Teamlane: Protected/));
  expect(teamlane('approve', '--yes').status).toBe(0);
  await editor.command('View: Close All Editors');
  await seeRow(/^Cart \| 0\/2 done/);
  await seeRow(/^Web \| blocked · web/);
  await seeRow(/^api is idle, and API is not done/);
  await seeStatus(/^Teamlane: Protected/);

  await editor.clickRow('Team', 'api', shows(/denied\s+src\/web\/index.js/));
});

test('a request that blocks the team is notified once, across a reload, and decided from its row', async () => {
  const reason = 'For <b>the</b> $(bug) [total](command:workbench.action.quit)';
  await tell('api', 'Ask for it.', tool('request_file', { path: 'src/web/index.js', reason }));
  await eventually(async () => expect(await editor.notifications()).toHaveLength(1));
  const [notice = ''] = await editor.notifications();
  expect(notice.replaceAll('\u200b', '')).toBe(`api asks for src/web/index.js. ${reason}`);

  await editor.reload();
  await seeRow(/^api asks for index.js/);
  await editor.page.waitForTimeout(2000);
  expect(await editor.notifications()).toEqual([]);
  await settle('api asks for index.js', 'Grant');
  await seeRow(/^index.js \| with api/);
  await editor.openFile('src/web/index.js');
  await eventually(async () => expect((await editor.tabItem('index.js')).badge).toBe('AP'));
  await settle('index.js', 'Revoke Grant');
  await eventually(async () => expect((await editor.tabItem('index.js')).badge).toBe('WE'));
  await seeStatus(/^web$/);
});

test('a request is refused with a reason, or handed to the owner', async () => {
  await tell(
    'web',
    'Ask twice.',
    ...['package.json', 'src/api/index.js'].map((path) => tool('request_file', { path, reason: 'Add a total.' })),
  );
  await editor.inlineAction('Team', 'web asks for package.json', 'Refuse…', asks('Refuse package.json'));
  await editor.answer('Not in this run.', 'why');
  await heard('web', 'Not in this run.');
  await settle('web asks for index.js', 'Hand to the Owner');
  await heard('api', 'Add a total.');
  await editor.command('Notifications: Clear All Notifications');
});

test("Answer Request shows a contract's change before it asks", async () => {
  const change = { path: 'src/types/user.ts', reason: 'Add a name.', text: 'export type Named = string;\n' };
  await tell('web', 'Ask to change it.', tool('request_contract_change', change));
  await seeRow(/^web asks to change user.ts/);
  await editor.command('Teamlane: Answer Request…');
  await editor.pick('web asks to change src/types/user.ts');
  await eventually(shows(/type\sNamed/));
  await editor.pick('Refuse…');
  await editor.answer('Users have no names.', 'why');
  await heard('web', 'Users have no names.');
  await editor.command('View: Close All Editors');
  await editor.command('Notifications: Clear All Notifications');
});

test("a failed check's output is one click away", async () => {
  shop.write({ 'src/types/cart.ts': 'export interface Cart {}\n' });
  await tell('api', 'Hand off.', tool('hand_off', { summary: 'Built.', files: [], verified: 'not run' }));
  await seeRow(/^Check \| failed/);
  await editor.clickRow('Team', 'Check', shows(/Cannot\sfind\smodule\s'.\/cart.js'/));
});

test('the person pauses, sets a budget and marks a stream done', async () => {
  await editor.inlineAction('Team', 'Cart', 'Pause Team', hasStatus(/^Teamlane: Paused/));
  await editor.inlineAction('Team', 'Cart', 'Resume Team', hasStatus(/^Teamlane: Protected/));

  await editor.command('Teamlane: Set Budget…');
  await editor.answer('2M', 'new spawns are refused');
  await seeRow(/^Tokens \| .* of 2M$/);

  await editor.command('Teamlane: Mark Stream Done…');
  await editor.pick('API');
  await editor.answer('Its check is wrong.', 'Say why');
  await seeRow(/^API \| done · api/);
  await seeRow(/^cart.ts \| locked/);

  await editor.command('Teamlane: Group by Owner');
  await eventually(async () =>
    expect(await editor.treeRows('Team')).toContainEqual(expect.objectContaining({ label: 'API', level: 3 })),
  );
});

test('closing the terminal of the lead shows the run as interrupted', async () => {
  await editor.command("Teamlane: Show Lead's Terminal");
  await editor.command('Terminal: Kill the Active Terminal Instance');
  await seeStatus(/^Teamlane: Interrupted/);
  await seeRow(/^The run was interrupted/);
  await seeRow(/^Cart \| interrupted/);
});
