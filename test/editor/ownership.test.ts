// From CODEOWNERS, through an imported plan, to the lanes of an approved one.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { OWNER_COLORS } from '../../src/core/board/palette';
import { eventually, startEditor, type Editor } from '../support/editor';
import { scratchFolder, scratchRepository } from '../support/repository';
import { SHOP } from '../support/team';

const TABLE = '# Cart\n\n| Teammate | Owns |\n|---|---|\n| api | src/api/** |\n| web | src/web/** |\n\nAdd paging.\n';
const PLAN_FILE = '.teamlane/cart.team.md';
const shop = scratchRepository({ ...SHOP, '.github/CODEOWNERS': '*.md @shop/docs @shop/legal\n', 'split.md': TABLE });
const claudePath = join(scratchFolder('bin'), 'claude');
let editor: Editor;

beforeAll(async () => {
  // A stand-in for Claude Code, which notes how it was started.
  writeFileSync(claudePath, '#!/bin/sh\nprintf "%s\\n" "$TEAMLANE_MODEL" "$@" > "$0.log"\n', { mode: 0o755 });
  const settings = {
    'teamlane.claudePath': claudePath,
    'teamlane.displayMode': 'tmux',
    'teamlane.defaultModel': 'haiku',
  };
  editor = await startEditor({ folder: shop.root, settings });
});
afterAll(() => editor?.stop());

const rgb = (hex: string) => `rgb(${[1, 3, 5].map((at) => parseInt(hex.slice(at, at + 2), 16)).join(', ')})`;
const [FIRST, SECOND] = OWNER_COLORS.map(({ light }) => rgb(light));
const see = (name: string, look: object) =>
  eventually(async () => expect(await editor.explorerItem(name)).toMatchObject(look));

test('with no plan, files show their CODEOWNERS, and follow its edits', async () => {
  await see('README.md', { badge: 'DO', color: FIRST, tooltip: expect.stringContaining('@shop/docs and @shop/legal') });
  shop.write({ '.github/CODEOWNERS': '/src/ @shop/core\n' });
  await see('src', { badge: 'CO' });
  await see('README.md', { badge: '' });
});

test('a table is imported as a plan, and the Explorer assigns a file to one of its streams', async () => {
  await editor.openFile('split.md');
  await editor.command('Teamlane: Import Plan…');
  await editor.pick('This file');
  await editor.tab('cart.team.md').waitFor();
  await editor.answerNotification('Words on line 8 were not understood', 'OK');
  await editor.page.locator('.codelens-decoration', { hasText: /2\sfiles/ }).waitFor();

  await editor.page.locator('.explorer-folders-view .label-name', { hasText: 'README.md' }).click({ button: 'right' });
  const entry = editor.page.locator('.monaco-menu .action-label', { hasText: 'Assign to Stream…' });
  await eventually(async () => {
    await entry.click({ timeout: 2000 });
    await entry.waitFor({ state: 'detached', timeout: 1000 });
  });
  await editor.pick(/^web$/i);
  await eventually(() =>
    expect(shop.teamlane('who', '--plan', PLAN_FILE, 'README.md').stdout).toBe('README.md\tweb\n'),
  );
});

test("approval colours files, folders and tabs, over git's colours", async () => {
  shop.write({ 'README.md': 'Changed\n' });
  expect(shop.teamlane('approve', PLAN_FILE, '--yes').status).toBe(0);
  await see('README.md', { badge: 'WE, M', color: SECOND, tooltip: expect.stringContaining('Owned by web') });
  await editor.openFile('src/api/check.js');
  await see('api', { badge: 'AP', color: FIRST });
  await see('src', { badge: '' });
  expect(await editor.tabItem('check.js')).toMatchObject({ badge: 'AP', color: FIRST });
  expect(await editor.statusBar()).toEqual(expect.arrayContaining(['api', expect.stringContaining('Not protected')]));
});

test('the legend names each badge, and one toggle gives git its colours back', async () => {
  await editor.clickStatusBar('api');
  await eventually(async () =>
    expect(await editor.choices()).toEqual([expect.stringMatching(/^AP\s+api/), expect.stringMatching(/^WE\s+web/)]),
  );
  await editor.page.keyboard.press('Escape');
  await editor.command('Teamlane: Toggle Owner Colors');
  await see('README.md', { badge: 'M' });
  await editor.command('Teamlane: Toggle Owner Colors');
  await see('README.md', { badge: 'WE, M', color: SECOND });
});

test("Start Team launches the lead with the plan's brief, and as the settings say", async () => {
  await editor.command('Teamlane: Start Team');
  await eventually(() =>
    expect(readFileSync(`${claudePath}.log`, 'utf8')).toMatch(/^haiku\n.*Cart.*"teammateMode":"tmux"/s),
  );
});

test('the end of the run takes its colours away, and a next plan is drafted from the repository', async () => {
  expect(shop.teamlane('finish', '--abandon').status).toBe(0);
  await see('README.md', { badge: 'M' });
  await editor.command('Teamlane: Draft Plan…');
  await editor.answer('Gift cards', 'Describe the goal');
  await editor.pick('By directory');
  await editor.pick('2 teammates');
  await editor.tab('gift-cards.team.md').waitFor();
  expect(shop.read('.teamlane/gift-cards.team.md')).toContain('### Stream 2');
});
