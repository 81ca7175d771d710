// The shell analysis on a real disk, held against what real bash and git then do.
import { execFileSync, spawnSync } from 'node:child_process';
import { symlinkSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { judgeShell } from '../../src/core/guard/shell/judge';
import { isWithin } from '../../src/core/ownership/repo-path';
import { requireRepository } from '../../src/io/git/repository';
import { shellWorld } from '../../src/io/shell/world';
import { scratchFolder, scratchRepository, type Files, type ScratchRepository } from '../support/repository';
import { FILES, lines, offerIn, shopRights, type Scene } from '../unit/shell/shop';

const worldOf = ({ root }: ScratchRepository, cwd = root) => shellWorld(requireRepository(root), cwd);
const judge = (shop: ScratchRepository, command: string, scene?: Scene) =>
  judgeShell(command, worldOf(shop), shopRights(scene, shop.root));
const bash = ({ root, env }: ScratchRepository, command: string) =>
  spawnSync('bash', ['-c', command], { cwd: root, env, encoding: 'utf8' });

describe('the targets are the files that bash changes', () => {
  const shop = scratchRepository({ ...FILES, 'src/ui/é.ts': 'old\n' });
  shop.git('checkout', '-qb', 'other');
  bash(shop, 'echo other | tee src/*/cart.ts src/ui/é.ts && git commit -qam Other && git diff main > .git/other.diff');
  shop.git('checkout', '-q', 'main');

  test.each(lines`
    echo x > src/ui/cart.ts 2>&1
    echo x | tee -a src/ui/cart.ts "src/ui/a b.ts" > /dev/null
    cat > src/ui/new.ts <<'EOF'⏎echo x > src/api/cart.ts⏎EOF
    cat <<EOF⏎$(echo x > src/api/cart.ts)⏎EOF
    sed -i.bak s/old/new/ src/{ui,api}/cart.ts
    sed -i.bak -e s/old/new/ src/*/[cu]*.ts
    perl -0pi -e s/old/new/ src/api/*
    touch src/ui/n{1..3}.ts src/ui/no*match
    cp src/ui/cart.ts{,.bak}
    cp package.json docs/guide.md src/api
    cp -r src/ui docs
    cp -r src/ui lib
    cp -r src/api/. docs
    mkdir -p a/b && cp README.md a/b
    mv src/ui/list.ts src/api/
    mv src/ui/parts src/api
    mv src/api src/server
    rm -rf src/ui/* py
    rm app/\(shop\)/[id]/page.tsx
    rm src/ui/it*
    ln -s ../api/cart.ts src/ui/link.ts
    cd docs && ln -s ../README.md
    dd if=package.json of=docs/guide.md
    sort -o docs/guide.md package.json
    cd src/ui && cd ../api && touch a.ts && cd - && touch b.ts
    (cd docs && touch a.md); touch b.md
    pushd src; touch a.ts; popd; touch b.ts
    cd docs | cat; touch a.md
    for f in src/api/*.ts; do echo x >> "$f"; done
    D="src/ui src/api"; for d in $D; do touch $d/a.ts; done
    F="a b"; touch $F "$F.md"
    edit() { sed -i.b s/old/new/ "$@"; }; edit README.md docs/guide.md
    sh -c 'cd "$1" && touch a.ts' _ src/api
    echo 'touch a.md' | env A=1 bash
    find src -name 'c*.ts' -not -path '*/api/*' -delete
    find . -path ./src -prune -o -name '*.go' -exec rm {} +
    find src -maxdepth 1 -type f -print0 | xargs -0 rm
    find py -name '*.py' | xargs -I{} cp {} {}.old
    patch -p1 < patches/api.diff
    git apply .git/other.diff
    git mv src/ui/cart.ts src/api/basket.ts
    git rm -rq src/api
    git rm -q '*.py'
    git checkout other -- src/api
    git checkout other src/ui/cart.ts
    git -C src restore --source other 'a*/cart.ts'
    cd docs && git restore -s other :/src/ui/cart.ts
  `)('%s', (command) => {
    const targets = judge(shop, command).targets.map((path) => path.slice(shop.root.length + 1));
    const { status, stderr } = bash(shop, command);
    const changes = shop.git('status', '--porcelain', '-z', '-uall', '--no-renames');
    bash(shop, 'git reset -q --hard && git clean -qfd');

    const changed = changes.split('\0').flatMap((line) => line.slice(3) || []);
    expect(status, stderr).toBe(0);
    expect(changed).not.toEqual([]);
    expect(changed.filter((path) => !targets.some((target) => isWithin(path, target)))).toEqual([]);
    expect(targets.filter((target) => !changed.some((path) => isWithin(path, target)))).toEqual([]);
  });
});

test("the offered commit takes the caller's files, new ones too, and leaves what another has staged", () => {
  const shop = scratchRepository(FILES);
  shop.write({ 'src/api/cart.ts': 'theirs\n', 'src/ui/cart.ts': 'mine\n', 'src/ui/new.ts': 'mine\n' });
  shop.git('add', 'src/api');
  const offered = offerIn(judge(shop, `git commit -m 'It'\\''s $(mine)'`).verdict) ?? '';

  expect(judge(shop, offered).verdict).toEqual({ verdict: 'pass' });
  expect(bash(shop, offered).status).toBe(0);
  expect(shop.git('show', '--name-only', '--format=%s')).toBe("It's $(mine)\n\nsrc/ui/cart.ts\nsrc/ui/new.ts");
  expect(shop.git('status', '--porcelain')).toBe('M  src/api/cart.ts');
});

test('links, other work trees and branches are seen as they are', () => {
  const shop = scratchRepository(FILES);
  const outside = scratchFolder();
  symlinkSync('../api', shop.path('src/ui/door'));
  symlinkSync(shop.root, `${outside}/shop`);
  shop.git('branch', 'test');
  shop.git('pack-refs', '--all');
  shop.git('branch', 'py');
  shop.git('worktree', 'add', '-q', '--detach', `${outside}/linked`);
  shop.git('init', '-q', 'dist/nested');
  const answer = (command: string) => {
    const { verdict } = judge(shop, command);
    return verdict.verdict === 'pass' ? 'pass' : verdict.code;
  };

  expect(answer('rm -r src/ui/door')).toBe('pass');
  expect(judge(shop, 'touch src/ui/door/../index.ts').targets).toEqual([shop.path('src/index.ts')]);
  expect(answer(`cd ${outside}/shop && git checkout .`)).toBe('shell.whole-tree');
  expect(answer(`cd ${outside}/shop && git add src/api/cart.ts`)).toBe('git.other-owner');
  expect(answer(`git -C ${outside}/linked reset --hard`)).toBe('pass');
  expect(answer('git -C dist/nested stash')).toBe('pass');
  expect(['main', 'test', 'py'].map((name) => answer(`git checkout ${name}`))).toEqual([
    'pass',
    'shell.whole-tree',
    'shell.whole-tree',
  ]);
});

test('a pipe, a loop of links or an impossible name neither hangs nor throws', () => {
  const shop = scratchRepository();
  execFileSync('mkfifo', [shop.path('pipe')]);
  symlinkSync('loop', shop.path('loop'));
  const command = `git apply pipe; sh < pipe; cd loop/a && git stash list; cat ${'x'.repeat(300)}/* README.md/* | sh`;
  expect(judge(shop, command)).toMatchObject({ verdict: { verdict: 'pass' }, mayWrite: true });
});

describe('a stashing commit hook', () => {
  const HOOK = '.git/hooks/pre-commit';
  const husky = (hook: string): Files => ({
    '.husky/_/pre-commit': '. "$(dirname "$0")/h"',
    '.husky/pre-commit': hook,
  });
  const manifest = (fields: object): Files => ({ 'package.json': JSON.stringify(fields) });
  const cases: [name: string, tool: string | undefined, files: Files, hooksPath?: string][] = [
    ['no hook', undefined, {}],
    ['a hook that only tests', undefined, { [HOOK]: '# not lint-staged\nnpm test' }],
    ['lint-staged', 'lint-staged', { [HOOK]: 'npx lint-staged' }],
    ['lint-staged without its stash', undefined, { [HOOK]: 'npx lint-staged --no-stash' }],
    ['husky', 'lint-staged', husky('pnpm lint-staged'), '.husky/_'],
    ['husky, not installed', undefined, husky('npx lint-staged')],
    ['husky 8', 'lint-staged', husky('npx lint-staged'), '.husky'],
    [
      'husky 4',
      'lint-staged',
      { [HOOK]: '. "$(dirname "$0")/husky.sh"', ...manifest({ husky: { hooks: { 'pre-commit': 'lint-staged' } } }) },
    ],
    [
      'through package scripts',
      'lint-staged',
      { [HOOK]: 'npm run -s a', ...manifest({ scripts: { a: 'yarn a && yarn b', b: 'lint-staged' } }) },
    ],
    ['through a shell script', 'git stash', { 'hooks/pre-commit': './check.sh', 'check.sh': 'git stash -k' }, 'hooks'],
    ['pre-commit', 'pre-commit', { [HOOK]: 'ARGS=(hook-impl --config=.pre-commit-config.yaml)' }],
    ['lefthook', 'lefthook', { [HOOK]: 'call_lefthook run "pre-commit" "$@"' }],
  ];

  test.each(cases)('%s', (_, tool, files, hooksPath) => {
    const shop = scratchRepository();
    shop.write(files);
    if (hooksPath) shop.git('config', 'core.hooksPath', hooksPath);
    expect(worldOf(shop).stashingHook()).toBe(tool);
  });

  test.each([
    ['lint-staged', { event: 'pre-commit', command: 'true; npx lint-staged' }],
    [undefined, { event: 'pre-push', command: 'npx lint-staged' }],
    [undefined, { event: 'pre-commit', command: 'npx lint-staged', enabled: 'false' }],
  ])("%s for a hook in git's settings: %j", (tool, settings) => {
    const shop = scratchRepository();
    for (const [key, value] of Object.entries(settings)) shop.git('config', `hook.lint.${key}`, value);
    expect(worldOf(shop).stashingHook()).toBe(tool);
  });
});
