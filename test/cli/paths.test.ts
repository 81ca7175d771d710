// One file under each name that this system has for it, through the command and the audit.
import { execSync } from 'node:child_process';
import { existsSync, rmSync, writeFileSync } from 'node:fs';
import { join, toNamespacedPath } from 'node:path';
import { describe, expect, test } from 'vitest';
import { auditAfterCall } from '../../src/actions/audit/after-call';
import { shellQuote } from '../../src/core/words';
import { readHook } from '../../src/io/claude/hooks';
import { requireClaude } from '../../src/io/claude/launch';
import { cartPlan, cartRepository, CONTRACT, ledRun, PLAN_FILE } from '../support/approved-run';
import { linkTo, scratchFolder, scratchRepository, writeFiles, type ScratchRepository } from '../support/repository';

const API = 'src/api/cart.ts';
const WINDOWS = process.platform === 'win32';

function commandsOf(shop: ScratchRepository, cwd = shop.root) {
  const run = (...args: string[]) => shop.run([...args, '--json'], { cwd }).json();
  return {
    can: (name: string, path: string) => run('can', name, path).verdict,
    shell: (name: string, command: string) => run('can', name, '--shell', command).verdict,
    who: (...paths: string[]) => run('who', ...paths).paths.map(({ owners }) => owners.join()),
    audit: () => run('audit').violations,
  };
}

describe('the root under another name', async () => {
  const { shop } = await ledRun();
  const { root } = shop;
  const names: Record<string, string> = { 'a link': linkTo(root), 'dots and slashes': `${root}//src/..` };
  if (existsSync(root.toUpperCase())) names['another case'] = root.toUpperCase();
  if (WINDOWS) {
    names['a small drive letter'] = root.replace(/^./, (letter) => letter.toLowerCase());
    names['Git Bash'] = root.replace(/^(.):/, '/$1').replaceAll('\\', '/');
    names['a long path'] = toNamespacedPath(root);
    names['a short name'] = execSync(`for %I in ("${root}") do @echo %~sI`, { encoding: 'utf8' }).trim();
    names['a final dot'] = `${root}.`;
  }
  const { can, shell, who } = commandsOf(shop);

  test.each(Object.entries(names))('%s', (_, name) => {
    expect(who(`${name}/${API}`, `${name}/src/ui/new/é.ts`)).toEqual(['api-dev', 'ui-dev']);
    expect([can('ui-dev', `${name}/${API}`), can('api-dev', `${name}/${API}`)]).toEqual(['deny', 'pass']);
    expect(can('lead', `${name}/.git/teamlane/new`)).toBe('deny');
    const quoted = shellQuote(name);
    for (const command of [`rm ${quoted}/src/api/*`, `git -C ${quoted} stash`, `git add ${quoted}/src/api/gone/a.ts`])
      expect(shell('ui-dev', command), command).toBe('deny');
  });

  test("another server's tool is read as a write however it spells an absolute path", () => {
    const input = JSON.stringify({ path: `${root}//src/ui/../api/cart.ts` });
    const { moment } = readHook({ hook_event_name: 'PreToolUse', tool_name: 'mcp__fs__write_file', tool_input: input });
    expect(moment).toMatchObject({ call: { kind: 'write', paths: [shop.path(API)] } });
  });

  test('a command run in a subfolder, reached by a link', () => {
    const below = commandsOf(shop, linkTo(shop.path('src/ui')));
    expect(below.who('cart.ts', '..\\api\\cart.ts')).toEqual(['ui-dev', 'api-dev']);
    expect([below.can('ui-dev', 'new.ts'), below.can('ui-dev', '../api/new.ts')]).toEqual(['pass', 'deny']);
    expect(below.audit()).toEqual([]);
  });
});

