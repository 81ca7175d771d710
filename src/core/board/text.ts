// A board in plain words, for a terminal or a model.
import { count, listOf, oneLine, shellQuote, shortened, thousands } from '../words';
import type { Board, MemberView, Need, RunView, StreamView } from './board';
import { teamTitle } from './team-title';

export type Emphasis = 'heading' | 'good' | 'warning' | 'bad' | 'quiet';
export type Emphasise = (emphasis: Emphasis, text: string) => string;

/** A path from the root, as a command's argument. */
type Typed = (path: string) => string;

export function describeBoard(
  { run, teams, needsYou, otherRuns }: Board,
  emphasise: Emphasise = (_, text) => text,
  typed: Typed = shellQuote,
): string {
  const block = (title: string, rows: readonly (readonly string[])[]): string[] =>
    rows.length > 0 ? [[emphasise('heading', title), ...table(rows)].join('\n')] : [];
  return [
    run ? headline(run, emphasise) : `No ${otherRuns.length > 0 ? 'feature ' : ''}run is under way in this work tree.`,
    ...block(
      'Needs you',
      needsYou.map((need) => [`${brief(need.title)}. ${emphasise('quiet', brief(need.detail))}${remedy(need, typed)}`]),
    ),
    ...block(
      'Streams',
      (run?.streams ?? []).map((stream) => [
        stream.name,
        stream.owner,
        stream.state,
        emphasise('quiet', aboutStream(stream)),
      ]),
    ),
    ...block(
      'Contracts',
      (run?.contracts ?? []).map(({ path, state, editor }) => [
        path,
        editor === undefined ? state : `${state}, with ${editor}`,
      ]),
    ),
    ...teams.flatMap((team) =>
      block(
        `${teamTitle(team)}${team.guarded ? '' : ' (unguarded)'}`,
        team.members.map((member) => [member.name, member.state, emphasise('quiet', aboutMember(member))]),
      ),
    ),
    ...block(
      'Also under way',
      otherRuns.map(({ kind, title, path }) => [kind, title, path]),
    ),
  ].join('\n\n');
}

function headline(run: RunView, emphasise: Emphasise): string {
  const done = run.streams.filter(({ state }) => state === 'done').length;
  const facts = [
    run.state,
    run.guard === 'protected' ? emphasise('good', 'protected') : emphasise('warning', 'not protected'),
    `${done} of ${count(run.streams.length, 'stream')} done`,
    run.budget === undefined
      ? run.tokens > 0 && count(run.tokens, 'token')
      : `${thousands(run.tokens)} of ${count(run.budget, 'token')}`,
    run.branch && `on ${run.branch}`,
  ];
  return [emphasise('heading', run.title), facts.filter(Boolean).join(', '), run.guardReason, run.hold]
    .filter(Boolean)
    .join('\n');
}

function aboutStream({ tasks, blockedBy, check, waived, tokens }: StreamView): string {
  return [
    blockedBy.length > 0 && `waits for ${listOf(blockedBy)}`,
    tasks.length > 0 &&
      `${tasks.filter(({ status }) => status === 'completed').length} of ${count(tasks.length, 'task')}`,
    check && check.state !== 'not-run' && `check ${check.state}`,
    waived !== undefined && 'marked done by the person',
    tokens > 0 && count(tokens, 'token'),
  ]
    .filter(Boolean)
    .join(', ');
}

function aboutMember({ state, detail, role, model, readOnly, tokens }: MemberView): string {
  const about = detail && brief(state === 'waiting' ? `for ${detail}` : detail);
  return [about, readOnly && 'read-only', role, model, tokens > 0 && count(tokens, 'token')].filter(Boolean).join(', ');
}

const COMMANDS: Partial<Record<Need['kind'], string>> = {
  start: 'start',
  interrupted: 'resume',
  gone: 'resume',
  budget: 'budget TOKENS',
  finish: 'finish',
  'no-plan': 'no-lanes',
  unguarded: 'plugin install',
};

function remedy(need: Need, typed: Typed): string {
  const command = commandFor(need, typed);
  return command === undefined ? '' : `\n    → teamlane ${command}`;
}

function commandFor(need: Need, typed: Typed): string | undefined {
  if ('path' in need) return `approve ${typed(need.path)}`;
  if ('stream' in need) return `done ${shellQuote(need.stream)} --reason TEXT`;
  if (need.kind === 'violation') return `restore ${typed(need.violation.path)}`;
  if (need.kind === 'request') return `grant ${need.request.id}`;
  if (!('target' in need)) return COMMANDS[need.kind];
  const plan = typed(need.plan);
  const { issue } = need.target;
  if (issue !== undefined) return `backlog show ${shellQuote(issue)} --plan ${plan}`;
  return `${need.kind === 'run' ? 'run' : 'units'} ${plan}`;
}

function brief(text: string): string {
  return shortened(oneLine(text), 160);
}

/** Only the last cell of a row may be emphasised, as only it is not padded. */
function table(rows: readonly (readonly string[])[]): string[] {
  const width = (column: number): number => Math.max(...rows.map((row) => row[column]?.length ?? 0));
  const widths = (rows[0] ?? []).map((_, column) => width(column));
  return rows.map((row) =>
    `  ${row.map((cell, column) => (column < row.length - 1 ? cell.padEnd(widths[column] ?? 0) : cell)).join('  ')}`.trimEnd(),
  );
}
