import { execFileSync } from 'node:child_process';
import { chmodSync, mkdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { requireRepository } from '../../src/io/git/repository';
import { WorktreeFolder } from '../../src/io/git/worktree-folder';
import { scratchFolder, scratchRepository } from '../support/repository';

const TRACKED = ['a', 'b/c', 'b/d/e', '*', 'é f/g'];
const OTHERS = ['b', 'b/d', 'a/x', 'b/new', 'b/x.log', 'new/deep/x', 'new/deep/y.log', 'cache/x', '-n', ':(top)x'];

const replace = (path: string, make: () => void) => {
  rmSync(path, { recursive: true, force: true });
  mkdirSync(dirname(path), { recursive: true });
  make();
};
const DEEDS = {
  // The same size as before, and within the second.
  edit: (path: string) => writeFileSync(path, 'new\n'),
  file: (path: string) => replace(path, () => writeFileSync(path, 'other\n')),
  folder: (path: string) => replace(path, () => mkdirSync(path)),
  link: (path: string) => replace(path, () => symlinkSync('nowhere', path)),
  remove: (path: string) => rmSync(path, { recursive: true }),
  chmod: (path: string) => chmodSync(path, 0o755),
  flood: (path: string) => {
    for (let i = 0; i < 25; i++) writeFileSync(`${path}${'-'.repeat(200)}${i}${i % 2 ? '.log' : ''}`, '');
  },
};

async function scratchWorktree() {
  const files = Object.fromEntries(TRACKED.map((path) => [path, 'old\n']));
  const repository = scratchRepository({ ...files, '.gitignore': '*.log\ncache/\n' });
  const base = repository.git('rev-parse', 'HEAD');
  const folder = join(scratchFolder(), 'trees');
  const worktree = await new WorktreeFolder(requireRepository(repository.root), { folder }).add(base);
  const env = { ...repository.env, GIT_INDEX_FILE: join(scratchFolder(), 'index') };
  const sh = (line: string) => execFileSync('sh', ['-ec', line], { cwd: worktree.path, env, encoding: 'utf8' });
  const sorted = (listing: string) => listing.split('\0').sort();
  const expectOnDisk = (commit: string) =>
    expect(sorted(sh('find . -mindepth 1 ! -name .git -print0').replaceAll('./', ''))).toEqual(
      sorted(sh(`git ls-tree -r -t -z --name-only ${commit}`)),
    );
  return { repository, base, worktree, sh, expectOnDisk };
}

test('whatever a worker does, the capture is what "git add" finds from scratch, and nothing else is left', async () => {
  const { repository, base, worktree, sh, expectOnDisk } = await scratchWorktree();
  const step = fc.tuple(fc.constantFrom(...Object.keys(DEEDS)), fc.constantFrom(...TRACKED, ...OTHERS));
  const property = fc.asyncProperty(fc.array(step, { minLength: 1, maxLength: 5 }), async (steps) => {
    await worktree.restore(base);
    expectOnDisk(base);
    for (const [deed, path] of steps) {
      try {
        DEEDS[deed as keyof typeof DEEDS](join(worktree.path, path));
      } catch {
        // An earlier step made this one impossible.
      }
    }
    const expected = sh(`git read-tree ${base}; git add -A; git write-tree`).trim();
    const { commit = base } = await worktree.capture('Work');
    expect(repository.git('rev-parse', `${commit}^{tree}`)).toBe(expected);
    expectOnDisk(commit);
  });
  await fc.assert(property, { seed: 1, numRuns: 100 });
});

test('a name that is not UTF-8 is captured, or deleted if it is ignored', async () => {
  const { worktree, sh } = await scratchWorktree();
  sh(String.raw`touch "$(printf 'caf\351')" "$(printf 'caf\351.log')"`);
  expect((await worktree.capture('Work')).changed).toEqual(['caf\uFFFD']);
  expect(sh('ls -b | grep caf')).toBe('caf\\351\n');
});

test('a folder that becomes a link to another is captured as that link', async () => {
  const { worktree, sh } = await scratchWorktree();
  sh('mv b moved; ln -s moved b');
  expect((await worktree.capture('Work')).changed).toEqual(['b', 'b/c', 'b/d/e', 'moved/c', 'moved/d/e']);
});

test('a failure names the git command', async () => {
  const { worktree } = await scratchWorktree();
  await expect(worktree.restore('no-such-commit')).rejects.toThrow('git checkout failed');
});
