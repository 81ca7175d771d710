// An installation's traces in the project's personal settings, and how they are taken out again.
import { writeFileSync } from 'atomically';
import { existsSync, mkdirSync, readdirSync, rmdirSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { BadInput, Refusal } from '../../core/errors';
import { readIfPresent } from '../files/text';
import { git } from '../git/git';
import type { Repository } from '../git/repository';
import { TEAM_VARIABLES } from './launch';
import { LOCAL_SETTINGS, parseSettings, type Settings } from './settings';
import { recordOf } from './teams';

const EXCLUSION = `\n# Teamlane\n/${LOCAL_SETTINGS}\n`;

/** The file's text, once it is certain to be personal and readable. */
export async function requireLocalSettings({ root }: Repository): Promise<string | undefined> {
  if ((await git(root, ['ls-files', '--', LOCAL_SETTINGS])) !== '') {
    throw new Refusal(
      'install.tracked',
      `${LOCAL_SETTINGS} is committed, and the plugin's entries are for this machine alone. Untrack it with "git rm --cached ${LOCAL_SETTINGS}", or use "teamlane start", which changes no settings.`,
    );
  }
  localSettings(root);
  return readIfPresent(join(root, LOCAL_SETTINGS));
}

/** Turns teams on, which a plugin cannot do, and keeps the file out of git. */
export async function enableTeams({ root, commonDir }: Repository): Promise<void> {
  const env = { GIT_LITERAL_PATHSPECS: '0' };
  if ((await git(root, ['check-ignore', '--', LOCAL_SETTINGS], { env, accept: [1] })) === '')
    rewrite(join(commonDir, 'info', 'exclude'), (text) => text + EXCLUSION);
  const settings = localSettings(root);
  rewrite(join(root, LOCAL_SETTINGS), () =>
    format({ ...settings, env: { ...recordOf(settings.env), ...TEAM_VARIABLES } }),
  );
}

/** `before` is the file's text at installation. What the person has set since stays. All work trees share the exclusion. */
export function restoreSettings({ root, commonDir }: Repository, before: string | undefined, isLast: boolean): void {
  const file = join(root, LOCAL_SETTINGS);
  const [old, present] = [parseSettings(before) ?? {}, localSettings(root)];
  const env = { ...recordOf(present.env) };
  for (const [name, ours] of Object.entries(TEAM_VARIABLES))
    if (env[name] === ours) env[name] = recordOf(old.env)[name];
  const isLeftover = (key: string, value: unknown): boolean =>
    ['env', 'enabledPlugins', 'extraKnownMarketplaces'].includes(key) &&
    !(key in old) &&
    JSON.stringify(value) === '{}';
  const text = format(Object.fromEntries(Object.entries({ ...present, env }).filter((entry) => !isLeftover(...entry))));
  const restored = isDeepStrictEqual(JSON.parse(text), old) ? before : text;
  if (restored !== undefined) rewrite(file, () => restored);
  else rmSync(file, { force: true });
  if (existsSync(dirname(file)) && readdirSync(dirname(file)).length === 0) rmdirSync(dirname(file));
  // Settings that were added meanwhile must not become committable.
  if (isLast && restored === before)
    rewrite(join(commonDir, 'info', 'exclude'), (rules) => rules.replace(EXCLUSION, ''));
}

function localSettings(root: string): Settings {
  const settings = parseSettings(readIfPresent(join(root, LOCAL_SETTINGS)));
  if (settings) return settings;
  throw new BadInput('claude.settings', `${LOCAL_SETTINGS} is not valid JSON, and was left as it is. Mend it first.`);
}

function rewrite(file: string, change: (text: string) => string): void {
  const text = readIfPresent(file);
  const changed = change(text ?? '');
  if (changed === (text ?? '')) return;
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, changed);
}

function format(settings: Settings): string {
  return `${JSON.stringify(settings, null, 2)}\n`;
}
