// A new user meets each obstacle to a first team in turn, and is told its cause and its fix.
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { eventually, startEditor, type Editor } from '../support/editor';
import { scratchFolder, scratchRepository } from '../support/repository';

const shop = scratchRepository();
const claudePath = join(scratchFolder('bin'), 'claude');
let editor: Editor;

beforeAll(async () => {
  rmSync(shop.path('.git'), { recursive: true });
  const settings = { 'teamlane.claudePath': claudePath, 'security.workspace.trust.startupPrompt': 'never' };
  editor = await startEditor({ folder: shop.root, workspaceTrust: true, settings });
});
afterAll(() => editor?.stop());

/** A stand-in that only says its version. */
const installClaude = (version: string) => writeFileSync(claudePath, `#!/bin/sh\necho ${version}\n`, { mode: 0o755 });

const told = (message: RegExp) =>
  eventually(async () => expect(await editor.notifications()).toContainEqual(expect.stringMatching(message)));

/** No goal is typed: each obstacle is noticed before one is asked for. */
async function newTeam(message: RegExp) {
  await editor.command('Teamlane: New Team…');
  await told(message);
}

test('an untrusted workspace', async () => {
  await editor.command('Teamlane: Focus on Team View');
  await newTeam(/needs a trusted workspace.*Manage Workspace Trust/);
  await editor.page.locator('.welcome-view').getByRole('button', { name: 'Manage Workspace Trust' }).click();
  await editor.page
    .getByRole('button', { name: /^Trust/ })
    .first()
    .click();
  await editor.page.getByText('this folder is not in one').waitFor();
  await editor.page.keyboard.press('Escape');
});

test('a folder without git', () => newTeam(/not in a git repository. Run "git init"/));

test('a repository without commits', async () => {
  installClaude('99.0.0');
  shop.git('init', '-q');
  await editor.page.getByText('Or make the plan yourself').waitFor();
  await newTeam(/no commits?.*commit/);
  shop.git('-c', 'user.name=Test', '-c', 'user.email=test@example.com', 'commit', '--allow-empty', '-m', 'Start');
});

test('Claude Code missing or too old', async () => {
  // The editor shows at most three toasts in quick succession, and only lists the next.
  await editor.command('Notifications: Show Notifications');
  rmSync(claudePath);
  await newTeam(/Claude Code was not found.*Install it/);
  installClaude('1.0.0');
  await newTeam(/1\.0\.0 is too old.*claude update/);
});

test('the goal of a failed launch is not lost', async () => {
  installClaude('99.0.0');
  await editor.command('Teamlane: New Team…');
  await editor.page.locator('.quick-input-widget', { hasText: 'Describe the goal' }).waitFor();
  installClaude('1.0.1');
  await editor.answer('Build a cart', 'Describe the goal');
  await told(/1\.0\.1 is too old/);
  installClaude('99.0.0');
  await editor.command('Teamlane: New Team…');
  const box = editor.page.locator('.quick-input-box input');
  await eventually(async () => expect(await box.inputValue()).toBe('Build a cart'));
});
