import { expect, test } from 'vitest';
import type { Board, MemberView, RunView, StreamView, TeamView } from '../../../src/core/board/board';
import { healthOf } from '../../../src/core/board/health';
import { tokensText, type Row } from '../../../src/core/board/row';
import { rowsOf } from '../../../src/core/board/rows';

const task = (id: string, more = {}) => ({
  id,
  subject: 'Work',
  description: '',
  status: 'pending' as const,
  blockedBy: [],
  ...more,
});
const member = (name: string, more: Partial<MemberView>): MemberView => ({
  name,
  state: 'idle',
  readOnly: false,
  tokens: 0,
  ...more,
});

const STREAMS: StreamView[] = [
  {
    name: 'API',
    owner: 'api',
    state: 'working',
    blockedBy: [],
    tasks: [task('1', { status: 'completed' }), task('2', { status: 'in_progress' })],
    check: { command: 'npm test', state: 'failed', failures: 1 },
    tokens: 1200,
  },
  {
    name: 'Web',
    owner: 'web',
    state: 'blocked',
    blockedBy: ['API'],
    tasks: [task('3', { blockedBy: ['2'] })],
    tokens: 0,
  },
];
const RUN: RunView = {
  ...{ id: 'r', title: 'Cart', path: 'cart.team.md', approvedAt: 0, state: 'live', guard: 'protected' },
  ...{ streams: STREAMS, contracts: [], tokens: 1500, budget: 2e6, needsYou: [] },
};
const TEAM: TeamView = {
  ...{ key: 't', guarded: true, leadsRun: true, tasks: [], messages: [] },
  members: [
    member('lead', {}),
    member('api-2', { owner: 'api', state: 'working', detail: 'src/a.ts', file: 'src/a.ts', model: 'sonnet' }),
  ],
};
const board = (more: Partial<Board> = {}): Board => ({ run: RUN, teams: [TEAM], needsYou: [], otherRuns: [], ...more });

const outline = (rows: readonly Row[] = [], indent = ''): string[] =>
  rows.flatMap((row) => [`${indent}${row.label}: ${row.description}`, ...outline(row.children, `${indent}  `)]);

test('by stream, with what needs the person first', () => {
  const needsYou = [{ id: 'b', kind: 'budget', title: '80% is used', detail: 'Soon.', blocking: false }] as const;
  expect(outline(rowsOf(board({ needsYou }), [], 'stream'))).toEqual([
    'Needs you: 1',
    '  80% is used: Soon.',
    'Cart: 0/2 done',
    '  API: working · 1/2 · api',
    '    #1 Work: completed',
    '    #2 Work: in progress',
    '    Check: failed · npm test',
    '  Web: blocked · web',
    '    #3 Work: after #2',
    '  Tokens: 1.5k of 2M',
    'Team: 1 teammate',
    '  lead: idle',
    '  api-2: editing a.ts · sonnet',
  ]);
});

test.each([
  ['idle', 'idle'],
  ['permission', 'asked permission'],
  ['gone', 'gone'],
] as const)('a begun stream whose owner is %s does not say working', (state, text) => {
  const teams = [{ ...TEAM, members: [member('api', { owner: 'api', state })] }];
  expect(outline(rowsOf(board({ teams }), [], 'stream'))).toContainEqual(
    expect.stringContaining(`  API: ${text} · 1/2`),
  );
});

test('a stream whose owner waits for an answer looks as blocked as one that waits for a stream', () => {
  const teams = [{ ...TEAM, members: [member('api', { owner: 'api', state: 'blocked' })] }];
  const [run] = rowsOf(board({ teams }), [], 'stream');
  expect(run.children.map(({ icon }) => icon)).toEqual(['debug-pause', 'debug-pause', 'dashboard']);
});

test('what has no room beside a long name is left to the tooltip, but never the state', () => {
  const streams = ['Registration Flow', 'Sign-in with every OAuth2 provider'].map((name) => ({
    ...STREAMS[1],
    name,
    owner: 'signup-dev',
  }));
  const [{ children }] = rowsOf(board({ run: { ...RUN, streams } }), [], 'stream');
  expect(children.slice(0, 2).map(({ description }) => description)).toEqual(['blocked', 'blocked']);
  expect(children[0].tooltip).toMatch(/waits for API\nOwner: signup-dev/);
});

test("a request's row names the file before its folder", () => {
  const [path, detail] = ['src/web/$&.js', 'For the total.'];
  const need = { id: 'r', kind: 'request', request: { kind: 'file', path }, title: `api asks for ${path}`, detail };
  expect(outline(rowsOf(board({ needsYou: [need] }), [], 'stream'))[1]).toBe(
    '  api asks for $&.js: src/web · For the total.',
  );
});

test('by owner, a respawned teammate holds its streams', () => {
  expect(outline(rowsOf(board(), [], 'owner')).filter((line) => !line.startsWith('    '))).toEqual([
    'Cart: 0/2 done',
    '  api-2: editing a.ts · sonnet',
    '  web: not spawned yet',
    '  Tokens: 1.5k of 2M',
    'Team: 1 teammate',
    '  lead: idle',
  ]);
});

test('a team with no plan is shown, and an empty board has no rows', () => {
  const teams = [{ ...TEAM, guarded: false, leadsRun: false, members: [], tasks: [task('1', { owner: 'ann' })] }];
  expect(outline(rowsOf(board({ run: null, teams }), [], 'owner'))).toEqual([
    'Team: unguarded',
    '  Tasks: 1',
    '    #1 Work: ann · pending',
  ]);
  expect(rowsOf(board({ run: null, teams: [] }), [], 'stream')).toEqual([]);
});

test.each<[string | undefined, Board, string?]>([
  ['Protected', board()],
  ['Paused', board({ run: { ...RUN, state: 'paused', hold: 'Paused.' } })],
  ['Not protected', board({ run: { ...RUN, hold: 'Paused.', guard: 'unprotected', guardReason: 'No answer yet.' } })],
  ['Not protected', board({ teams: [TEAM, { ...TEAM, guarded: false }] })],
  ['Interrupted', board({ run: { ...RUN, state: 'interrupted', guard: 'unprotected', guardReason: 'Gone.' } })],
  ['Unknown', board(), 'The journal is damaged.'],
  [undefined, board({ run: null })],
])('the status bar says %s', (text, shown, trouble) => expect(healthOf(shown, trouble)?.text).toBe(text));

test('tokens are short', () => {
  expect([0, 999, 12_345, 999_499, 999_500].map((tokens) => tokensText(tokens))).toEqual([
    undefined,
    '999 tokens',
    '12.3k tokens',
    '999k tokens',
    '1M tokens',
  ]);
});