test('where git ignores case, no rule heeds it', async () => {
  const plan = cartPlan().replace('- src/index.ts', '- src/ui/package.json');
  const shop = cartRepository({ [PLAN_FILE]: plan, 'dist/kept.js': '', 'src/ui/package.json': '{}' });
  shop.git('add', '--force', 'dist/kept.js');
  shop.git('config', 'core.ignorecase', 'true');
  shop.commit();
  shop.write({ 'src/ui/cart.ts': "// the person's\n" });
  await ledRun(shop);
  const { can, shell } = commandsOf(shop);
  for (const path of ['SRC/API/new.ts', CONTRACT.toUpperCase(), 'Dist/Kept.js', 'src/ui/Package-Lock.json'])
    expect(can('ui-dev', path), path).toBe('deny');
  expect([can('ui-dev', 'SRC/UI/new.ts'), can('ui-dev', 'DIST/new.js')]).toEqual(['pass', 'pass']);
  expect(can('lead', '.GIT/Teamlane/new')).toBe('deny');
  expect(shell('ui-dev', 'git add src/ui/CART.ts')).toBe('ask');
});

test('a contract whose name is saved decomposed is locked, watched and restored', async () => {
  const [composed, saved] = ['NFC', 'NFD'].map((form) => 'tÿpes/café.ts'.normalize(form));
  const { shop } = await ledRun(
    cartRepository({ [PLAN_FILE]: cartPlan().replace(CONTRACT, composed), [saved]: 'a\n' }),
  );
  shop.git('config', 'core.autocrlf', 'false');
  const { can, audit } = commandsOf(shop);
  expect([can('lead', composed), can('lead', saved)]).toEqual(['deny', 'deny']);
  shop.write({ [saved]: 'b\n' });
  expect(audit()).toEqual([{ path: composed, kind: 'contract', by: null }]);
  shop.teamlane('restore', composed, '--yes');
  expect([shop.read(saved), shop.git('status', '--porcelain')]).toEqual(['a\n', '']);
});

// Windows allows neither in a name.
if (!WINDOWS) {
  test('a backslash or a colon in a name is part of the name', async () => {
    const { shop, command, store, violations } = await ledRun();
    const names = ['\\a.ts', 'c:/a.ts', 'src/api/..\\ui\\a.ts'];
    for (const name of names) expect(commandsOf(shop).shell('ui-dev', `touch './${name}'`), name).toBe('deny');
    await command('ui-dev', Object.fromEntries(names.map((name) => [name, ''])));
    await auditAfterCall(store);
    expect(violations().map(({ path }) => path)).toEqual(names);
  });
}

test('a path copied from the audit into a subfolder is pointed out, and not guessed at', async () => {
  const { shop, command } = await ledRun();
  await command('ui-dev', { [API]: 'x' });
  for (const args of [
    ['restore', API, '--yes'],
    ['keep', API],
  ])
    expect(shop.run(args, { cwd: shop.path('docs') })).toMatchObject({
      status: 1,
      stderr: expect.stringContaining(`did you mean ${shellQuote(join('..', API))}?`),
    });
  expect(shop.read(API)).toBe('x');
  const { stdout } = shop.run(['status'], { cwd: shop.path('docs') });
  expect(stdout).toContain(`→ teamlane restore ${shellQuote(join('..', API))}`);
});

test('the hints of "status" work for a name like an option, and for a deleted file named like a stream', async () => {
  const { shop, command, write } = await ledRun(cartRepository({ 'docs/API': 'Kept\n' }));
  await write('api-dev', API, 'work');
  await command('ui-dev', { 'docs/-x.md': 'x' });
  shop.teamlane('audit');
  await command('ui-dev', () => rmSync(shop.path('docs/API')), 'node x.js docs/API');
  shop.teamlane('audit');
  const cwd = shop.path('docs');
  const hints = [...shop.run(['status'], { cwd }).stdout.matchAll(/→ teamlane restore (.*)/g)];
  expect(hints.map(([, path]) => shop.run(['restore', path, '--yes'], { cwd }).status)).toEqual([0, 0]);
  expect([API, 'docs/API'].map(shop.read)).toEqual(['work', 'Kept\n']);
});

