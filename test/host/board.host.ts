// The board in a real extension host, under faults in the files of a stand-in team.
import assert from 'node:assert/strict';
import { spawn, type ChildProcess } from 'node:child_process';
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import * as vscode from 'vscode';
import type { App } from '../../src/extension/app';
import { snapshotTree } from '../../src/io/git/checkpoint';
import { scratchFolder } from '../support/repository';
import { standInTeam } from '../support/stand-in-team';
import { eventually } from '../support/wait';
import { test } from './runner';
import { teamTreeOf } from './team-tree';

const PLAN = '.teamlane/oauth2.team.md';
let app: App;
let lead: ChildProcess;
let team: ReturnType<typeof standInTeam>;

const lines = () => teamTreeOf(app).lines().join('\n');
const see = (pattern: RegExp) => eventually(() => assert.match(lines(), pattern), 15_000);

test('a plan gets diagnostics from the language server before it is saved', async ({ extension, uri }) => {
  app = extension.exports;
  const editor = await vscode.window.showTextDocument(uri(PLAN));
  const at = editor.document.positionAt(editor.document.getText().indexOf('src/pages/login.tsx'));
  await editor.edit((edit) => edit.insert(at, 'src/auth/**, '));
  await eventually(() => assert.ok(vscode.languages.getDiagnostics(uri(PLAN)).some(({ code }) => code === 'overlap')));
  await vscode.commands.executeCommand('workbench.action.revertAndCloseActiveEditor');
});

test('an approval made in a terminal reaches the tree', async ({ teamlane }) => {
  assert.equal(lines(), '');
  await teamlane('approve', PLAN, '--yes');
  await see(/^Start the team/m);
  await see(/^OAuth2 sign-in \| approved/m);
});

test('a task is drawn as it changes, and its markup stays text', async ({ root }) => {
  const env = { ELECTRON_RUN_AS_NODE: '1' };
  lead = spawn(process.execPath, ['-e', 'process.stdin.resume()'], { env });
  team = standInTeam(root, scratchFolder('claude'), lead.pid);
  team.writeTask(1, 'Login Flow');
  await see(/^#1 Task 1 \| pending/m);
  team.writeTask(1, 'Login Flow', { status: 'in_progress', subject: '$(zap)\n[x](command:y)', unknownField: [1] });
  await see(/^#1 \$\(zap\)/m);
  const { tree, nodes } = teamTreeOf(app);
  const { label, tooltip } = tree.getTreeItem(nodes().find(({ task }) => task)!);
  assert.equal(label, '#1 $\u200b(zap) [x]\u200b(command:y)');
  assert.equal(typeof tooltip, 'string');
});

test('half-written files and a stale lock change nothing', async () => {
  const before = lines();
  const config = join(team.teamDir, 'config.json');
  const whole = readFileSync(config, 'utf8');
  writeFileSync(config, whole.slice(0, 20));
  writeFileSync(join(team.tasksDir, '1.json'), '{"id": "1", "subj');
  mkdirSync(join(team.tasksDir, '1.json.lock'));
  team.writeTask(2, 'Login Flow');
  await see(/^#2 Task 2/m);
  assert.deepEqual(lines().match(/^(#1|\w+-dev) .*/gm), before.match(/^(#1|\w+-dev) .*/gm));
  writeFileSync(config, whole);
});

test('a task folder that is deleted and made again is still followed', async () => {
  rmSync(team.tasksDir, { recursive: true });
  await eventually(() => assert.doesNotMatch(lines(), /^#2/m));
  assert.match(lines(), /^Login Flow/m);
  mkdirSync(team.tasksDir);
  team.writeTask(3, 'Login Flow');
  await see(/^#3 Task 3/m);
});

test('nothing is read again while nothing changes', async () => {
  await sleep(500);
  const { facts } = app.projects.all[0]!;
  await sleep(3000);
  assert.ok(app.projects.all[0]!.facts === facts);
});

test('an edit makes a passed verification stale', async ({ write }) => {
  const { store } = team;
  const verification = () => app.projects.all[0]?.board.run?.verification;
  store
    .runJournal(store.requireRun().id)
    .record({ type: 'verified', ok: true, tree: await snapshotTree(store.repository) });
  await eventually(() => assert.equal(verification(), 'passed'));
  await sleep(1500); // past the look that follows each board
  write({ 'notes.txt': 'Later\n' });
  await eventually(() => assert.equal(verification(), 'stale'), 15_000);
});

test('a lead that is killed in mid-turn shows as gone, though no file changed', async () => {
  team.store.team(team.key).record({ type: 'turn', name: 'login-dev', turn: 'busy' });
  await see(/^login-dev \| working/m);
  lead.kill('SIGKILL');
  await see(/^The run was interrupted/m);
  await see(/^login-dev \| gone/m);
});

test('a damaged journal is reported above the last board', async () => {
  const { file } = team.store.runJournal(team.store.requireRun().id);
  writeFileSync(file, readFileSync(file, 'utf8').replace(/.*"lead-attached".*/, 'damage'));
  await see(/^Cannot read the latest state \| .*journal/);
  assert.match(lines(), /^Login Flow/m);
});
