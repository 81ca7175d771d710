// The whole story, in real VS Code with the packaged extension and real Claude Code. Only the model is scripted.
// Each step leaves a picture in out/story.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest';
import type { Pace } from '../../scripts/demo/actor';
import { copyExample, GOAL, PLAN_PATH } from '../../scripts/demo/example';
import { storyScripts } from '../../scripts/demo/story';
import { startEnvironment, type ClaudeEnvironment } from '../support/claude';
import { eventually, startEditor, type Editor } from '../support/editor';
import { PROJECT, type ScratchRepository } from '../support/repository';

let shop: ScratchRepository;
let claude: ClaudeEnvironment;
let editor: Editor;

async function open(pace: Pace, withoutNode = false) {
  shop = copyExample();
  claude = await startEnvironment({ cwd: shop.root, scripts: storyScripts(shop.root, pace) });
  const viewport = { width: 1400, height: 1100 };
  editor = await startEditor({ folder: shop.root, env: claude.env, withoutNode, viewport });
}

async function close() {
  await editor?.stop();
  claude?.stop();
}

const panel = (title = 'OAuth2 sign-in') => editor.webviewTitled(`Plan: ${title}`);
const button = async (name: string, title?: string) => (await panel(title)).getByRole('button', { name, exact: true });
const press = async (name: string, title?: string) => (await button(name, title)).click();
const panelShows = (text: string | RegExp) =>
  eventually(async () => expect(await (await panel()).locator('body').innerText()).toMatch(text));
const showTeam = () => editor.command('Teamlane: Focus on Team View');
const rowSays = (label: string | RegExp, text: string | RegExp) =>
  eventually(async () => expect(await editor.treeRow('Team', label).innerText()).toMatch(text));
const heard = (name: string, text: string) => eventually(() => expect(claude.agent(name).shown()).toContain(text));
const written = (path: string) => eventually(() => expect(existsSync(shop.path(path)), path).toBe(true));
const diagnostics = async () => (await editor.problems()).filter(({ source }) => /teamlane/i.test(source ?? ''));
const passingChecks = () =>
  ['auth', 'login', 'register'].filter(
    (name) => spawnSync('npm', ['test', '--', name], { cwd: shop.root, env: claude.env }).status === 0,
  );

async function editContract() {
  await editor.openFile('src/types/user.ts');
  await editor.page.keyboard.press('Control+Home');
  await editor.page.keyboard.press('ArrowDown');
  await editor.page.keyboard.insertText('readonly');
  await eventually(async () =>
    expect(await diagnostics()).toMatchObject([
      { file: 'user.ts', message: expect.stringContaining('locked'), position: expect.stringContaining('Ln 2,') },
    ]),
  );
}

let pictures = 0;
afterEach(async () => {
  await editor?.screenshot(join(PROJECT, `out/story/${String(++pictures).padStart(2, '0')}.png`));
});

