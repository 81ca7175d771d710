// Installs the plugin for one repository through Claude Code's own commands, from a marketplace in Teamlane's state.
import { execa } from 'execa';
import { createHash } from 'node:crypto';
import { cpSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { InstallState } from '../../core/health/diagnose';
import { TeamlaneError } from '../../core/errors';
import { readIfPresent } from '../files/text';
import type { Repository } from '../git/repository';
import { enableTeams, requireLocalSettings, restoreSettings } from './install-settings';
import { requireClaude } from './launch';
import { marketplaceIn } from './marketplace-folder';
import { clearRuntimes, RECENT_MS } from './old-runtimes';
import { installRuntime } from './plugin';
import { LOCAL_SETTINGS, parseSettings, projectOf } from './settings';
import { claudeConfigDir, entriesOf, recordOf } from './teams';

const RECEIPT = 'receipt.json';

interface Receipt {
  /** The personal settings as they were, where there were any. */
  readonly before?: string;
  /** The runtime that the installed plugin starts. */
  readonly runtime?: string;
}

/** Also brings an installed one up to date. `claude` is a name on PATH, or a path. */
export async function installPlugin(here: Repository, claude?: string): Promise<void> {
  const project = projectOf(here);
  const { name, id, folder, receiptFile } = marketplaceOf(project);
  const [run, text] = await Promise.all([pluginCommand(project, claude), requireLocalSettings(project)]);
  const { before } = receiptOf(project) ?? { before: text };
  const runtime = installRuntime(project.stateDir);
  rmSync(join(folder, 'plugin'), { recursive: true, force: true });
  cpSync(runtime, join(folder, 'plugin'), { recursive: true });
  const manifest = { name, owner: { name: 'Teamlane' }, plugins: [{ name: 'teamlane', source: './plugin' }] };
  mkdirSync(join(folder, '.claude-plugin'), { recursive: true });
  writeFileSync(join(folder, '.claude-plugin', 'marketplace.json'), JSON.stringify(manifest));
  // Written first, so that an installation that fails halfway can still be undone.
  writeFileSync(receiptFile, JSON.stringify({ before }));
  await enableTeams(project);
  await run('marketplace', 'add', folder);
  await run('install', id);
  writeFileSync(receiptFile, JSON.stringify({ before, runtime }));
  await clearOldRuntimes(project);
}

export async function clearOldRuntimes(here: Repository, recentMs = RECENT_MS): Promise<void> {
  const installed = installations(here).map(({ runtime }) => runtime);
  // After an installation that failed halfway, any of them may be the one that Claude Code starts.
  if (installed.every((runtime) => runtime !== undefined)) await clearRuntimes(here.stateDir, recentMs, installed);
}

/** Those of all the repository's work trees. */
export function installations({ commonDir }: Repository): Receipt[] {
  const linked = join(commonDir, 'worktrees');
  return [commonDir, ...entriesOf(linked).map((name) => join(linked, name))].flatMap(
    (gitDir) => receiptOf({ gitDir }) ?? [],
  );
}

/** False if it was not installed. Either way it clears the copies of our programs that are not running. */
export async function uninstallPlugin(here: Repository, claude?: string): Promise<boolean> {
  const project = projectOf(here);
  const receipt = receiptOf(project);
  if (receipt) await takeOut(project, receipt, claude);
  await clearOldRuntimes(project, 0);
  return receipt !== undefined;
}

async function takeOut(project: Repository, receipt: Receipt, claude?: string): Promise<void> {
  const { name, id, folder } = marketplaceOf(project);
  const run = await pluginCommand(project, claude);
  if (localEntry(project, 'enabledPlugins', id) !== undefined) await run('uninstall', id);
  if (localEntry(project, 'extraKnownMarketplaces', name) !== undefined) await run('marketplace', 'remove', name);
  restoreSettings(project, receipt.before, installations(project).length === 1);
  // Claude Code would keep its copy for some days.
  for (const each of [folder, join(claudeConfigDir(), 'plugins', 'cache', name)])
    rmSync(each, { recursive: true, force: true });
}

export function installState(here: Repository): InstallState {
  const project = projectOf(here);
  const receipt = receiptOf(project);
  if (!receipt) return 'absent';
  if (localEntry(project, 'enabledPlugins', marketplaceOf(project).id) !== true) return 'disabled';
  return receipt.runtime === installRuntime(project.stateDir) ? 'current' : 'outdated';
}

/** Claude Code knows marketplaces by name across all projects, so each has a name of its own. */
function marketplaceOf(project: Repository): { name: string; id: string; folder: string; receiptFile: string } {
  const name = `teamlane-${createHash('sha256').update(project.root).digest('hex').slice(0, 8)}`;
  const folder = marketplaceIn(project.gitDir);
  return { name, id: `teamlane@${name}`, folder, receiptFile: join(folder, RECEIPT) };
}

function receiptOf({ gitDir }: Pick<Repository, 'gitDir'>): Receipt | undefined {
  const text = readIfPresent(join(marketplaceIn(gitDir), RECEIPT));
  return text === undefined ? undefined : parseSettings(text);
}

function localEntry(project: Repository, table: string, key: string): unknown {
  return recordOf(parseSettings(readIfPresent(join(project.root, LOCAL_SETTINGS)))?.[table])[key];
}

async function pluginCommand(project: Repository, claude?: string): Promise<(...args: string[]) => Promise<void>> {
  const { file } = await requireClaude(claude);
  const options = { cwd: project.root, stdin: 'ignore', all: true, reject: false, timeout: 120_000 } as const;
  return async (...args) => {
    const { failed, all } = await execa(file, ['plugin', ...args, '--scope', 'local'], options);
    if (failed) throw new TeamlaneError('claude.plugin', `"claude plugin ${args.join(' ')}" failed: ${all}`);
  };
}
