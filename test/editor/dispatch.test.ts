// Fan-outs and a backlog in real VS Code. The workers are shell scripts, not models.
import { afterAll, beforeAll, expect, test } from 'vitest';
import { eventually, startEditor, type Editor } from '../support/editor';
import { approvedFanOut, legacyFiles, PLAN, scriptWorker } from '../support/fan-out';

const VIEW = 'Fan-outs and Backlogs';
const LINK = '[x](command:workbench.action.quit) $(bug)';

const shop = approvedFanOut({
  files: { ...legacyFiles('abcde'), 'cart.js': 'export const total = 0;\n' },
  fields: { Pilot: 3, 'At once': 1, 'Unit check': 'grep -q new {files} || { echo still old; exit 1; }' },
  script: `case "$TEAMLANE_WORKER:$TEAMLANE_STEP:$TEAMLANE_ISSUE:$file" in
    *:review:*) echo "Reads well."; echo "Verdict: approve";;
    *:build:B:*) case $brief in *Euros*) echo euros > B.txt; echo cents > C.txt;; *) echo 'Blocked: Which currency? ${LINK}';; esac;;
    *:build:S:*) sleep 600;;
    *:build:*) echo "$brief" > "$NOTES/brief"; echo done > "$TEAMLANE_ISSUE.txt"; echo "Wrote it. ${'And then some more. '.repeat(12)}";;
    *:cart.js) echo "export const total = 'new by $TEAMLANE_WORKER';" > cart.js;;
    */b.py) [ -e "$NOTES/mended" ] && port || echo wrong > "$file";;
    */e.py) until [ -e "$NOTES/go" ]; do sleep 0.2; done; port;;
    *) port;;
  esac`,
});
let editor: Editor;

const approve = (name: string, text: string) => {
  shop.write({ [`.teamlane/${name}.team.md`]: text });
  expect(shop.teamlane('approve', `.teamlane/${name}.team.md`, '--yes')).toMatchObject({ status: 0 });
};
const approveAttempts = (title: string) => {
  const name = title.toLowerCase();
  const fields = `Each: cart.js\nBrief: Total it.\nUnit check: grep -q new {files}\nAttempts: 2\nBranch: ${name}`;
  approve(name, `## Fan-out: ${title}\n\n${fields}\n\n${scriptWorker('ann')}${scriptWorker('bob')}`);
};
const approveBacklog = (title: string, issues: string[]) => {
  const workers = ['ann', 'bob'].map((name) => `${scriptWorker(name).replace(' {files}', '').trim()}\nVendor: ${name}`);
  approve(title.replace(' ', '-'), [`## Backlog: ${title}\n\nCheck: true`, ...workers, ...issues].join('\n\n'));
};
const rows = async (view = VIEW) => (await editor.treeRows(view)).map((row) => `${row.label} | ${row.description}`);
const lists = (row: string, view = VIEW) =>
  eventually(async () => expect((await rows(view)).join('\n')).toContain(row));
/** A link above the open report. The editor fetches them only while it has the focus. */
const link = async (title: string) => {
  await editor.page.locator('.editor-instance .view-lines').click();
  return editor.page.locator('.codelens-decoration').getByRole('button', { name: title });
};
const reads = (text: string) => editor.page.locator('.editor-instance .view-line', { hasText: text }).first().waitFor();

beforeAll(async () => {
  editor = await startEditor({ folder: shop.root, env: shop.env });
  await editor.command('View: Show Teamlane');
});
afterAll(() => editor?.stop());

test('a pilot runs in a terminal, and waits with its diffs and failures', async () => {
  await editor.inlineAction(VIEW, 'Python 3', 'Run Plan');
  await editor.answerNotification('The pilot is done: Python 3. 2 accepted, 1 failed', 'Show Result');
  await reads('still old');
  await lists('The pilot is done', 'Team');
  await (await link('Go On')).waitFor();
  await (await link('Retry Failed Units')).waitFor();
  await (await link('Show Changes')).click();
  await editor.tab(/ported.*2 files/).waitFor();
  expect(await editor.tabTitles()).toContain('Python 3.txt');
  expect(await editor.page.locator('.pane-header .title').allTextContents()).not.toContain('Talk');
  await editor.treeRow(VIEW, 'a.py').click();
  await editor.tab(/legacy\/a.py by w/).waitFor();
  await reads('new');
  expect(shop.calls()).not.toContain('legacy/d.py');
});

