import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { readDocument } from '../../../src/core/plan/document';
import { parseFeaturePlan } from '../../../src/core/plan/parse';
import { describeRule } from '../../../src/core/plan/summary';
import { EXAMPLE_PLAN, factsOf, planOf } from '../../support/plan-facts';

const tree = factsOf({ Makefile: '', 'docs/My Guide.md': '', 'site.com/index.html': '' });
const parse = (text: string) => parseFeaturePlan(readDocument(text), tree);
const codes = (text: string) => parse(text).problems.map(({ code, line }) => `${code}:${line}`);
/** A plan whose one stream has these lines from line 3 on. */
const stream = (lines: string) => `### Stream 1: API\nOwner: api\n${lines}`;
const meaning = (text: string) =>
  JSON.stringify(parse(text), (key, value) => (['line', 'source', 'notes'].includes(key) ? undefined : value), 1);

test('the example', () => {
  const { plan, problems } = parse(EXAMPLE_PLAN);
  expect(problems).toEqual([]);
  expect(plan).toMatchObject({
    title: 'OAuth2 sign-in',
    goal: 'Let customers sign in and register with an OAuth2 provider.',
    branch: 'feature/oauth2',
    check: 'npm test',
    contractApproval: 'lead',
    contracts: [{ path: 'src/types/auth-contract.ts', author: 'Shared Infrastructure' }, { path: 'src/types/user.ts' }],
    shared: [{ pattern: 'src/index.ts' }, { pattern: 'package.json' }],
    notes: '',
  });
  expect(
    plan.streams.map(({ owner, files, dependencies }) => [owner, files.map(describeRule), dependencies.length]),
  ).toEqual([
    ['login-dev', ['src/pages/login.tsx', 'src/api/login/', 'test/login/**'], 1],
    ['signup-dev', ['src/pages/register.tsx', '{src/api,test}/register/**'], 1],
    ['infra-dev', ['src/auth/**', 'test/auth/**'], 0],
  ]);
});