describe('a submodule', async () => {
  const shop = cartRepository({ [PLAN_FILE]: cartPlan().replace('src/api/**', 'src/api/**, vendor/lib/**') });
  const library = scratchRepository({ 'lib.js': '' });
  shop.git('-c', 'protocol.file.allow=always', 'submodule', 'add', '-q', library.root, 'vendor/lib');
  shop.commit();
  const { command, store, violations } = await ledRun(shop);
  const { can, shell, audit } = commandsOf(shop);

  test('is a folder to the plan, and its files are in the lane', () => {
    expect(
      shop
        .teamlane('check', '--json')
        .json()
        .problems.map(({ message }) => message)
        .join(),
    ).not.toMatch(/vendor/);
    expect(['api-dev', 'ui-dev'].map((name) => can(name, 'vendor/lib/lib.js'))).toEqual(['pass', 'deny']);
    expect(can('api-dev', 'vendor/lib/.git')).toBe('deny');
  });

  test.each([
    ['git -C vendor/lib reset --hard', 'pass', 'deny'],
    ['cd vendor/lib && git checkout .', 'pass', 'deny'],
    ['cd vendor/lib && git stash', 'pass', 'deny'],
    ['cd vendor/lib && git restore lib.js', 'pass', 'deny'],
    ['git submodule update --force vendor/lib', 'pass', 'deny'],
    ['git add vendor/lib', 'pass', 'deny'],
    ["git submodule foreach --recursive 'git reset --hard'", 'deny', 'deny'],
    ['git submodule foreach git status && git submodule update --init', 'pass', 'pass'],
  ])('%s', (line, ...verdicts) => expect([shell('api-dev', line), shell('ui-dev', line)]).toEqual(verdicts));

  test("that its owner moves to a new commit is in the owner's lane", async () => {
    const identity = ['-c', 'user.name=Test', '-c', 'user.email=test@example.com'];
    await command('api-dev', () => shop.git('-C', 'vendor/lib', ...identity, 'commit', '--allow-empty', '-m', 'Next'));
    await auditAfterCall(store);
    expect([violations(), audit()]).toEqual([[], []]);
  });
});

test('a run in a linked worktree holds that tree, and the main one has none', async () => {
  const main = cartRepository();
  const root = join(scratchFolder('my café'), 'linked');
  main.git('worktree', 'add', '-q', '--detach', root);
  const shop = { ...main, root, path: (path: string) => join(root, path), write: (files) => writeFiles(root, files) };
  const { command, store, violations } = await ledRun(shop);
  const { can, shell } = commandsOf(main, shop.path('src'));
  expect(['ui/a.ts', 'api/a.ts', main.path(API)].map((path) => can('ui-dev', path))).toEqual(['pass', 'deny', 'deny']);
  expect([shell('ui-dev', 'git stash'), can('lead', main.path('.git/teamlane/new'))]).toEqual(['deny', 'deny']);
  expect(main.teamlane('status', '--json').json().run).toBeNull();
  await command('ui-dev', { [API]: 'x' });
  await auditAfterCall(store);
  expect(violations()).toMatchObject([{ path: API, kind: 'lane' }]);
});

test("Claude Code is started past npm's batch file, and never through another", async () => {
  const folder = scratchFolder('npm');
  const shim = (name: string, text: string) => {
    writeFileSync(join(folder, name), text, { mode: 0o755 });
    return requireClaude(join(folder, name));
  };
  const { file } = await shim(
    'claude.cmd',
    '@ECHO off\r\n"%dp0%\\node_modules\\claude-code\\bin\\claude.exe"   %*\r\n',
  );
  expect(file).toBe(join(folder, 'node_modules/claude-code/bin/claude.exe'));
  await expect(shim('mine.cmd', 'npx claude %*')).rejects.toMatchObject({ code: 'claude.batch-file' });
});
