import { homedir } from 'node:os';
import { basename, dirname, join, resolve } from 'node:path';
import { scriptsOf } from '../../core/guard/shell/manifest';
import type { Repository } from '../git/repository';

type Read = (path: string) => string | undefined;

const STASHERS: Readonly<Record<string, RegExp>> = {
  'lint-staged': /\blint-staged\b(?!.*--no-stash)/,
  'nano-staged': /\bnano-staged\b/,
  lefthook: /lefthook\b/,
  'pre-commit': /\bhook-impl\b|\b(pre-commit|prek) run\b/,
  'git stash': /\bgit stash\b/,
};

/** The tool through which a pre-commit hook sets unstaged changes aside. A tool that git does not call is none. */
export function stashingHook(repository: Repository, read: Read): string | undefined {
  const configs = configFiles(repository).map((path) => read(path) ?? '');
  const manifest = read(join(repository.root, 'package.json')) ?? '';
  const texts = [
    ...installedHook(hooksFolder(repository, configs), manifest, read),
    ...configs.flatMap(configuredHooks),
  ];
  if (texts.length === 0) return undefined;

  // The loop also visits what it adds: the package scripts and shell scripts that the hook calls.
  const scripts = scriptsOf(manifest);
  const seen = new Set<string>();
  for (const text of texts) {
    const code = text.replace(/^[ \t]*#.*/gm, '');
    const tool = Object.keys(STASHERS).find((name) => STASHERS[name]?.test(code));
    if (tool) return tool;
    for (const [call, script, file] of code.matchAll(CALL)) {
      if (seen.has(call)) continue;
      seen.add(call);
      texts.push((script ? scripts.get(script) : read(resolve(repository.root, file ?? ''))) ?? '');
    }
  }
  return undefined;
}

const CALL = /\b(?:npm|pnpm|yarn|bun)(?: +(?:run|run-script|-\S+))* +([\w:.-]+)|(?<!\S)([\w./-]+\.sh)\b/g;

function installedHook(folder: string, manifest: string, read: Read): string[] {
  const installed = read(join(folder, 'pre-commit'));
  if (installed === undefined) return [];
  // Husky installs stubs in `.husky/_` that call the hook one folder up. Until version 5 the hook was in package.json.
  if (basename(folder) === '_') return [installed, read(join(dirname(folder), 'pre-commit')) ?? ''];
  if (/husky|yorkie/.test(installed)) return [installed, /"pre-commit"\s*:\s*"(.*)"/.exec(manifest)?.[1] ?? ''];
  return [installed];
}

/** Since git 2.54, a `[hook "NAME"]` section is a hook too. */
function configuredHooks(config: string): string[] {
  return config
    .split(/^[ \t]*\[/m)
    .filter((section) => /^hook /i.test(section) && valuesOf('event', section).includes('pre-commit'))
    .filter((section) => valuesOf('enabled', section).at(-1) !== 'false')
    .flatMap((section) => /^[ \t]*command[ \t]*=(.*)/im.exec(section)?.[1] ?? []);
}

function hooksFolder({ root, commonDir }: Repository, configs: readonly string[]): string {
  const named = configs.map((config) => valuesOf('hookspath', config).at(-1)).find(Boolean);
  return named ? resolve(root, named.replace(/^~(?=\/)/, homedir)) : join(commonDir, 'hooks');
}

/** The one that wins comes first. */
function configFiles({ gitDir, commonDir }: Repository): string[] {
  return [
    join(gitDir, 'config.worktree'),
    join(commonDir, 'config'),
    join(homedir(), '.gitconfig'),
    join(process.env.XDG_CONFIG_HOME ?? join(homedir(), '.config'), 'git/config'),
  ];
}

function valuesOf(key: string, config: string): string[] {
  const lines = config.matchAll(new RegExp(String.raw`^[ \t]*${key}[ \t]*=[ \t]*"?([^"#;\r\n]+)`, 'gim'));
  return [...lines].map(([, value = '']) => value.trim());
}
