import { execFileSync, spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';

export const PROJECT = resolve(__dirname, '../..');
export const TEAMLANE = join(PROJECT, 'dist/teamlane.js');

export type Files = Record<string, string>;
export type ScratchRepository = ReturnType<typeof openRepository>;

let scratchRoot: string | undefined;

/** A new empty folder, deleted when the process ends. */
export function scratchFolder(name = 'scratch') {
  if (!scratchRoot) {
    const root = (scratchRoot = realpathSync(mkdtempSync(join(tmpdir(), 'tl-'))));
    process.once('exit', () => rmSync(root, { recursive: true, force: true, maxRetries: 5 }));
  }
  return mkdtempSync(join(scratchRoot, `${name}-`));
}

/** Another name for a folder, with a space and an accent in it. */
export function linkTo(folder: string) {
  const link = join(scratchFolder('my café'), 'link');
  symlinkSync(folder, link, 'junction');
  return link;
}

export function writeFiles(root: string, files: Files) {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  }
}

/** A real repository with `files` committed on main, and the built command run in it as a person would. */
export function scratchRepository(files: Files = { 'README.md': 'Shop\n' }, root = scratchFolder('shop')) {
  const repository = openRepository(root);
  repository.git('init', '-q', '-b', 'main');
  repository.git('config', 'user.name', 'Test');
  repository.git('config', 'user.email', 'test@example.com');
  repository.write(files);
  repository.commit('Start');
  return repository;
}

/** The same helpers, for a work tree that is made in some other way. */
export function openRepository(root: string) {
  // Built from nothing, so that neither the developer's settings nor an agent's variables reach the product.
  const env: NodeJS.ProcessEnv = { PATH: process.env.PATH, HOME: scratchFolder('home'), LANG: 'C.UTF-8' };
  const git = (...args: string[]) =>
    execFileSync('git', args, { cwd: root, env, encoding: 'utf8', stdio: 'pipe', maxBuffer: Infinity }).trimEnd();
  const commit = (message = 'Change') => {
    git('add', '-A');
    git('commit', '-q', '--allow-empty', '-m', message);
  };
  const run = (args: string[], options: { input?: string; cwd?: string; env?: NodeJS.ProcessEnv } = {}) => {
    const { status, stdout, stderr } = spawnSync(process.execPath, [TEAMLANE, ...args], {
      cwd: options.cwd ?? root,
      input: options.input,
      env: { ...env, ...options.env },
      encoding: 'utf8',
      maxBuffer: Infinity,
    });
    return { status, stdout, stderr, json: () => JSON.parse(stdout) };
  };

  return {
    root,
    env,
    git,
    commit,
    run,
    teamlane: (...args: string[]) => run(args),
    path: (path: string) => join(root, path),
    read: (path: string) => readFileSync(join(root, path), 'utf8'),
    write: (more: Files) => writeFiles(root, more),
  };
}
