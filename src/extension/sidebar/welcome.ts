// The way from a fresh install to an approved plan.

const welcome = (when: string, ...paragraphs: string[]): object => ({
  view: 'teamlane.team',
  when,
  contents: paragraphs.join('\n'),
});

const PITCH = 'Approve a plan once, and a Claude Code team works inside it: each teammate writes only its own files.';
const TOUR = 'New here? [Take the tour](command:teamlane.getStarted).';
const AT_REST = 'teamlane.workspace == plan && !teamlane.hasDispatch && !teamlane.hasInquiry';
const NEXT = [
  '[Review Plan](command:teamlane.reviewPlan)',
  'Or give a goal to a [new team](command:teamlane.newTeam), and its lead proposes a plan.',
];

export const WELCOME = [
  welcome('!teamlane.workspace', 'Looking for plans and teams…'),
  welcome(
    'teamlane.workspace == none',
    PITCH,
    'Open a git repository to begin.',
    '[Open Folder](command:vscode.openFolder)',
  ),
  welcome(
    'teamlane.workspace == untrusted',
    "Teamlane starts agents and runs a plan's commands, so it needs a trusted workspace.",
    '[Manage Workspace Trust](command:workbench.trust.manage)',
  ),
  welcome(
    'teamlane.workspace == no-git',
    'Teamlane needs a git repository with a first commit, and this folder is not in one.',
    '[Initialize Repository](command:git.init)',
  ),
  welcome(
    'teamlane.workspace == no-plan',
    PITCH,
    '[New Team…](command:teamlane.newTeam)',
    'Or make the plan yourself: [draft one](command:teamlane.newPlan) from this repository, or [import one](command:teamlane.importPlan) that you have.',
    TOUR,
  ),
  welcome(
    `${AT_REST} && !teamlane.hasHistory`,
    'This repository has a plan. Nothing is enforced until you approve it.',
    ...NEXT,
    TOUR,
  ),
  welcome(
    `${AT_REST} && teamlane.hasHistory`,
    'Nothing is running. Past runs and their reports are in the [history](command:teamlane.showHistory).',
    ...NEXT,
  ),
];

const step = (id: string, title: string, text: string, action: string, done: string): object => ({
  id,
  title,
  description: `${text}\n${action}`,
  media: { svg: `media/walkthrough/${id}.svg`, altText: text },
  completionEvents: [done],
});

export const WALKTHROUGH = {
  id: 'start',
  title: 'Get Started with Teamlane',
  description: 'From a goal to a team that works inside a plan you approved.',
  steps: [
    step(
      'goal',
      'Give a team a goal',
      'Claude Code starts in the terminal as the lead, reads the code and proposes a plan.',
      'You need [Claude Code](https://claude.com/claude-code), and a git repository with a commit.\n[New Team…](command:teamlane.newTeam)',
      'onContext:teamlane.hasTeam || teamlane.hasRun',
    ),
    step(
      'approve',
      'Approve the plan',
      'The plan says who owns which files, which contracts are locked and what counts as done. No teammate is spawned to write until you approve it.',
      "The lead's plan opens by itself. Without a lead, [draft one](command:teamlane.newPlan) first.\n[Review Plan](command:teamlane.reviewPlan)",
      'onContext:teamlane.hasRun',
    ),
    step(
      'lanes',
      'See who owns what',
      "Once a plan is approved, files take their owner's color and badge. A write to another's file is denied before it lands.",
      '[Show Legend](command:teamlane.showLegend)',
      'onCommand:teamlane.showLegend',
    ),
    step(
      'steer',
      'Answer what needs you',
      'The Team view puts requests and stuck teammates first, then each stream, task and teammate with its cost.',
      '[Open the Team View](command:teamlane.team.focus)',
      'onCommand:teamlane.team.focus',
    ),
  ],
};