test("the plan's panel does not offer to run a pilot that is done", async () => {
  await editor.openFile(PLAN);
  await editor.command('Teamlane: Review Plan');
  const panel = await editor.webviewTitled('Plan: Python 3');
  await panel.getByText('It waits for your decision').waitFor();
  expect(await panel.getByRole('button', { name: 'Run Plan' }).count()).toBe(0);
});

test('a unit is found by its name, and the failed are tried again', async () => {
  await editor.command('View: Close All Editors');
  await editor.contextMenu(VIEW, 'Python 3', 'Find Unit…');
  await editor.pick('legacy/b.py');
  await editor.tab(/b\.py/).waitFor();
  await reads('still old');
  await (await link('Show Changes')).click();
  await reads('wrong');
  await editor.contextMenu(VIEW, 'Python 3', 'Retry Failed Units');
  await eventually(() => expect(shop.calls().filter((file) => file === 'legacy/b.py')).toHaveLength(4));
  await lists('Pilot | 2 accepted, 1 failed');
});

test('it goes on, is stopped, ends with a reload, and is run to its end', async () => {
  const approved = shop.read(PLAN);
  shop.write({ [PLAN]: approved.replace('Port', 'Move') });
  await editor.inlineAction(VIEW, 'Pilot', 'Go On');
  await editor.answerDialog('Run Approved Text');
  shop.write({ [PLAN]: approved });
  await lists('e.py | legacy · w');
  await lists('4/5 · running\n▰▰▰▰▰▰▱▱');
  await editor.page.locator('.pane .monaco-progress-container.active').waitFor();
  await editor.inlineAction(VIEW, 'Python 3', 'Stop Plan');
  await lists('4/5 · not running');
  await editor.inlineAction(VIEW, 'Python 3', 'Run Plan');
  await lists('e.py | legacy · w');
  await editor.reload();
  await lists('4/5 · not running');
  shop.writeNotes({ go: '' });
  await editor.inlineAction('Team', 'Not running: Python 3', 'Run Plan');
  await eventually(async () => expect(await rows()).toEqual([]));
  expect(shop.merged()).toHaveLength(4);
});

test('the news of its end offers to retry what failed', async () => {
  await eventually(() => expect(shop.teamlane('units', PLAN, '--json').json().running).toBe(false));
  shop.writeNotes({ mended: '' });
  await editor.answerNotification('Python 3 is on branch ported: 4 accepted, 1 failed', 'Retry Failed Units');
  await editor.answerNotification('Python 3 is on branch ported: 5 accepted', 'Show Report');
  await reads('5 units: 5 accepted');
  expect(shop.merged()).toHaveLength(5);
  await (await link('Show Changes')).click();
  await editor.tab(/ported.*5 files/).waitFor();
  await editor.command('View: Close All Editors');
});

test('attempts are compared side by side, and the pick is merged', async () => {
  approveAttempts('Totals');
  await editor.inlineAction(VIEW, 'Totals', 'Run Plan');
  await lists('Totals | 1/1 · waits for you');
  await editor.answerNotification('Pick an attempt: Totals', 'Compare');
  await reads('new by ann');
  await reads('new by bob');
  const second = editor.page.locator('.editor-group-container', { hasText: '2: bob' });
  await second.getByRole('button', { name: 'Pick' }).click();
  await eventually(() => expect(shop.git('show', 'totals:cart.js')).toContain('new by bob'));
  expect((await editor.tabTitles()).join()).not.toContain('bob');
});

test('picking no attempt fails the unit', async () => {
  approveAttempts('Sums');
  await editor.inlineAction(VIEW, 'Sums', 'Run Plan');
  await lists('Sums | 1/1 · waits for you');
  await editor.contextMenu(VIEW, 'cart.js', 'Pick None…');
  await editor.answerDialog('Pick None');
  await editor.answerNotification('Sums is on branch sums', 'Show Report');
  await reads('You picked no attempt.');
  expect(shop.git('diff', 'main', 'sums')).toBe('');
});

test('a fan-out that has ended is found in the history', async () => {
  await editor.command('View: Close All Editors');
  await editor.page.locator('.welcome-view .monaco-link', { hasText: 'history' }).click();
  await editor.pick('Sums');
  await eventually(async () => expect(await editor.choices()).toContain('Retry Failed Units'));
  await editor.pick('Show Report');
  await reads('You picked no attempt.');
});

