import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { startLanguageServer } from '../support/language-server';
import { scratchFolder, scratchRepository } from '../support/repository';
import { eventually } from '../support/wait';

const PLAN = `## Feature Decomposition: Shop

### Stream 1: API
Owner: api-dev
Role: team-implementer
Files: src/api/, src/cart.ts
Check: npm test

### Stream 2: UI
Owner: ui-dev
Files: src/ui/**
Dependencies: Stream 1
Check: npm test
- [ ] Draw the cart
`;
const role = (name) => `---\nname: ${name}\ndescription: Audits.\ntools: Read, Wirte\n---\n`;
const FILES = {
  'src/api/orders.ts': '',
  'src/api/users.ts': '',
  'src/cart.ts': '',
  'src/ui/page.ts': '',
  'src/ui/```[x](command:evil).ts': '',
  '.claude/agents/auditor.md': role('auditor'),
};

let shop, server;
let opened = 0;
const open = (text) => server.open(shop.path(`.teamlane/${++opened}.team.md`), text);
const errors = async (plan) => (await plan.diagnostics()).filter(({ severity }) => severity === 1);

beforeAll(async () => {
  shop = scratchRepository(FILES);
  server = await startLanguageServer(shop.env);
});
afterAll(() => server.stop());

describe('diagnostics', () => {
  test('follow typing, underline the culprit, and go when the plan is closed', async () => {
    const file = shop.path('typed.team.md');
    const plan = await server.open(file, PLAN);
    expect(await errors(plan)).toEqual([]);
    await plan.type(PLAN.replace('src/ui/**', 'src/ui/**, src/*.ts').replace('Check:', 'Chek:'));
    expect((await errors(plan)).map(({ code, range }) => [code, plan.textIn(range)])).toEqual([
      ['unknown-field', 'Chek'],
      ['overlap', 'src/*.ts'],
    ]);
    await plan.close();
    await eventually(() => expect(server.diagnosticsOf(file)).toEqual([]));
  });

  test('outside a repository say so', async () => {
    const plan = await server.open(join(scratchFolder(), 'a.team.md'), PLAN);
    expect(await plan.diagnostics()).toMatchObject([{ message: expect.stringContaining('not in a git repository') }]);
  });

  test('of a role include its twin on disk', async () => {
    const twin = await server.open(shop.path('.claude/agents/more/twin.md'), role('auditor'));
    expect((await twin.diagnostics()).map(({ code }) => code)).toEqual(
      expect.arrayContaining(['role.duplicate-name', 'role.unknown-tool']),
    );
  });
});

test('ordinary Markdown gets nothing', async () => {
  const notes = await server.open(shop.path('notes.md'), PLAN.replace('Owner', 'Onwer'));
  await (await open(PLAN)).diagnostics();
  expect(server.diagnosticsOf(shop.path('notes.md'))).toBeUndefined();
  expect(await notes.ask('codeLens')).toEqual([]);
  expect(await notes.askAfter('hover', 'src/api')).toBeNull();
});

test("the lens counts a lane's files, which are listed again when files change and never by typing", async () => {
  const other = scratchRepository({ 'src/api/a.ts': '' });
  const file = other.path('a.team.md');
  const plan = await server.open(file, PLAN);
  const lenses = async () =>
    (await plan.ask('codeLens')).map(({ range, command }) => [range.start.line, command.title]);
  const before = [
    [2, '1 file'],
    [8, 'No files yet'],
  ];
  expect(await lenses()).toEqual(before);
  other.write({ 'src/api/b.ts': '' });
  await plan.type(`${PLAN}More prose.\n`);
  await server.fileWas('changed', file);
  await plan.diagnostics();
  expect(await lenses()).toEqual(before);
  await server.fileWas('created', other.path('src/api/b.ts'));
  await eventually(async () => expect((await lenses())[0]).toEqual([2, '2 files']));
});

test('an edit to a source file is followed, without listing the repository again', async () => {
  const other = scratchRepository({ 'src/api/a.ts': '', 'src/ui/page.ts': '' });
  const plan = await server.open(other.path('a.team.md'), PLAN);
  const codes = async () => (await plan.diagnostics()).map(({ code }) => code);
  expect(await codes()).not.toContain('cross-lane-import');
  other.write({ 'src/ui/page.ts': "import '../api/a';\n", 'src/api/unreported.ts': '' });
  await server.fileWas('changed', other.path('src/ui/page.ts'));
  await eventually(async () => expect(await codes()).toContain('cross-lane-import'));
  expect((await plan.ask('codeLens'))[0].command.title).toBe('1 file');
});

