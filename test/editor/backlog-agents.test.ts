// A backlog from the sidebar: real Claude Code coordinates and builds, and real Codex reviews. Their models are scripted.
import { afterAll, expect, test } from 'vitest';
import { startEnvironment } from '../support/claude';
import { eventually, startEditor } from '../support/editor';
import { call, say } from '../support/model';
import { scratchRepository } from '../support/repository';
import { startVendor } from '../support/vendors';

const VIEW = 'Fan-outs and Backlogs';
const TITLE = 'Totals are off by a cent when a cart has several lines';

const assign = (step: string, worker: string) =>
  say(`Step: ${step}\nWorker: ${worker}\nDo: Mind the cents.\nRead: total.js\nDone when: it adds up\nWhy: sums`);

/** After the picture of a failure has been taken. */
const stops: (() => unknown)[] = [];
afterAll(() => Promise.all(stops.map((stop) => stop())));

test('an issue is approved, built by one vendor, reviewed by another and merged', async () => {
  const codex = await startVendor('codex', [{ say: 'The cents add up.\nVerdict: approve' }]);
  stops.push(codex.stop);
  let letBuild = (): void => {};
  const mayBuild = new Promise<void>((resolve) => (letBuild = resolve));
  const claude = await startEnvironment({
    identify: ({ body }) => (JSON.stringify(body.messages).includes('You coordinate issue') ? 'coordinator' : 'author'),
    scripts: {
      coordinator: [assign('build', 'sonnet'), assign('review', 'codex')],
      author: [
        () => mayBuild.then(() => call('Write', { file_path: 'total.js', content: 'rounded\n' })),
        say('Rounded each line.'),
      ],
    },
  });
  stops.push(claude.stop);
  const shop = scratchRepository({
    '.teamlane/cents.team.md': `## Backlog: Cents
Check: grep -q rounded total.js

### Worker: sonnet
Tool: claude

### Worker: codex
Tool: acp
Command: ${codex.command}

### Issue CART-1: ${TITLE}
Files: total.js
`,
  });
  const editor = await startEditor({ folder: shop.root, env: { ...claude.env, ...codex.env, PATH: claude.env.PATH } });
  stops.push(editor.stop);

  await editor.command('View: Show Teamlane');
  await editor.openFile('.teamlane/cents.team.md');
  await editor.command('Teamlane: Review Plan');
  const panel = await editor.webviewTitled('Plan: Cents');
  await panel.getByRole('button', { name: 'Approve', exact: true }).click();
  await editor.inlineAction(VIEW, 'Cents', 'Run Plan');

  const working = { label: 'CART-1', description: `build by sonnet · ${TITLE}` };
  await eventually(async () => expect(await editor.treeRows(VIEW)).toContainEqual(expect.objectContaining(working)));
  letBuild();
  await editor.answerNotification(`In review: CART-1 ${TITLE}`, 'Show Hand-off');
  await editor.page.locator('.view-line', { hasText: 'Approved by codex: The cents add up.' }).first().waitFor();
  expect(claude.agent('author').shown()).toContain('Mind the cents.');
  expect(codex.requests[0]?.body).toContain('+rounded');

  await editor.inlineAction(VIEW, `CART-1 ${TITLE}`, 'Merge…');
  expect(await editor.dialogText()).toContain('Written by sonnet: Rounded each line.');
  await editor.answerDialog('Merge');
  await eventually(() => expect(shop.read('total.js')).toBe('rounded\n'));
  await eventually(async () => expect(await editor.treeRows(VIEW)).toEqual([]));
});
