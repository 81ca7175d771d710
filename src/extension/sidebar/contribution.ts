import type { Commands, Contribution } from '../contribution';
import { onRows } from './menus';
import { WALKTHROUGH, WELCOME } from './welcome';

const inTitle = (when: string, group: string): { menu: string; when: string; group: string } => ({
  menu: 'view/title',
  when: `view == teamlane.team && ${when}`,
  group,
});

const BY_STREAM = 'teamlane.hasRun && config.teamlane.groupBy == stream';
const BY_OWNER = 'teamlane.hasRun && config.teamlane.groupBy == owner';

export const VIEW_COMMANDS = {
  groupByOwner: {
    title: 'Group by Owner',
    icon: 'organization',
    palette: BY_STREAM,
    menus: [inTitle(BY_STREAM, 'navigation@5')],
  },
  groupByStream: {
    title: 'Group by Stream',
    icon: 'list-tree',
    palette: BY_OWNER,
    menus: [inTitle(BY_OWNER, 'navigation@5')],
  },
  showCheck: {
    title: 'Show Check Output',
    icon: 'output',
    palette: 'teamlane.hasRun',
    menus: [...onRows('need.check', 'inline@1'), ...onRows('stream.*|need.check', '1_look@2')],
  },
  showActivity: { title: 'Show Activity', icon: 'history', palette: false, menus: onRows('member.*', '1_look@1') },
  openFile: { title: 'Open File', palette: false },
  getStarted: { title: 'Get Started', menus: [inTitle('true', '9_help@1')] },
  showLog: { title: 'Show Log', menus: [inTitle('true', '9_help@2')] },
} satisfies Commands;

export const REQUEST_COMMANDS = {
  answerRequest: { title: 'Answer Request…', palette: 'teamlane.hasRequest' },
  grantRequest: {
    title: 'Grant',
    icon: 'check',
    palette: false,
    menus: onRows('need.request', 'inline@1', '2_decide@1'),
  },
  refuseRequest: {
    title: 'Refuse…',
    icon: 'close',
    palette: false,
    menus: onRows('need.request', 'inline@2', '2_decide@2'),
  },
  handRequest: {
    title: 'Hand to the Owner',
    icon: 'arrow-right',
    palette: false,
    menus: onRows('need.request', 'inline@3', '2_decide@3'),
  },
  revokeGrant: {
    title: 'Revoke Grant',
    icon: 'discard',
    palette: false,
    menus: onRows('grant|contract.open', 'inline@1', '2_decide@1'),
  },
} satisfies Commands;

export const MESSAGE_COMMANDS = {
  sendMessage: {
    title: 'Send Message…',
    icon: 'comment',
    palette: 'teamlane.hasTeam',
    menus: onRows(
      'member.(working|idle|permission|waiting|blocked|running)|stream.*|team|need.(stuck|idle)',
      'inline@2',
      '2_decide@1',
    ),
  },
} satisfies Commands;

export const CONTRIBUTION: Contribution = {
  commands: { ...VIEW_COMMANDS, ...REQUEST_COMMANDS, ...MESSAGE_COMMANDS },
  views: [{ order: 10, id: 'teamlane.team', name: 'Team', icon: 'media/lanes.svg', initialSize: 4 }],
  settings: {
    groupBy: {
      type: 'string',
      default: 'stream',
      enum: ['stream', 'owner'],
      description: 'How the Team view arranges a run.',
    },
    notifications: {
      type: 'boolean',
      default: true,
      description: 'Notify once of each thing that blocks the team. "Needs you" lists them either way.',
    },
  },
  lists: { viewsWelcome: WELCOME, walkthroughs: [WALKTHROUGH] },
};
