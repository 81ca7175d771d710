// The editor's own settings, with real Claude Code in its terminal. Only the model is scripted.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { startEnvironment, type ClaudeEnvironment } from '../support/claude';
import { eventually, startEditor, type Editor } from '../support/editor';
import { call } from '../support/model';
import { scratchRepository } from '../support/repository';
import { PLAN, PLAN_PATH, SHOP, spawn, tool } from '../support/team';

const shop = scratchRepository({ ...SHOP, [PLAN_PATH]: PLAN });
const scripts = {
  lead: [spawn('api')],
  api: [
    call('Write', { file_path: shop.path('src/web/index.js'), content: '' }),
    tool('request_file', { path: 'src/web/index.js', reason: 'For the total.' }),
  ],
};
let claude: ClaudeEnvironment;
let editor: Editor;

beforeAll(async () => {
  claude = await startEnvironment({ cwd: shop.root, scripts, mode: 'in-process' });
  const settings = { 'teamlane.displayMode': 'tmux', 'teamlane.defaultModel': 'haiku' };
  editor = await startEditor({ folder: shop.root, env: claude.env, settings });
});
afterAll(async () => {
  await editor?.stop();
  claude?.stop();
});

test('the display mode and the default model reach a teammate, who is guarded in its pane', async () => {
  expect(shop.teamlane('approve', '--yes').status).toBe(0);
  await editor.command('Teamlane: Start Team');
  const api = claude.agent('api');
  expect(await claude.until('the write to be answered', () => api.calls[0]?.result)).toContain('web');
  expect(shop.read('src/web/index.js')).toBe('// web\n');
  expect(api.requests[0].body.model).toContain('haiku');
  const { teams } = shop.run(['status', '--json'], { env: { CLAUDE_CONFIG_DIR: claude.configDir } }).json();
  expect(teams[0].members.find(({ name }) => name === 'api').pane).toBeTruthy();
});

test('Stop Notifying turns the setting off, and the request still needs the person', async () => {
  await editor.answerNotification('api asks for src/web/index.js', 'Stop Notifying');
  await eventually(() =>
    expect(readFileSync(join(editor.logs, '../User/settings.json'), 'utf8')).toMatch(
      /"teamlane.notifications": ?false/,
    ),
  );
  await editor.command('Teamlane: Focus on Team View');
  await editor.treeRow('Team', 'api asks for index.js').waitFor();
});