describe('from a goal', () => {
  let releaseInfra: () => void;
  let settingsAtStart: string[];
  const settings = () =>
    [
      join(claude.configDir, 'settings.json'),
      join(editor.logs, '../User/settings.json'),
      ...['.claude/settings.json', '.claude/settings.local.json', '.vscode/settings.json', '.mcp.json'].map(shop.path),
    ].map((file) => (existsSync(file) ? readFileSync(file, 'utf8') : 'absent'));

  beforeAll(async () => {
    // The others wait for infra-dev, so holding its hand-off holds the run in the middle.
    const released = new Promise<void>((resolve) => (releaseInfra = resolve));
    await open(async (name, { tool }) => name === 'infra-dev' && tool.endsWith('hand_off') && released);
    shop.write({ 'README.md': 'Uncommitted thoughts\n' });
    settingsAtStart = settings();
  });
  afterAll(close);

  test('New Team starts Claude Code in the terminal, with the goal and our tools', async () => {
    expect(passingChecks()).toEqual([]);
    await editor.command('Teamlane: New Team…');
    await editor.answer(GOAL, 'Describe the goal');
    await heard('lead', `The goal: ${GOAL}`);
    expect(claude.agent('lead').tools()).toContain('mcp__plugin_teamlane_team__propose_plan');
    await eventually(async () => expect(await editor.terminalText()).toContain('❯'));
  });

  test('the first spawn is refused, and the proposal opens the panel', async () => {
    await heard('lead', 'there is no approved plan');
    for (const text of ['Login Flow', 'signup-dev', 'src/auth/**', 'auth-contract.ts', 'npm test -- register']) {
      await panelShows(text);
    }
    const graph = (await panel()).locator('section', { hasText: 'Order of work' });
    expect(await graph.innerText()).toContain('Shared Infrastructure');
    expect(claude.agent('login-dev').requests).toEqual([]);
  });

  test('Reject reaches the lead', async () => {
    await press('Reject');
    await heard('lead', 'The person rejected the plan');
    await panelShows('You rejected this plan');
  });

  test('Request changes reaches the lead with its comment, and the revision is shown', async () => {
    await editor.typeInTerminal('Show it again.');
    await (await panel()).getByLabel('Comment for the lead').fill('Log every refusal.');
    await press('Request changes');
    await heard('lead', 'They wrote: Log every refusal.');
    await panelShows(/What the lead revised[^]*Log every refusal/);
  });

  test('closing the panel approves nothing', async () => {
    await editor.command('View: Close All Editors');
    await showTeam();
    await rowSays('Needs you', '1');
    expect(shop.teamlane('status', '--json').json().run).toBeNull();
    await editor.command('Teamlane: Review Plan');
    await panelShows('Log every refusal.');
  });

  test('approval makes the branch, and each teammate gets its brief', async () => {
    await press('Approve');
    for (const text of [GOAL, 'Log every refusal.', 'test/login/**', 'auth-contract.ts', 'a wrong state parameter']) {
      await heard('login-dev', text);
    }
    await heard('signup-dev', 'You are signup-dev.');
    await heard('infra-dev', 'yours to write');
    expect(shop.git('branch', '--show-current')).toBe('feature/oauth2');
    expect(shop.read('README.md')).toBe('Uncommitted thoughts\n');
  });

  test("a write to another's lane is denied, and own writes land", async () => {
    await heard('login-dev', 'src/auth/quick-session.js belongs to infra-dev');
    expect(claude.agent('login-dev').calls[0].result).toContain('request_file');
    for (const path of ['src/api/login/callback.js', 'src/pages/register.tsx', 'src/auth/session.js']) {
      await written(path);
    }
    expect(existsSync(shop.path('src/auth/quick-session.js'))).toBe(false);
  });

  test('a reload loses nothing: the sidebar shows streams, owners and tasks', async () => {
    await editor.reload();
    await showTeam();
    await rowSays('Shared Infrastructure', 'working');
    await rowSays('Login Flow', 'blocked · login-dev');
    await rowSays('login-dev', 'blocked on Shared Infrastructure');
    await rowSays(/#\d+ Login Flow/, 'after #');
    await rowSays('auth-contract.ts', 'draft');
    expect(await editor.statusBar()).toContain('Teamlane: Protected');
  });

  test("a message from the sidebar reaches that teammate's model", async () => {
    await editor.inlineAction('Team', 'signup-dev', 'Send Message…');
    await editor.answer('Use the blue button.', 'Message to signup-dev');
    await heard('signup-dev', 'Use the blue button.');
    expect(claude.agent('login-dev').shown()).not.toContain('Use the blue button.');
  });

  test("files, folders and tabs have their owner's colour, badge and tooltip", async () => {
    await editor.command('View: Show Explorer');
    await editor.openFile('src/auth/token.js');
    await editor.openFile('src/api/login/redirect.js');
    await eventually(async () => {
      const [file, folder, other, unowned] = await Promise.all(
        ['redirect.js', 'login', 'token.js', 'README.md'].map(editor.explorerItem),
      );
      expect(file).toMatchObject({ badge: 'LD', tooltip: expect.stringContaining('Owned by login-dev') });
      expect(other).toMatchObject({ badge: 'ID', tooltip: expect.stringContaining('Owned by infra-dev') });
      expect(folder.color).toBe(file.color);
      expect(unowned.tooltip).not.toContain('Owned by');
      const [tab, otherTab] = await Promise.all(['redirect.js', 'token.js'].map(editor.tabItem));
      expect([tab.badge, otherTab.badge]).toEqual(['LD', 'ID']);
      expect([tab.color, otherTab.color]).toEqual([folder.color, other.color]);
      expect(tab.color).not.toBe(otherTab.color);
    });

    // On a folder with changes in it, VS Code puts its own dot and tooltip. This one has none.
    for (const name of ['test', 'src']) {
      await editor.page.locator('.explorer-folders-view').getByText(name, { exact: true }).click();
    }
    const untouched = { badge: 'LD', tooltip: expect.stringContaining('Owned by login-dev') };
    await eventually(async () => expect(await editor.explorerItem('login')).toMatchObject(untouched));
  });

  test('an unsaved edit to a locked contract gets a diagnostic on its line', async () => {
    await editContract();
    expect(shop.read('src/types/user.ts')).not.toContain('readonly');
  });

  test('the diagnostic clears when the edit is undone, or approved', async () => {
    await editor.openFile('src/types/user.ts');
    await editor.page.keyboard.press('Control+z');
    await eventually(async () => expect(await diagnostics()).toEqual([]));
    await editContract();
    await showTeam();
    await editor.contextMenu('Team', 'user.ts', 'Approve Contract as It Is');
    await eventually(async () => expect(await diagnostics()).toEqual([]));
    expect(shop.read('src/types/user.ts')).toContain('readonly');
  });

  test('hand-offs lock the contract, and the streams that waited go on', async () => {
    await editor.command("Teamlane: Show Lead's Terminal");
    releaseInfra();
    await rowSays('auth-contract.ts', 'locked');
    for (const stream of ['Shared Infrastructure', 'Login Flow', 'Registration Flow']) await rowSays(stream, 'done');
    await rowSays(/#\d+ Login Flow/, 'completed');
    await rowSays('Final check', 'passed');
    expect(shop.read('src/index.ts')).toContain('RegisterPage');
    expect(passingChecks()).toEqual(['auth', 'login', 'register']);
  });

  test('Finish Run ends it, and the colours go', async () => {
    await editor.command('Teamlane: Finish Run');
    await editor.pick('Finish Without Committing');
    await heard('lead', 'finished the run');
    await eventually(async () => expect((await editor.tabItem('token.js')).badge).toBe(''));
    await eventually(async () => expect(await editor.terminalText()).toContain('The run is over'));
  });

  test('nothing is enforced, and a second feature starts in the same conversation', async () => {
    await editor.command('Notifications: Clear All Notifications');
    await editor.typeInTerminal('Now a wishlist.');
    await press('Approve', 'Wishlist');
    expect(shop.read('src/types/user.ts')).toContain('wishlist');
    await written('src/api/wishlist/list.js');
    await rowSays('Wishlist API', 'done');
    expect(claude.agent('lead').shown()).toContain(`The goal: ${GOAL}`);
  });

  test('no settings file was touched', () => {
    expect(settings()).toEqual(settingsAtStart);
  });
});

// The example's checks need npm, so this plan has none.
describe('from a plan written by hand, with no Node on PATH', () => {
  let plan: string;

  beforeAll(async () => {
    await open(async () => {}, true);
    plan = shop.read(PLAN_PATH).replace(/^Check: .*\n/gm, '');
  });
  afterAll(close);

  test('an overlap shows a path that both would own, and cannot be approved', async () => {
    shop.write({ [PLAN_PATH]: plan.replace('Files: src/auth/**', 'Files: src/auth/**, src/api/**/*.js') });
    await editor.command('Teamlane: Review Plan');
    await panelShows('A plan with errors cannot be approved');
    const errors = (await panel()).getByRole('region', { name: /to fix before approval/ });
    expect(await errors.innerText()).toMatch(/src\/api\/login\/\w+\.js/);
    // Approve is disabled for a moment in any case, so it must refuse a click that waits.
    await expect((await button('Approve')).click({ timeout: 1500 })).rejects.toThrow('not enabled');
  });

  test('once mended and approved, its team works in its lanes', async () => {
    shop.write({ [PLAN_PATH]: plan });
    await press('I have read the change');
    await press('Approve');
    await showTeam();
    await rowSays('OAuth2 sign-in', 'approved');
    await editor.command('View: Close All Editors');
    await editor.clickRow('Team', 'Start the team', () => editor.tab(/^Plan: /).waitFor({ timeout: 1000 }));
    await press('Start Team');
    await heard('login-dev', 'belongs to infra-dev');
    await rowSays('OAuth2 sign-in', '3/3 done');
    await editContract();
  });
});
