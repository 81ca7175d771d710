import type { Commands, Contribution } from '../contribution';
import { onRows } from '../sidebar/menus';

export const PLAN_VIEW_TYPE = 'teamlane.plan';
export const TIMELINE_VIEW_TYPE = 'teamlane.timeline';

const IS_PLAN = 'resourceScheme == file && resourceFilename =~ /\\.team\\.md$/i';

export const COMMANDS = {
  reviewPlan: {
    title: 'Review Plan',
    icon: 'checklist',
    menus: [
      { menu: 'editor/title', when: IS_PLAN, group: 'navigation' },
      { menu: 'explorer/context', when: IS_PLAN, group: 'navigation@50' },
      { menu: 'view/title', when: 'view == teamlane.team && teamlane.workspace == plan', group: '1_plans@0' },
      ...onRows('need.(plan|amendment)|run.*', 'inline@0', '1_look@1'),
    ],
  },
  showTimeline: {
    title: 'Show Timeline',
    icon: 'history',
    palette: 'teamlane.hasTeam || teamlane.hasHistory',
    menus: [
      { menu: 'view/title', when: 'view == teamlane.team && teamlane.hasTeam', group: 'navigation@4' },
      ...onRows('run.*|team', '1_look@4'),
    ],
  },
} satisfies Commands;

export const CONTRIBUTION: Contribution = { commands: COMMANDS };
