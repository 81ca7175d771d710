import type { Commands, Contribution } from '../contribution';
import { onRows } from '../sidebar/menus';

export const TALK_VIEW = 'teamlane.conversation';

/** Nobody can write to the workers of a fan-out or backlog, so there it would only take their room. */
const HAS_USE = 'teamlane.hasTeam || !teamlane.hasDispatch';

export const COMMANDS = {
  showConversation: {
    title: 'Show Conversation',
    icon: 'comment-discussion',
    palette: 'teamlane.hasTeam',
    menus: onRows('member.*|stream.*|team', '1_look@0'),
  },
  sendSelection: {
    title: 'Send Selection to Its Owner',
    palette: 'editorHasSelection && teamlane.hasTeam',
    menus: [
      {
        menu: 'editor/context',
        when: 'editorHasSelection && resourceScheme == file && teamlane.hasTeam',
        group: 'teamlane@1',
      },
    ],
  },
} satisfies Commands;

export const CONTRIBUTION: Contribution = {
  commands: COMMANDS,
  views: [
    {
      order: 20,
      id: TALK_VIEW,
      type: 'webview',
      name: 'Talk',
      icon: '$(comment-discussion)',
      initialSize: 2,
      when: HAS_USE,
    },
  ],
};
