// The board, as the sidebar watches it, while real Claude Code asks for permission. Only the model is scripted.
import { expect, onTestFinished, test, vi } from 'vitest';
import { BoardWatch } from '../../src/actions/board/watch';
import type { Board } from '../../src/core/board/board';
import { requireRepository } from '../../src/io/git/repository';
import { Store } from '../../src/io/journal/store';
import { bash, spawn, startTeam } from '../support/team';

test.each(['in-process', 'tmux'] as const)(
  'a prompt is cleared while its command still runs, with %s teammates',
  async (mode) => {
    const team = await startTeam({
      mode,
      settings: { permissions: { defaultMode: 'acceptEdits' } },
      scripts: { lead: [spawn('web')], web: [bash('node -e "setTimeout(() => {}, 100000)"')] },
    });
    onTestFinished(team.stop);
    vi.stubEnv('CLAUDE_CONFIG_DIR', team.configDir);
    let board: Board | undefined;
    const watch = new BoardWatch(new Store(requireRepository(team.shop.root)), {
      onBoard: (latest) => (board = latest),
      onError: (error) => expect.unreachable(String(error)),
    });
    onTestFinished(() => watch.dispose());
    watch.refresh();
    const web = () => board?.teams[0]?.members.find(({ name }) => name === 'web')?.state;
    await team.until('the prompt', () => team.screen().includes('Do you want to proceed?') && web() === 'permission');
    await team.until('the answer', () => (team.press('Enter'), web() === 'working'));
    expect(team.agent('web').done()).toBe(false);
    expect(board?.needsYou).toEqual([]);
  },
);
