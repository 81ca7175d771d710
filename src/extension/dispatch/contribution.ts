import type { CommandDeclaration, Commands, Contribution } from '../contribution';
import { onRows as onNeeds } from '../sidebar/menus';

export const VIEW = 'teamlane.dispatch';
export const REPORT_SCHEME = 'teamlane-dispatch';
/** Starts the fragment of an attempt's side of a diff, while it can be picked. */
export const PICKABLE = 'pickable-';

type Menus = NonNullable<CommandDeclaration['menus']>;

/** A command's places on the rows that offer `action`. */
const onRows = (action: string, ...groups: string[]): Menus =>
  groups.map((group) => ({
    menu: 'view/item/context',
    when: `view == ${VIEW} && viewItem =~ /\\b${action}\\b/`,
    group,
  }));

const onRow = (title: string, icon: string, ...menus: Menus[]): CommandDeclaration => ({
  title,
  icon,
  palette: false,
  menus: menus.flat(),
});

const OPEN = 'teamlane.hasDispatch';

export const COMMANDS = {
  showDispatchReport: { ...onRow('Show Report', 'output', onRows('report', 'inline@3', '1_look@1')), palette: OPEN },
  showDispatchChanges: onRow(
    'Show Changes',
    'diff',
    onRows('changes', 'inline@2', '1_look@2'),
    onNeeds('need.in-review', 'inline@2'),
  ),
  findUnit: onRow('Find Unit…', 'search', onRows('find', '1_look@3')),

  runPlan: {
    ...onRow('Run Plan', 'play', onRows('run', 'inline@1', '2_decide@1'), onNeeds('need.run', 'inline@1')),
    palette: OPEN,
  },
  stopPlan: { ...onRow('Stop Plan', 'debug-stop', onRows('halt', 'inline@1', '2_decide@1')), palette: OPEN },
  endPlan: { ...onRow('End Plan…', 'close', onRows('end', '3_end@1')), palette: OPEN },
  goOnAfterPilot: onRow(
    'Go On',
    'debug-continue',
    onRows('goOn', 'inline@1', '2_decide@1'),
    onNeeds('need.pilot', 'inline@1'),
  ),
  retryUnits: onRow('Retry Failed Units', 'debug-restart', onRows('retry', '2_decide@2')),
  compareAttempts: onRow('Compare Attempts', 'split-horizontal', onRows('compare', 'inline@1', '1_look@2')),
  pickAttempt: onRow('Pick', 'check', onRows('pick', 'inline@1', '2_decide@1'), [
    {
      menu: 'editor/title',
      when: `resourceScheme == teamlane-revision && resource =~ /#${PICKABLE}/`,
      group: 'navigation@-10',
    },
  ]),
  pickNoAttempt: onRow('Pick None…', 'close', onRows('reject', '2_decide@1')),

  mergeIssue: onRow(
    'Merge…',
    'git-merge',
    onRows('merge', 'inline@1', '2_decide@1'),
    onRows('unreviewed', '3_end@0'),
    onNeeds('need.in-review', 'inline@1'),
  ),
  resumeIssue: onRow(
    'Resume…',
    'debug-continue',
    onRows('resume', 'inline@1', '2_decide@1'),
    onNeeds('need.issue', 'inline@1'),
  ),
  sendIssueBack: onRow('Send Back…', 'reply', onRows('sendBack', '2_decide@2')),
  stopIssue: onRow('Stop', 'debug-pause', onRows('stop', 'inline@1', '2_decide@1')),
  commentOnIssue: onRow('Comment…', 'comment', onRows('comment', 'inline@3', '2_decide@3')),
  takeIssue: onRow('Take', 'account', onRows('take', '2_decide@4')),
  finishIssue: onRow('Finish Without Merging…', 'pass', onRows('finish', '3_end@1')),
  cancelIssue: onRow('Cancel Issue…', 'circle-slash', onRows('cancel', '3_end@2')),
} satisfies Commands;

export const CONTRIBUTION: Contribution = {
  commands: COMMANDS,
  views: [{ order: 25, id: VIEW, name: 'Fan-outs and Backlogs', icon: '$(layers)', when: OPEN, initialSize: 5 }],
  lists: {
    viewsWelcome: [
      {
        view: 'teamlane.team',
        when: `teamlane.workspace == plan && ${OPEN}`,
        contents: 'Nothing needs you. The workers are listed below.',
      },
    ],
  },
};