describe('completion', () => {
  const suggest = async (line, context?) => {
    const plan = await open(PLAN.replace('Files: src/ui/**\nDependencies: Stream 1', line));
    const items = await plan.askAfter('completion', `ui-dev\n${line}`, { context });
    return items.map(({ textEdit }) => `${plan.textIn(textEdit.range)}→${textEdit.newText}`);
  };

  test.each([
    [
      'Fi',
      ['Role: ', 'Model: ', 'Files: ', 'Except: ', 'Dependencies: ', 'Done when: ', 'Plan first: '].map(
        (each) => `Fi→${each}`,
      ),
    ],
    ['Files: a.ts, src/a', ['a→api/', 'a→cart.ts', 'a→ui/']],
    ['- **Files:** `src\\api\\', ['→**', '→orders.ts', '→users.ts']],
    ['Except:\n- src/api/u', ['u→orders.ts', 'u→users.ts']],
    ['Dependencies: blocked by A', ['A→API']],
    ['Plan first: ', ['→yes', '→no']],
    ['### Sh', ['Stream 3: ', 'Integration Contract', 'Shared Files', 'Generated Files'].map((each) => `Sh→${each}`)],
    ['### Contracts\n- a.ts (author: ', ['→API', '→UI']],
    ['Some prose, ', []],
  ])('after %j', async (line, expected) => expect(await suggest(line)).toEqual(expected));

  test("offers a fan-out's own fields, and its workers'", async () => {
    const plan = await open('## Fan-out: Port\nUn\n\n### Worker: a\nTool: c');
    const labels = async (words) => (await plan.askAfter('completion', words)).map(({ label }) => label);
    expect(await labels('Un')).toContain('Unit check');
    expect(await labels('Tool: c')).toEqual(['claude', 'acp', 'command']);
  });

  test('offers the roles of the project and ours', async () =>
    expect(await suggest('Role: ')).toEqual(expect.arrayContaining(['→auditor', '→teamlane:implementer'])));

  test('keeps quiet when a space is typed in prose', async () =>
    expect(await suggest('Do ', { triggerKind: 2, triggerCharacter: ' ' })).toEqual([]));
});

describe('hover', () => {
  const hover = async (text, words) => (await (await open(text)).askAfter('hover', words)).contents.value;

  test.each([
    ['src/api', 'Matches 2 files\\.\n\n```text\nsrc/api/orders.ts\nsrc/api/users.ts\n```'],
    ['Dependencies: Stream', 'api\\-dev has 3 files'],
    ['Role: team', 'edit files'],
    ['Chec', 'must exit with 0'],
  ])('at %j', async (words, expected) => expect(await hover(PLAN, words)).toContain(expected));

  test('keeps names as text', async () => {
    const value = await hover(PLAN.replace('UI', '[a](command:b) <img> $(zap)'), 'Stream 2: [');
    expect(value).toContain(String.raw`\[a\]\(command\:b\) \<img\> \$\(zap\)`);
    expect(value).toContain('````text\nsrc/ui/```[x](command:evil).ts\n');
  });
});

test('the outline shows streams with their owners, lanes and tasks', async () => {
  const symbols = await (await open(`${PLAN}### Shared Files\n- package.json\n###\n`)).ask('documentSymbol');
  expect(symbols.map(({ name, detail, children }) => [name, detail, children.map((child) => child.name)])).toEqual([
    ['API', 'api-dev', ['src/api/', 'src/cart.ts']],
    ['UI', 'ui-dev', ['src/ui/**', 'Draw the cart']],
    ['Shared Files', undefined, ['package.json']],
  ]);
});

test('definitions lead to streams, files and roles', async () => {
  const plan = await open(PLAN);
  expect(plan.textIn((await plan.askAfter('definition', 'Dependencies: Str')).range)).toBe('API');
  expect((await plan.askAfter('definition', 'src/cart')).uri).toMatch(/\/src\/cart\.ts$/);
  expect((await plan.askAfter('definition', 'Role: team')).uri).toMatch(/\/plugin\/agents\/implementer\.md$/);
});

