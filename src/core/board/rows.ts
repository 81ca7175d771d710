// The sidebar's tree, from one board.
import { groupBy } from '../group-by';
import { baseName } from '../ownership/repo-path';
import type { Grant } from '../run/state';
import { count } from '../words';
import type { Board, RunView, TeamView } from './board';
import { memberRow } from './member-row';
import { needRow } from './need-row';
import { CONTRACT_LOOK, paletteOf, type OwnerLook } from './palette';
import { dotted, fitted, stacked, tokensAmount, tokensText, WARNING, type Row } from './row';
import { checkRow, streamRow, taskRows } from './stream-row';
import { teamTitle } from './team-title';

export type Grouping = 'stream' | 'owner';

type Palette = ReadonlyMap<string, OwnerLook>;

export function rowsOf({ run, teams, needsYou }: Board, grants: readonly Grant[], grouping: Grouping): Row[] {
  const palette = paletteOf(run?.owners ?? []);
  const leading = teams.find(({ leadsRun }) => leadsRun);
  return [
    ...section('Needs you', 'bell', needsYou.map(needRow)),
    ...(run ? [runRow(run, leading, palette, grouping)] : []),
    ...teams.map((team) => teamRow(team, palette, grouping)),
    ...section('Contracts', 'law', run?.contracts.map(contractRow) ?? []),
    ...section(
      'Granted files',
      'key',
      grants.map((grant) => grantRow(grant, palette)),
    ),
  ];
}

function section(label: string, icon: string, children: Row[]): Row[] {
  return children.length > 0 ? [{ id: label, label, icon, description: String(children.length), children }] : [];
}

function runRow(run: RunView, team: TeamView | undefined, palette: Palette, grouping: Grouping): Row {
  const done = run.streams.filter(({ state }) => state === 'done').length;
  const tokens = tokensText(run.tokens, run.budget);
  const streams = run.streams.map((stream) => streamRow(stream, team, palette.get(stream.owner)));
  return {
    id: `run:${run.id}`,
    label: run.title,
    description: fitted(run.title, run.state !== 'live' && run.state, `${done}/${run.streams.length} done`),
    tooltip: stacked(
      `${run.title}: ${run.state}`,
      `${done} of ${count(run.streams.length, 'stream')} done`,
      run.hold,
      run.branch && `Branch: ${run.branch}`,
      `Plan: ${run.path}`,
      tokens,
    ),
    icon: 'checklist',
    context: `run.${run.state}`,
    about: { team: team?.key },
    children: [
      ...(grouping === 'stream' ? streams : ownerRows(streams, team, palette)),
      ...(run.check ? [checkRow(run.check, undefined, run.verification === 'stale')] : []),
      ...(tokens
        ? [{ id: 'tokens', label: 'Tokens', description: tokensAmount(run.tokens, run.budget), icon: 'dashboard' }]
        : []),
    ],
  };
}

function ownerRows(streams: Row[], team: TeamView | undefined, palette: Palette): Row[] {
  return [...groupBy(streams, ({ about }) => about?.stream?.owner ?? '')].map(([owner, children]) => {
    const member = team?.members.findLast((each) => each.owner === owner);
    const look = palette.get(owner);
    const absent = { label: owner, description: 'not spawned yet', icon: 'account', color: look?.color };
    return { ...(team && member ? memberRow(member, team.key, look) : absent), id: `owner:${owner}`, children };
  });
}

function teamRow(team: TeamView, palette: Palette, grouping: Grouping): Row {
  const { key, guarded, leadsRun, laneless, members, tasks } = team;
  const listed = members.filter(({ owner }) => grouping === 'stream' || owner === undefined);
  const teammates = members.length > 1 && count(members.length - 1, 'teammate');
  return {
    id: `team:${key}`,
    label: teamTitle(team),
    description: dotted(!guarded ? 'unguarded' : !leadsRun && laneless && 'without lanes', teammates),
    ...(guarded ? { icon: 'organization' } : { icon: 'warning', color: WARNING }),
    context: 'team',
    about: { team: key },
    children: [
      ...listed.map((member) => memberRow(member, key, palette.get(member.owner ?? ''))),
      ...section(leadsRun ? 'Other tasks' : 'Tasks', 'tasklist', taskRows(tasks, { team: key })),
    ],
  };
}

function contractRow({ path, state, editor }: RunView['contracts'][number]): Row {
  return fileRow(path, state, editor, {
    icon: { locked: 'lock', draft: 'edit', open: 'unlock' }[state],
    color: CONTRACT_LOOK.color,
    context: `contract.${state}`,
  });
}

function grantRow({ path, to }: Grant, palette: Palette): Row {
  return fileRow(path, `with ${to}`, undefined, { icon: 'file', color: palette.get(to)?.color, context: 'grant' });
}

function fileRow(
  path: Grant['path'],
  standing: string,
  editor: string | undefined,
  { icon, color, context }: Partial<Row>,
): Row {
  const label = baseName(path);
  return {
    id: path,
    label,
    description: fitted(label, standing, editor),
    icon,
    color,
    context,
    tooltip: stacked(`${path}: ${standing}`, editor && `Only ${editor} may write it.`),
    click: 'openFile',
    about: { path },
  };
}