test("a backlog's issues are read, answered and merged", async () => {
  approveBacklog('Night shift', [
    '### Issue A: Round each line\nFiles: A.txt',
    `### Issue B: Prices\nFiles: B.txt, C.txt\nPriority: urgent`,
  ]);
  await editor.inlineAction(VIEW, 'Night shift', 'Run Plan');
  await lists('In review: A Round each line', 'Team');
  await lists('0/2 · not running');
  await eventually(async () => expect((await editor.notifications()).join().replaceAll('\u200b', '')).toContain(LINK));
  await editor.treeRow(VIEW, 'A Round each line').click();
  await reads('Hand-off report');
  await editor.command('Notifications: Clear All Notifications');

  await (await link('Merge…')).click();
  expect(await editor.dialogText()).toContain('Approved by');
  await editor.answerDialog('Merge');
  await eventually(() => expect(shop.read('A.txt')).toBe('done\n'));

  await lists('Merged | 1');
  await editor.inlineAction(VIEW, 'B Prices', 'Resume…');
  const question = editor.page.locator('.quick-input-message', { hasText: 'Which currency?' });
  await question.waitFor();
  expect(await question.locator('a').count()).toBe(0);
  await editor.page.keyboard.press('Escape');
  await editor.contextMenu(VIEW, 'B Prices', 'Take');
  await lists('Taken | 1');
  await editor.page.getByRole('button', { name: 'Open in New Window' }).waitFor();
  expect(shop.git('-C', `${shop.root}.worktrees/B`, 'branch', '--show-current')).toBe('agent/B');
  await editor.command('Notifications: Clear All Notifications');
  await editor.inlineAction(VIEW, 'B Prices', 'Comment…');
  await editor.answer('Asking finance.');
  await editor.treeRow(VIEW, 'B Prices').click();
  await reads('Asking finance.');
  await editor.inlineAction(VIEW, 'B Prices', 'Resume…');
  await editor.answer('Euros.');
  await editor.answerNotification('Work is ready', 'Run Plan');
  await lists('In review: B Prices', 'Team');
  await lists('In review | 1');
  await lists('1/2 · not running');
  await editor.inlineAction(VIEW, 'B Prices', 'Show Changes');
  await editor.tab(/B against main/).waitFor();
  await reads('cents');
  await editor.contextMenu(VIEW, 'B Prices', 'Cancel Issue…');
  await editor.answerDialog('Cancel Issue');
  await eventually(async () => expect(await rows()).toEqual([]));
});

test('an issue is sent back, merged unreviewed, stopped or finished', async () => {
  approveBacklog('Day shift', ['### Issue R: Rates\nFiles: R.txt', '### Issue S: Slow\nFiles: S.txt']);
  await editor.inlineAction(VIEW, 'Day shift', 'Run Plan');
  await lists('In review | 1');
  await lists('S | build by');
  await editor.command('Notifications: Clear All Notifications');
  await editor.contextMenu(VIEW, 'R Rates', 'Send Back…');
  await editor.answer('Round down.');
  await eventually(() => expect(shop.note('brief')).toContain('Round down.'));
  // Its worker writes the same again, which is no change.
  await lists('Blocked | 1');

  await editor.inlineAction(VIEW, 'S', 'Stop');
  await lists('S Slow | You stopped it');
  await lists('0/2 · not running');
  await editor.command('Notifications: Clear All Notifications');
  await editor.contextMenu(VIEW, 'R Rates', 'Merge…');
  expect(await editor.dialogText()).toContain('It has not passed its review');
  await editor.answerDialog('Merge Unreviewed');
  await lists('Merged | 1');
  expect(shop.read('R.txt')).toBe('done\n');
  await editor.contextMenu(VIEW, 'S Slow', 'Finish Without Merging…');
  await editor.answerDialog('Finish Issue');
  await eventually(async () => expect(await rows()).toEqual([]));
  expect(shop.teamlane('backlog', 'show', 'S', '--json').json().state).toBe('finished');
});

test('the approval panel runs a plan, and End stops its workers for good', async () => {
  const worker = '### Worker: slow\nTool: command\nCommand: sleep 600';
  approve('slow', `## Fan-out: Slow\n\nEach: cart.js\nBrief: Wait.\nUnit check: false\n\n${worker}`);
  await editor.command('View: Close All Editors');
  await editor.openFile('.teamlane/slow.team.md');
  await editor.command('Teamlane: Review Plan');
  const panel = await editor.webviewTitled('Plan: Slow');
  await panel.getByRole('button', { name: 'Run Plan' }).click();
  await lists('cart.js | slow');
  await panel.getByText('Approved, and running.').waitFor();
  expect(await panel.getByRole('button', { name: 'Run Plan' }).count()).toBe(0);
  await editor.command('Teamlane: End Plan…');
  await editor.answerDialog('End');
  await eventually(async () => expect(await rows()).toEqual([]));
  await eventually(() => expect(shop.leftovers()).toEqual([expect.stringContaining('.worktrees/B')]));
});