test('renames a stream or an owner, and refuses a name that is taken', async () => {
  const text = PLAN.replace('Dependencies: Stream 1', 'Dependencies: API').replaceAll('\n', '\r\n');
  const plan = await open(text);
  const rename = (words, newName) => plan.askAfter('rename', words, { newName });
  expect((await plan.askAfter('prepareRename', 'Dependencies: A')).placeholder).toBe('API');
  expect(plan.applied(await rename('Dependencies: A', 'Server'))).toBe(text.replaceAll('API', 'Server'));
  expect(plan.applied(await rename('Owner: ui', 'front'))).toBe(text.replace('ui-dev', 'front'));
  await expect(rename('Owner: ui', 'api-dev')).rejects.toThrow('already owns');
});

describe('quick fixes', () => {
  test.each([
    [
      'src/ui/**, src/api/users.ts',
      [
        'Carve src/api/users.ts out of API with Except',
        'Remove src/api/users.ts from UI',
        'Move src/api/users.ts to Shared Files',
        'Make src/api/users.ts a contract',
      ],
    ],
    ['src/ui/**, **/*.test.ts', ['Carve **/*.test.ts out of API with Except', 'Carve src/api/ out of UI with Except']],
  ])('each settles the overlap of %s', async (files, titles) => {
    const plan = await open(PLAN.replace('src/ui/**', files));
    const [overlap] = await errors(plan);
    const fixes = await plan.ask('codeAction', { range: overlap.range, context: { diagnostics: [overlap] } });
    expect(fixes.map(({ title }) => title)).toEqual(titles);
    for (const { edit } of fixes) expect(await errors(await open(plan.applied(edit)))).toEqual([]);
  });

  test.each([
    ['Files: src/ui', 'Onws: src/ui', 'Change "Onws" to "Files"', 'Files: src/ui'],
    ['Dependencies:', '- **Depnds on:**', 'Change "Depnds on" to "Dependencies"', '- **Dependencies:**'],
    ['Owner: ui', 'owner = ui', 'Write "Owner:"', 'Owner: ui'],
    ['Files: src/ui/**', 'Files **/*.tsx', 'Write "Files:"', 'Files: **/*.tsx'],
    ['- [ ] Draw the cart', '### Shared Fiels', 'Change "Shared Fiels" to "Shared Files"', '### Shared Files'],
  ])('a slip in %j is respelt: %j', async (right, typed, title, mended) => {
    const written = (words) => PLAN.replace(right, words).replaceAll('\n', '\r\n');
    const plan = await open(written(typed));
    const diagnostics = (await errors(plan)).filter(({ code }) => code === 'unknown-field');
    const ask = () => plan.ask('codeAction', { range: diagnostics[0].range, context: { diagnostics } });
    expect((await ask()).map((fix) => [fix.title, plan.applied(fix.edit)])).toEqual([[title, written(mended)]]);
    await plan.type(`\n${written(typed)}`);
    expect(await ask()).toEqual([]);
  });

  test('a slip is respelt in a fan-out too', async () => {
    const text = '## Fan-out: Port\n\nEach: src/**\nBrief: Port {files}.\nPilto: 0\n';
    const plan = await open(text);
    const diagnostics = (await errors(plan)).filter(({ code }) => code === 'unknown-field');
    const [fix] = await plan.ask('codeAction', { range: diagnostics[0].range, context: { diagnostics } });
    expect(plan.applied(fix.edit)).toBe(text.replace('Pilto', 'Pilot'));
  });

  test('a file imported across lanes becomes a contract of its stream', async () => {
    const other = scratchRepository({ ...FILES, 'src/ui/page.ts': "import '../cart';\n" });
    const plan = await server.open(other.path('a.team.md'), PLAN);
    const crossing = async () => (await plan.diagnostics()).filter(({ code }) => code === 'cross-lane-import');
    const diagnostics = await crossing();
    const [fix] = await plan.ask('codeAction', { range: diagnostics[0].range, context: { diagnostics } });
    const fixed = plan.applied(fix.edit);
    expect(fixed).toContain('### Integration Contract\n- src/cart.ts (author: Stream 1)\n');
    await plan.type(fixed);
    expect(await crossing()).toEqual([]);
  });
});
