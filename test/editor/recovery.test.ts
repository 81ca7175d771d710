import { readFileSync } from 'node:fs';
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { auditAfterCall } from '../../src/actions/audit/after-call';
import { auditFile } from '../../src/actions/audit/logs';
import { requestContractChange } from '../../src/actions/run/requests';
import { cartPlan, cartRepository, CONTRACT, CONTRACT_TEXT, ledRun, PLAN_FILE } from '../support/approved-run';
import { eventually, startEditor, type Editor } from '../support/editor';

const API = 'src/api/cart.ts';

let editor: Editor;
let team: Awaited<ReturnType<typeof ledRun>>;

beforeAll(async () => {
  team = await ledRun(cartRepository({ [PLAN_FILE]: cartPlan({ plan: 'node -v' }) }));
  editor = await startEditor({ folder: team.shop.root, settings: { 'typescript.validate.enable': false } });
  await editor.command('Teamlane: Focus on Team View');
});
afterEach(() => editor.page.keyboard.press('Escape'));
afterAll(() => editor?.stop());

const ours = async () => (await editor.problems()).filter(({ source }) => source.includes('Teamlane'));
const shows = (...problems: object[]) => eventually(async () => expect(await ours()).toMatchObject(problems));
const hasTab = (title: string) => editor.tab(new RegExp(title)).first().waitFor();

async function typeAtTop(path: string, text: string) {
  await editor.command('View: Close All Editors');
  await editor.openFile(path);
  await editor.page.keyboard.press('Control+Home');
  await editor.page.keyboard.insertText(text);
}

async function quickFix(title: string) {
  const fix = editor.page.locator('.action-widget .monaco-list-row', { hasText: title }).first();
  await editor.page.locator('.monaco-editor .view-lines').first().click();
  await editor.page.keyboard.press('Control+Home');
  await eventually(async () => {
    await editor.page.keyboard.press('Control+.');
    await fix.waitFor({ timeout: 2000 });
  });
  // The menu ignores the pointer until it has moved.
  await fix.hover({ force: true });
  await fix.click({ force: true });
}

test('an unsaved change to a locked contract is marked, and can be restored or approved', async () => {
  await typeAtTop(CONTRACT, 'void 0;\n');
  await shows({ message: expect.stringContaining('api-dev relies on it'), position: '[Ln 1, Col 1]' });
  await quickFix('Restore');
  await hasTab('locked ↔ now');
  await editor.dialogText();
  await editor.answerDialog('Restore');
  await shows();
  expect(team.shop.read(CONTRACT)).toBe(CONTRACT_TEXT);

  await typeAtTop(CONTRACT, 'void 1;\n');
  await shows({ severity: 'warning' });
  await quickFix('Request approval');
  await editor.answer('It needs a note');
  await eventually(() => expect(team.store.requireRun().requests.get('1')?.proposed).toBe(`void 1;\n${CONTRACT_TEXT}`));
  await editor.contextMenu('Team', /the person asks/, 'Show Proposed Change');
  await hasTab('proposed by the person');
  await editor.command('Teamlane: Approve Contract as It Is');
  await editor.pick(CONTRACT);
  await shows();
  expect(team.shop.read(CONTRACT)).toBe(`void 1;\n${CONTRACT_TEXT}`);
});

test("a teammate's proposed text opens in the diff editor", async () => {
  await requestContractChange(team.store, 'ui-dev', CONTRACT, 'Needs items', 'export type Items = [];\n');
  await editor.treeRow('Team', /ui-dev asks to change/).click();
  await hasTab('proposed by ui-dev');
  await editor.page.locator('.editor.modified .view-line', { hasText: 'Items' }).waitFor();
});

test("a command's stray write is listed, shown and restored, and the person's save meanwhile is not", async () => {
  const end = await team.begin('ui-dev', undefined, `node fix.js ${API}`);
  await typeAtTop('docs/cart.md', 'Mine\n');
  await editor.page.keyboard.press('Control+s');
  await eventually(() => expect(team.shop.read('docs/cart.md')).toContain('Mine'));
  const saves = auditFile(team.store, team.store.requireRun(), 'person');
  await eventually(() => expect(readFileSync(saves, 'utf8')).toContain('docs/cart.md'));
  team.shop.write({ [API]: '// junk\n' });
  await end();
  await auditAfterCall(team.store);
  await shows({ file: 'cart.ts', message: 'It is in the lane of api-dev, and ui-dev changed it.' });

  await editor.treeRow('Team', 'cart.ts was changed').click();
  await hasTab('before ↔ now');
  await editor.page.locator('.editor.modified .view-line', { hasText: 'junk' }).waitFor();
  await editor.inlineAction('Team', 'cart.ts was changed', 'Restore…');
  await editor.dialogText();
  await editor.answerDialog('Restore');
  await shows();
  expect(team.shop.read(API)).toContain('export const carts');
});

test("a stream's changes open as diffs, and the run can be verified", async () => {
  await team.command('ui-dev', { 'src/ui/cart.ts': 'export const view = 2;\n', 'src/ui/list.ts': 'export {};\n' });
  await editor.command('Teamlane: Show Changes');
  await editor.pick('UI');
  await hasTab('Changes of UI');
  await editor.command('Teamlane: Verify Run');
  await eventually(async () => expect((await editor.notifications()).join()).toContain('Passing so far'));
});

test('a lane goes back to the checkpoint that the person picks', async () => {
  await editor.contextMenu('Team', 'UI', 'Restore Lane…');
  await editor.pick('Approved');
  await editor.answerDialog('Restore');
  await eventually(() => expect(team.shop.git('status', '--porcelain', 'src/ui')).toBe(''));
});
