// npm run screenshots: plays the demo, and takes the README's pictures.
import { join } from 'node:path';
import { eventually, ourVsix, startEditor } from '../test/support/editor';
import { PROJECT } from '../test/support/repository';
import { prepareDemo } from './demo/demo';
import { build } from './package';

const SETTINGS = {
  'editor.minimap.enabled': false,
  'editor.wordWrap': 'on',
  'zenMode.centerLayout': false,
  'zenMode.fullScreen': false,
};
const picture = (name: string) => join(PROJECT, `media/screenshots/${name}.png`);

async function main(): Promise<void> {
  await build();
  // No hand-off is let through, so the team stays at work.
  const { guide, stopWith, ...demo } = await prepareDemo(async (_, { tool }) => {
    if (tool.endsWith('hand_off')) await new Promise(() => {});
  });
  const editor = await startEditor({
    ...demo,
    settings: { ...demo.settings, ...SETTINGS },
    vsix: [await ourVsix(), guide],
    theme: 'dark',
  });
  try {
    const panel = await editor.webviewTitled('Plan: OAuth2 sign-in');
    const approve = panel.getByRole('button', { name: 'Approve' });
    const toggleTheRest = () => editor.command('View: Toggle Zen Mode');
    await toggleTheRest();
    await approve.click({ trial: true });
    await editor.screenshot(picture('approval'));
    await toggleTheRest();

    await approve.click();
    await editor.command('View: Close All Editors');
    await eventually(async () => {
      if (!(await editor.terminalText()).includes('Noted.')) throw new Error('The team has not settled.');
    });
    for (const path of ['pages/register.tsx', 'auth/session.js', 'api/login/callback.js']) {
      await editor.openFile(`src/${path}`);
    }
    await editor.page.locator('.statusbar-item', { hasText: 'login-dev' }).waitFor();
    await editor.screenshot(picture('team'));
  } finally {
    await stopWith(editor);
  }
}

void main();