const FIELD = /^(Owner|Files|Except|Dependencies|Check|Done when|Role|Model|Branch):/gm;
test.each<[string, (text: string) => string]>([
  ['CRLF', (text) => text.replaceAll('\n', '\r\n')],
  ['CR', (text) => text.replaceAll('\n', '\r')],
  ['a byte order mark', (text) => `\ufeff${text}`],
  [
    'upper case',
    (text) =>
      text
        .replace(FIELD, (label) => label.toUpperCase())
        .replace(/Stream \d|Shared Files|Integration Contract|author/g, (word) => word.toUpperCase()),
  ],
  [
    'tabs',
    (text) =>
      text
        .replace(FIELD, '\t$1:\t')
        .replace(/^- /gm, '\t-\t')
        .replace(/^(#+) /gm, '$1\t'),
  ],
  ['a heading above', (text) => `# Sprint 12\n\n${text}`],
  ['front matter', (text) => `---\nowner: someone\n---\n${text}`],
  ['star bullets', (text) => text.replace(/^- /gm, '* ')],
  ['plus bullets', (text) => text.replace(/^- /gm, '+ ')],
  ['numbered items', (text) => text.replace(/^- /gm, '1. ')],
  ['backslashes', (text) => text.replace(/(?<!feature)\//g, '\\')],
  ['bold labels', (text) => text.replace(FIELD, '**$1:**')],
  ['bold labels, colon outside', (text) => text.replace(FIELD, '**$1**:')],
  ['fields as list items', (text) => text.replace(/^- `src\/p|^- `\{/gm, '  $&').replace(FIELD, '- **$1:**')],
  ['fields and paths in one flat list', (text) => text.replace(FIELD, '- $1:')],
  ['blank lines everywhere', (text) => text.replaceAll('\n', '\n\n')],
  ['trailing spaces', (text) => text.replaceAll('\n', '  \n')],
  ['line breaks by backslash', (text) => text.replace(/^(Owner|Role|Model|Except).*/gm, '$&\\')],
  ['no-break spaces', (text) => text.replace(/: |, /g, (found) => `${found[0]}\u00a0`)],
  ['rules between streams', (text) => text.replaceAll('\n\n###', '\n---\n###')],
  ['bold headings', (text) => text.replace(/^### (.*)/gm, '### **$1**')],
  ['dashes in headings', (text) => text.replace(/(### Stream \d):/g, '$1 —')],
  [
    'a heading around the streams',
    (text) => text.replace('### Stream 1', '## Streams\n### Stream 1').replace('### Int', '## Int'),
  ],
  ['commands in backticks', (text) => text.replace(/^Check: (.*)/gm, 'Check: `$1`')],
  [
    'comments',
    (text) =>
      text.replace('Role:', '<!--\nFiles: old/\n-->\nRole:').replace('Except: src/auth/legacy/**', '$& <!-- old -->'),
  ],
  [
    "a formatter's escapes",
    (text) => text.replace(/(?<=^[^`]*)\*\*/gm, '\\*\\*').replace(/(?<=auth\/|legacy\/)\*\*/g, '\\*\\*'),
  ],
  ['a fence around it all', (text) => `\`\`\`markdown\n${text}\`\`\`\n`],
])('reads the same with %s', (_, change) => {
  const same = (text: string) => meaning(text).replace(/ *"goal".*\n/, '');
  expect(change(EXAMPLE_PLAN)).not.toBe(EXAMPLE_PLAN);
  expect(same(change(EXAMPLE_PLAN))).toBe(same(EXAMPLE_PLAN));
});

describe('paths', () => {
  test.each<[string, string[], string[]?]>([
    ['pkg/__init__.py, app/(shop)/[id]/page.tsx', ['pkg/__init__.py', 'app/(shop)/[id]/page.tsx']],
    ['(shop)/a.tsx, (auth)/b.tsx (new, small)', ['(shop)/a.tsx', '(auth)/b.tsx']],
    ['Makefile, site.com, src/api, .github, v1.2/', ['Makefile', 'site.com/', 'src/api/', '.github/', 'v1.2/']],
    ['./src//a.ts; src/b/../c.ts and d.ts.', ['src/a.ts', 'src/c.ts', 'd.ts']],
    ['src/{a, b}.ts, src/{api,db}, src/{ui,main.ts}', ['src/{a,b}.ts', 'src/{api,db}/', 'src/ui/', 'src/main.ts']],
    ['src/*/, **/a/**, **src/b.ts**, .', ['src/*/**', '**/a/**', 'src/b.ts', '**']],
    ['docs/My Guide.md, `docs/a, b.md`, "c d.md"', ['docs/My Guide.md', 'docs/a, b.md', 'c d.md']],
    ['src/a.ts src/b.ts, `c.ts` `d.ts`', ['src/a.ts', 'src/b.ts', 'c.ts', 'd.ts']],
    ['cafe\u0301/a.ts', ['caf\u00e9/a.ts']],
    ['[src/a.ts](../src/a.ts), [`src/b.ts`](../src/b.ts)', ['src/a.ts', 'src/b.ts']],
    [
      '\n- src/a.ts — the form, and its styles\n- `src/b.ts`: the rest\n- NEW: src/c.ts\n- src/d.ts *(new)*',
      ['src/a.ts', 'src/b.ts', 'src/c.ts', 'src/d.ts'],
    ],
    ['src/a.ts — the form, src/b.ts — the page', ['src/a.ts', 'src/b.ts']],
    ['src/a.ts,\n  src/b.ts\nsrc/c.ts\nSome prose.', ['src/a.ts', 'src/b.ts', 'src/c.ts']],
    ['\n\n```\nsrc/a.ts  # new\n# tests\ntest/\n```', ['src/a.ts', 'test/']],
    ['\n- src/a.ts\n  - adds the form\n- src/b.ts', ['src/a.ts', 'src/b.ts']],
    ['src/a.ts\n\n- [ ] a task', ['src/a.ts']],
    ['src/** (except src/db/, src/a.ts), test/', ['src/**', 'test/'], ['src/db/', 'src/a.ts']],
    ['`src/**` — all of it except `src/db/`', ['src/**'], ['src/db/']],
    ['\n- `src/**`\n  - not src/db/\n- a.ts holds x, y and z', ['src/**', 'a.ts'], ['src/db/']],
    ['src/** except src/db/', ['src/**'], ['src/db/']],
    ['src/**, !src/db/, test/', ['src/**', 'test/'], ['src/db/']],
  ])('Files: %s', (files, patterns, except = []) => {
    const { plan, problems } = parse(stream(`Files: ${files}`));
    expect(problems).toEqual([]);
    expect([plan.streams[0]?.files.map(describeRule), plan.streams[0]?.except.map(describeRule)]).toEqual([
      patterns,
      except,
    ]);
  });

  test('a file marked read-only is not owned', () => {
    const { plan, problems } = parse(
      stream(
        '#### Owned Files\n- src/a.ts\n- src/types.ts (shared, read-only)\n- src/u.ts (shared — read only, do not modify)',
      ),
    );
    expect(plan.streams[0]?.files.map(describeRule)).toEqual(['src/a.ts']);
    expect(problems.map(({ code }) => code)).toEqual(['read-only', 'read-only']);
  });

  test('what a stream must not touch is not owned', () => {
    const { plan } = parse(stream('Files:\n- src/a.ts\n\nDo not touch:\n- src/b.ts'));
    expect(plan.streams[0]).toMatchObject({ files: [{ pattern: 'src/a.ts' }], notes: 'Do not touch:\n- src/b.ts' });
  });
});

test.each<[string, string]>([
  ['Files: ../other/', 'outside-repository:3'],
  ['Files: /etc/hosts', 'outside-repository:3'],
  ['Files: C:\\code\\a.ts', 'outside-repository:3'],
  ['Files: ~/a.ts', 'outside-repository:3'],
  ['Files: {src,..}/a.ts', 'outside-repository:3'],
  ['Files: .git/hooks/', 'outside-repository:3'],
  ['Files: all the tests', 'bad-path:3'],
  ['Files: docs/New Guide.md', 'bad-path:3'],
  ['Files: src/{a,b.ts', 'bad-path:3'],
  ['Files: TBD', 'bad-path:3'],
  ['Files: My App/My Page/a.ts', 'bad-path:3'],
  ['Files:\n- Tests: test/cart/', 'bad-path:4'],
  ['Files:\n- src/api/\n  - cart.ts', 'bad-path:5'],
  ['Files: src/a.ts — the form, src/b.ts', 'unplaced-path:3'],
  ['Files: src/** (except the old code)', 'unplaced-path:3'],
  ['Files: a/\n### Shared Files\n- a.ts\n\nCheck: npm test', 'stray-field:7'],
  ['Files: src/a.ts\n\n- src/b.ts', 'unplaced-path:5'],
  ['Files: none', 'no-files:1'],
  [`Files: ${'a'.repeat(1025)}`, 'limit:3'],
  [`Files: ${'{a,b}'.repeat(9)}`, 'limit:3'],
  [`Files: ${'{a,b}'.repeat(200)}`, 'limit:3'],
  ['Files: a/\nDependancies: none', 'unknown-field:4'],
  ['Files: a/\n**Chekc:** npm test', 'unknown-field:4'],
  ['Files: a/\nExpect: a/old/**', 'unknown-field:4'],
  ['Files: a/\nExcept a/old/**', 'unknown-field:4'],
  ['Files: a/\nExceptions: a/old/', 'unknown-field:4'],
  ['Files: a/\n#### Model\nA cart has lines.', 'bad-value:4'],
  ['Files:\n- a/\n- Read-only: b/c.ts', 'bad-path:5'],
  ['Files (do not touch): a/', 'no-files:1'],
  ['Files: a/\nOwner: web', 'repeated-field:4'],
  ['Files: a/\nPlan first: maybe', 'bad-value:4'],
  ['Files: a/\nDependencies: Stream 9', 'unknown-reference:4'],
  ['Files: a/\n```\nOwner: x', 'unclosed:4'],
  ['Files: a/\nBranch: feature/a', 'stray-field:4'],
  ['Files: a/\n\nShared files: package.json', 'stray-field:5'],
  ['Files: a/\n### Shared Fiels\n- package.json', 'unknown-field:4'],
  ['Files: a/\n### Notes\nFiles: b/', 'stray-field:5'],
  ['Files: a/\n### Shared Files\n- the usual ones', 'bad-path:5'],
  ['Files: a/\n### Integration Contract\n- src/types/*.ts', 'bad-path:5'],
  ['Files: a/\n### Integration Contract\nTypes go in src/types.ts for all.', 'unplaced-path:5'],
  ['Files: a/\n### Stream 2: api\nOwner: web\nFiles: b/', 'repeated-stream:4'],
  ['Files: a/\n### Stream 2: Web\nFiles: b/', 'no-owner:4'],
])('%j is a problem', (lines, problem) => expect(codes(stream(lines))).toEqual([problem]));

test.each(['lead', 'Team-Lead', 'Login Dev', 'a, b', 'a.b'])('no teammate is named %s', (owner) => {
  const text = `### Stream 1\nOwner: ${owner}\nFiles: a/`;
  expect(codes(text)).toEqual(['bad-owner:2']);
  expect(parse(text).plan.streams[0]?.owner).toMatch(/^\S+$/);
});

test.each(['api', '`api`', '**api**', '@api', 'api (backend)', 'api.', 'api — knows the schema'])(
  'Owner: %s',
  (owner) => {
    expect(parse(`### Stream 1\nOwner: ${owner}\nFiles: a/`)).toMatchObject({
      plan: { streams: [{ owner: 'api' }] },
      problems: [],
    });
  },
);

test.each<[string, string | undefined]>([
  ['npm test -- "a, b" # quick', 'npm test -- "a, b" # quick'],
  ['`npm test` (from the root)', 'npm test'],
  ['`npm test` and `npm run lint`', 'npm test && npm run lint'],
  ['\n- `npm test`\n- `npm run lint`', 'npm test && npm run lint'],
  ['\n```sh\n# both\nnpm test \\\n  --quiet\nnpm run lint\n```', 'npm test --quiet && npm run lint'],
  ['\n```sh\nnpm test # quick\nfalse; true\n```', '{ npm test # quick\n} && { false; true\n}'],
  ['none', undefined],
  ['npm test (all green)', 'npm test'],
  ['make && (cd a && make)', 'make && (cd a && make)'],
])('Check: %j', (check, command) => {
  expect(parse(stream(`Files: a/\nCheck: ${check}`))).toMatchObject({
    plan: { streams: [{ check: command }] },
    problems: [],
  });
});

test('prose and tasks stay with their stream, and fences hold no fields', () => {
  const prose =
    'Note: be brief.\nRule: no globals.\nIncludes: the form.\nDependents: none.\n#### Sketch\n```\nOwner: other\n### Stream 9: X\n```';
  const { plan, problems } = parse(stream(`Files: a/\n- [ ] One\n* [x] Two\n${prose}`));
  expect([plan.streams, problems]).toMatchObject([[{ tasks: ['One', 'Two'], notes: prose }], []]);
});

describe('dependencies', () => {
  const others =
    '### Stream 2: Search and Filters\nOwner: web\nFiles: b/\n### Stream 3: Data - Layer\nOwner: db\nFiles: c/\n';
  const contract = '### Integration Contract\n- `types/db.ts` (author: Stream 3)\n- types/user.ts';
  const withDependencies = (text: string) => parse(stream(`Files: a/\nDependencies: ${text}\n${others}${contract}`));
  test.each<[string, string]>([
    ['None.', ''],
    ['none (can start at once)', ''],
    ['none, starts first', ''],
    ['blocked by Stream 2 (needs a, b and c)', 'Search and Filters'],
    ['Streams 2 and 3', 'Search and Filters; Data - Layer'],
    ['Streams 2-3', 'Search and Filters; Data - Layer'],
    ['Stream 2 (for x), blocked by **Stream 3**.', 'Search and Filters; Data - Layer'],
    ['Stream 2 — needs its form, Stream 3 — needs its tables', 'Search and Filters; Data - Layer'],
    ['search and filters, Data - Layer', 'Search and Filters; Data - Layer'],
    ['Stream 2: Search and Filters', 'Search and Filters'],
    ['Stream 2 for the form', 'Search and Filters'],
    ['\n- @web\n- `db`', 'Search and Filters; Data - Layer'],
    ['`types/db.ts`', 'Data - Layer (contract)'],
    ['types/user.ts', ''],
    ['Stream 3 (needs db.ts)', 'Data - Layer (contract)'],
    ['Stream 3 (only its contract)', 'Data - Layer (contract)'],
    ['Stream 2 (only its contract)', 'Search and Filters'],
    ['types/db.ts, Stream 3', 'Data - Layer'],
  ])('%j', (text, expected) => {
    const { plan, problems } = withDependencies(text);
    const names = plan.streams[0]?.dependencies.map(({ stream, contractOnly }) =>
      contractOnly ? `${stream} (contract)` : stream,
    );
    expect([names?.join('; '), problems]).toEqual([expected, []]);
  });

  test('a stream that names a contract is its consumer', () => {
    expect(withDependencies('types/user.ts').plan.contracts.map(({ consumers }) => consumers)).toEqual([[], ['API']]);
  });

  test.each([
    ['Stream 2: Data - Layer', 'ambiguous-reference'],
    ['Serch and Filters', 'unknown-reference'],
    ['Stream 2 or Stream 3', 'unknown-reference'],
  ])('%j is refused', (text, code) => expect(withDependencies(text).problems[0]?.code).toBe(code));

  test('an owner of two streams is ambiguous', () => {
    expect(codes(`${planOf({ a: 'a/\nDependencies: web' })}${others.replace('db', 'Web')}`)).toEqual([
      'ambiguous-reference:7',
    ]);
  });
});

describe('contracts', () => {
  const withContracts = (lines: string) => parse(planOf({ a: 'a/', b: 'b/' }, `### Integration Contract\n${lines}`));
  test.each<[string, object]>([
    ['- `t.ts` (author: Stream 1; consumers: Stream 2)', { author: 'A', consumers: ['B'] }],
    ['- t.ts — session types, written by a, used by b', { author: 'A', consumers: ['B'] }],
    ['- `t.ts` (new, author: Stream 2, keep it small)', { author: 'B' }],
    ['- `t.ts` (author: lead)', { author: undefined }],
    ['- `t.ts`\n  - Author: Stream 1\n  - Consumers: Stream 2', { author: 'A', consumers: ['B'] }],
    ['| File | Author |\n|---|---|\n| `t.ts` | Stream 2 |', { author: 'B' }],
    ['- `t.ts` defines the session', { author: undefined }],
    [
      '- `t.ts`\n- `Session.id` is a string\n- `POST /api/login` returns it\n- res.json() is used\n- `req.user`: the user',
      {},
    ],
  ])('%j', (lines, contract) => {
    expect(withContracts(lines)).toMatchObject({ plan: { contracts: [{ path: 't.ts', ...contract }] }, problems: [] });
  });

  test.each([
    '- t.ts (author: Stream 1, Stream 2)',
    '- t.ts (authors: a and b)',
    '- t.ts (author: a)\n- t.ts (author: b)',
  ])('%j has two authors', (lines) =>
    expect(withContracts(lines).problems).toMatchObject([{ code: 'contract-authors', witness: 't.ts' }]),
  );

  test('types written out are kept as notes', () => {
    const { plan } = withContracts('```ts\ninterface A {}\n```');
    expect(plan).toMatchObject({ contracts: [], notes: '### Integration Contract\n```ts\ninterface A {}\n```' });
  });
});

test.each<[string, object | string]>([
  ['Budget: 1.5M tokens', { budget: 1_500_000 }],
  ['Budget: 500,000', { budget: 500_000 }],
  ['Budget: 500.000', 'bad-value'],
  ['Budget: $5', 'bad-value'],
  ['Contract approval: Human', { contractApproval: 'human' }],
  ['Contract approval: me', 'bad-value'],
  ['Branch: `feature/a` (new)', { branch: 'feature/a' }],
  ['Branch: --force', 'bad-value'],
  ['Brnach: a', 'unknown-field'],
  ['\x1b[1mBranch:\x1b[0m a', 'colour-codes'],
])('%s', (line, expected) => {
  const { plan, problems } = parse(`# Plan\n${line}\n${stream('Files: a/')}`);
  if (typeof expected === 'string') expect(problems).toMatchObject([{ code: expected, line: 2 }]);
  else expect([plan, problems]).toMatchObject([expected, []]);
});

test.each([
  ['## Fan-out: Python 3', 'fan-out', 'Python 3'],
  ['# Notes\n## **REVIEW:** PR 7', 'review', 'PR 7'],
  ['Debug: a crash\n===', 'debug', 'a crash'],
  ['### Backlog: May\n### Issue 1: a', 'backlog', 'May'],
  ['# Review page\n## Review: checklist\n### Stream 1: A', 'feature', 'Review page'],
  ['### Stream 1: A', 'feature', ''],
])('the title of %j', (text, kind, title) => expect(readDocument(text)).toMatchObject({ kind, title }));

test.each([
  ['1 MB', 'é\n'.repeat(350_000)],
  ['10,000 characters', '['.repeat(10_001)],
  ['200 streams', '### Stream 1\n'.repeat(201)],
  ['50,000 brace expansions', stream(`Files: ${'{a,b}'.repeat(8)}\n`.repeat(200))],
  ['5,000 patterns', stream('Files: a/\n'.repeat(5001))],
])('refuses a plan past %s', (limit, text) => {
  expect(parse(text).problems).toMatchObject([{ code: 'limit', message: expect.stringContaining(limit) }]);
});

test('any text gives a plan, and every position points at what was written', () => {
  const pieces = [
    ...EXAMPLE_PLAN.split(/(?=[\s:,(])/),
    ...'\n\n\n\r\t`*_"\\/{}()[]|#-,:;!é😀',
    '```',
    '<!--',
    '-->',
    ' except ',
    '\n- ',
    '\nFiles: ',
  ];
  const edits = fc.array(fc.tuple(fc.nat(EXAMPLE_PLAN.length), fc.nat(8), fc.constantFrom(...pieces)), {
    maxLength: 25,
  });
  const property = fc.property(edits, (changes) => {
    const text = changes.reduce(
      (text, [at, cut, piece]) => text.slice(0, at) + piece + text.slice(at + cut),
      EXAMPLE_PLAN,
    );
    const { problems, source } = parse(text);
    const { lines } = source.document;
    const patterns = [
      ...source.streams.flatMap(({ files, except }) => [...files, ...except]),
      ...source.lists.flatMap(({ patterns }) => patterns),
    ];
    const spans = [
      ...[...patterns, ...source.references].map(({ span }) => span),
      ...source.streams.flatMap(({ name, owner }) => [name, owner ?? name]),
    ];
    for (const { text, line, start, end } of spans) expect(lines[line - 1]?.text.slice(start, end)).toBe(text);
    for (const { line } of problems) expect(lines[line - 1]).toBeDefined();
  });
  fc.assert(property, { seed: 1, numRuns: 1500 });
});

test('notes on paths are kept for the brief', () => {
  const { plan } = parse('### Stream 1\nOwner: a\nFiles: src/pay/ (read the cart first), src/a.ts (new)\n\nGo slowly.');
  expect(plan.streams[0]?.notes).toBe('Go slowly.\n\n- `src/pay/`: read the cart first');
});

test.each(['used by all', 'used by the login page', 'consumers: both streams'])('a contract may be %s', (note) =>
  expect(codes(`### Stream 1\nOwner: a\nFiles: a/\n### Contracts\n- types.ts (${note})`)).toEqual([]),
);

test.each(['RO', 'read', 'import only', 'for reference', 'must not edit', 'no edits'])(
  'a path noted (%s) is not owned',
  (note) =>
    expect(parse(`### Stream 1\nOwner: a\nFiles: a.ts, b.ts (${note})`).plan.streams[0]?.files).toMatchObject([
      { pattern: 'a.ts' },
    ]),
);

test.each(['Stream 1', 'Types', 'needs `User` from Stream 1'])(
  'under numbered headings, a stream may wait for %s',
  (words) => {
    const text = `## Shop\n### 1. Types\nOwner: a\nFiles: a/\n### 2. Cart\nOwner: b\nFiles: b/\nDependencies: ${words}`;
    expect(codes(text)).toEqual([]);
    expect(parse(text).plan.streams[1]?.dependencies).toMatchObject([{ stream: 'Types' }]);
  },
);
